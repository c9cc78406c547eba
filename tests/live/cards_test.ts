// Each card, hosted through the AppBridge and used as a person would.
import assert from "node:assert/strict";
import { appsHost, pending } from "../support/approvals.ts";
import { Chat } from "../support/chat.ts";
import { F } from "../support/fixture.ts";
import { eventually, sharing } from "../support/hands.ts";
import { count, create, ODOO, read, rpc, unique } from "../support/odoo.ts";
import { newQuotation } from "../support/tasks.ts";

let chat;
Deno.test.afterAll(() => chat?.[Symbol.asyncDispose]());
const shared = sharing(() => ({ client: appsHost() }));
const test = (name, body) => shared(name, async (hands) => await body(chat ??= await Chat.open(hands), hands));

const MARKUP = `<img src=x onerror="document.title='run'"> & </script>`;
const firstCells = () => chat.texts("tbody td:first-child");
const seen = (what) => chat.top((what) => globalThis.seen[what], what);
const one = async (what) => (await eventually(what, async () => (await seen(what)).length), (await seen(what))[0]);

test("browse pages and sorts on the server, and a row opens its summary", async (chat) => {
  const orders = async (kwargs) =>
    (await rpc("sale.order", "search_read", [[], ["name"]], { limit: 5, ...kwargs })).map(({ name }) => name);
  const fields = ["name", "partner_id", "date_order", "amount_untaxed", "state"];
  await chat.call("odoo_search_read", { model: "sale.order", fields, limit: 5, order: "name", show_ui: true });
  assert.deepEqual(await firstCells(), await orders({ order: "name" }));
  await chat.shows(new RegExp(`1–5 of ${await count("sale.order")}`));
  await chat.shows(/Customer.*\d,\d{3}\.\d\d.*Quotation/s);
  await chat.look("browse");

  chat.hold = Promise.withResolvers();
  await chat.click("Next");
  await chat.shows(/Loading/, "[role=status]");
  chat.hold.resolve();
  await chat.shows(/6–\d+ of/);
  assert.deepEqual(await firstCells(), await orders({ order: "name", offset: 5 }));

  const [heading] = await chat.texts("th button");
  await chat.key(heading);
  await chat.shows(/./, "[aria-sort=descending]");
  const last = await orders({ order: "name desc" });
  assert.deepEqual([await firstCells(), await chat.focused()], [last, heading]);

  await chat.key(last[1]);
  await chat.shows(new RegExp(`^${last[1]}$`), "h1");
  await chat.click("← Back");
  assert.deepEqual([await firstCells(), await chat.focused()], [last, last[1]]);
});

test("Odoo's text stays text, and a card has empty and error states", async (chat) => {
  const name = unique(MARKUP);
  const id = await create("res.partner", { name, comment: "<p>Dear <b>all</b></p>" });
  const request = { model: "res.partner", domain: [["id", "=", id]], fields: ["name", "comment"], show_ui: true };
  await chat.call("odoo_query", { action: "search_read", ...request });
  assert.deepEqual(await firstCells(), [name]);
  await chat.click(name);
  await chat.shows(/onerror/, "h1");
  assert.deepEqual([await chat.texts("h1"), await chat.texts("img, b")], [[name], []]);

  await chat.click("← Back");
  await rpc("res.partner", "unlink", [[id]]);
  await chat.click(name);
  await chat.shows(/There is no res.partner with id/, "[role=alert]");
  await chat.call("odoo_search_read", request);
  await chat.shows(/No record matches/);
  await chat.call("odoo_search_read", { model: "no.such.model", show_ui: true });
  await chat.shows(/There is no model/, "[role=alert]");
  await chat.call("odoo_search_read", { model: "res.partner" });
  assert.equal(await chat.inCard((card) => card.body.offsetHeight), 0);
});

test("a summary shows the record and its lines, and links to Odoo", async (chat) => {
  const { record_url } = await chat.call("odoo_get_record_summary", {
    model: "sale.order",
    record_id: await newQuotation(),
  });
  await chat.shows(new RegExp(`Customer\\s+${F.customer}.*Order Lines.*${F.simpleProduct.name}`, "s"));
  await chat.look("summary");
  await chat.click("Open in Odoo");
  assert.deepEqual(await one("links"), { url: record_url });
});

test("the approval card rejects and approves", async (chat) => {
  const ids = [
    await create("res.partner", { name: "Azure Interior (copy)" }),
    await create("res.partner", { name: MARKUP }),
  ];
  const left = () => count("res.partner", [["id", "in", ids]]);
  const request = { model: "res.partner", ids, reason: "Both were made by mistake during the import." };
  const { card } = await chat.call("odoo_unlink", request);
  assert.deepEqual(await chat.texts("li a"), ["Azure Interior (copy)", MARKUP]);
  await chat.shows(new RegExp(`Delete 2 ${F.partnerTitle} records.*by mistake`, "s"));
  await chat.look("approval");
  await chat.click(MARKUP);
  assert.deepEqual(await one("links"), { url: card.records[1].url });
  await chat.key("Reject");
  await chat.shows(/Rejected/);
  assert.deepEqual([await left(), await chat.texts("button")], [2, []]);

  await chat.call("odoo_unlink", request);
  await chat.click("Approve");
  await chat.shows(/Done/);
  assert.equal(await left(), 0);
  assert.match((await one("told")).content[0].text, /"status":"done"/);
});

test("a report is previewed in a sandbox, and downloaded", async (chat) => {
  const id = await newQuotation();
  const { name } = await read("sale.order", id, "name");
  const request = { action: "render", report_id: F.orderReport, res_ids: [id], output_format: "html" };
  const { file } = await chat.call("odoo_report", request);
  await chat.click("Preview");
  await eventually("the preview", async () => (await chat.texts("main:not([aria-busy]) iframe")).length);
  const frame = await chat.inCard((card) =>
    ["sandbox", "srcdoc"].map((name) => card.querySelector("iframe").getAttribute(name))
  );
  assert.deepEqual([frame[0], frame[1].includes(name)], ["", true]);
  await chat.look("report");
  await chat.key("Download");
  const [{ resource }] = (await one("downloads")).contents;
  assert.ok(resource.text === await Deno.readTextFile(file.path));
  assert.equal(decodeURIComponent(resource.uri), `file:///${file.name}`);
});

test("the dashboard draws its figures, refreshes, and leads to a pending approval", async (chat, hands) => {
  const id = await create("res.partner", { name: unique("Waiting") });
  await pending(hands, "odoo_unlink", { model: "res.partner", ids: [id] });
  await chat.call("odoo_dashboard", {});
  await chat.shows(new RegExp(`Overview\\s+${ODOO.db} · refreshed.*Pending approvals.*Sales.*Orders by status`, "s"));
  await chat.look("dashboard");
  const [{ count: quotations }] = (await chat.call("odoo_dashboard", { name: "Sales" })).boards[0].figures;
  await newQuotation();
  await chat.click("Refresh");
  await chat.shows(new RegExp(`^${quotations + 1}\\n`), "strong");
  await chat.click(`Delete 1 ${F.partnerTitle} record`);
  await chat.shows(/Waiting for you/);
  await chat.click("Approve");
  await chat.shows(/Done/);
  assert.equal(await count("res.partner", [["id", "=", id]]), 0);
});
