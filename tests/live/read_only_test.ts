import assert from "node:assert/strict";
import { useFullBrowser } from "../support/browser.ts";
import { F, ORDER } from "../support/fixture.ts";
import { eventually, Hands, sharing } from "../support/hands.ts";
import { count, create, read, rows, unique } from "../support/odoo.ts";
import { Proxy } from "../support/proxy.ts";
import { newQuotation, taskC } from "../support/tasks.ts";

useFullBrowser();

const OPTIONS = { args: ["--read-only"], env: { ODOO_MCP_ALLOW_JS: "1" } };
const TABLES =
  `res.partner res.partner.category sale.order sale.order.line product.template stock.picking mail.followers`
    .split(" ");

/** Every row of the business tables with the time of its last change, and what the chatter holds of them. */
const snapshot = () =>
  Promise.all([
    ...TABLES.map((model) => rows(model, [], model === "mail.followers" ? "id" : "write_date")),
    count("mail.message", [["model", "in", TABLES]]),
    count("ir.attachment", [["res_model", "in", TABLES]]),
  ]);

async function unchanged(work) {
  const before = await snapshot();
  await work();
  assert.deepEqual(await snapshot(), before);
}

const test = sharing(() => OPTIONS);

test("task C still passes", async (hands) => {
  await taskC(hands);
  assert.deepEqual((await hands.ok("get_errors")).errors, []);
});

test("a form shows its onchanges, and every tool that writes is refused", async (hands) => {
  const id = await newQuotation();
  await Deno.writeTextFile(`${hands.folder}/note.txt`, "A note");
  await unchanged(async () => {
    await hands.ok("open_menu", { path: F.quotations });
    await hands.ok("fill_form", { new: true, values: ORDER });
    await hands.ok("expect", { checks: { "order_line[0].price_unit": F.product.price } });
    await hands.fails("forbidden", "save");
    await hands.fails("forbidden", "click_button", { name: F.confirm });
    await hands.fails(F.savesOnLeave ? "forbidden" : "unsaved_changes", "open_menu", { path: F.contacts });
    await hands.ok("click_button", { name: "discard" });

    await hands.ok("open_record", { model: "sale.order", res_id: id });
    await hands.fails("forbidden", "click_button", { name: F.confirm });
    await hands.fails("forbidden", "action_menu", { item: "Duplicate" });
    await hands.ok("action_menu", { item: "Delete" });
    await hands.fails("forbidden", "click_button", { name: "ok" });
    await hands.fails("forbidden", "orm_call", { model: "sale.order", method: "unlink", args: [[id]] });
    await hands.fails("forbidden", "odoo_unlink", { model: "sale.order", ids: [id] });
    await hands.fails("forbidden", "odoo_apps", { action: "install", modules: [F.smallModule] });
    await hands.ok("odoo_get_record_summary", { model: "sale.order", record_id: id });
    await hands.ok("odoo_report", { action: "render", report_id: F.orderReport, res_ids: [id] });
    await hands.ok("odoo_dashboard");
    await hands.fails("forbidden", "open_url", { path: `/mail/unfollow?model=sale.order&res_id=${id}` });
    const { result } = await hands.ok("orm_call", {
      model: "sale.order",
      method: "search_count",
      args: [[["id", "=", id]]],
    });
    assert.equal(result, 1);
    await hands.fails("forbidden", "chatter", { action: "attach", file: "note.txt" });
    await hands.ok("open_record", { model: "res.partner" });
    await hands.fails("forbidden", "set_field", { name: "category_id", value: [{ create: unique("Tag") }] });
    await hands.tidy();
    await hands.ok("open_record", { model: "sale.order", res_id: id });
    await hands.fails("forbidden", "chatter", { action: "note", text: "Never posted" });
    await hands.ok("disconnect");
  });
});

/** Source text for the page: the address and body of a call that renames the partner. */
const prelude = (id) => `
  const params = { model: "res.partner", method: "write", args: [[${id}], { name: "Written" }], kwargs: {} };
  const body = JSON.stringify({ jsonrpc: "2.0", method: "call", params });
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body };
  const url = location.origin + "/web/dataset/call_kw";
  const blob = new Blob([body], { type: "application/json" });`;

const SCRIPTS = {
  "a request": `await fetch(url, post)`,
  "a request under the address of a read": `await fetch(url + "/res.partner/read", post)`,
  "a button's route": `await fetch(url.replace("call_kw", "call_button"), post)`,
  "a beacon": `navigator.sendBeacon(url, blob)`,
  "a frame": `await document.body.appendChild(document.createElement("iframe")).contentWindow.fetch(url, post)`,
  "another tab": `await open().fetch(url, post)`,
  "a worker": `await new Promise((done) => new Worker(URL.createObjectURL(new Blob([
    \`fetch(\${JSON.stringify(url)}, \${JSON.stringify(post)}).finally(() => postMessage(0))\`]))).onmessage = done)`,
};

const isRefused = async (hands) =>
  (await hands.ok("get_errors")).errors.some(({ message }) => /--read-only/.test(message));

async function script(hands, id, source) {
  // The browser opens a tab only just after a key or a click.
  if (source.includes("open()")) await hands.ok("set_field", { name: "name", value: unique("Typed") });
  await hands.call("evaluate_js", { expression: `(async () => { ${prelude(id)}; ${source}; })()` });
}

test("no script gets a write through, though each of them can without the flag", async (hands) => {
  const name = unique("Guarded");
  await using free = await Hands.start({ env: OPTIONS.env });
  for (const each of [hands, free]) await each.ok("open_record", { model: "res.partner" });
  for (const [route, source] of Object.entries(SCRIPTS)) {
    const [guarded, open] = [await create("res.partner", { name }), await create("res.partner", { name })];
    await hands.ok("get_errors", { clear: true });
    await script(hands, guarded, source);
    await eventually(`the refusal of ${route}`, () => isRefused(hands));
    // Only the ordinary route takes keyword arguments on every version.
    if (!route.includes("button")) {
      await script(free, open, source);
      await eventually(
        `the write by ${route}`,
        async () => (await read("res.partner", open, "name")).name === "Written",
      );
    }
    assert.equal((await read("res.partner", guarded, "name")).name, name, route);
  }
});

Deno.test("closing a dirty form sends nothing, whoever closes it", async () => {
  const id = await create("res.partner", { name: unique("Closed") });
  using proxy = new Proxy();
  await using hands = await Hands.start({ ...OPTIONS, env: { ...OPTIONS.env, ODOO_URL: proxy.url } });
  const closers = [
    () =>
      hands.call("evaluate_js", { expression: "location.reload()" }).then(() =>
        hands.call("click_button", { name: "ok" })
      ),
    () =>
      script(hands, id, `const tab = open(); tab.onpagehide = () => tab.navigator.sendBeacon(url, blob); tab.close()`),
    () => hands.ok("disconnect"),
    () => hands.client.close(),
  ];
  await unchanged(async () => {
    for (const close of closers) {
      await hands.tidy();
      await hands.ok("open_record", { model: "res.partner", res_id: id });
      await hands.ok("set_field", { name: "name", value: "Never saved" });
      await script(
        hands,
        id,
        `onpagehide = () => { navigator.sendBeacon(url, blob); fetch(url, { ...post, keepalive: true }); }`,
      );
      await close();
    }
  });
  assert.deepEqual(proxy.seen.filter(({ method }) => ["write", "web_save"].includes(method)), []);
});
