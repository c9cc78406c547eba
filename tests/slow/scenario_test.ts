import assert from "node:assert/strict";
import { F, ORDER } from "../support/fixture.ts";
import { eventually } from "../support/hands.ts";
import { count, newUser, ODOO, rows, rpc, unique } from "../support/odoo.ts";
import { childrenOf, isAlive } from "../support/processes.ts";
import { Proxy } from "../support/proxy.ts";
import { newTag, project, step } from "../support/scenarios.ts";
import { linesOf, newQuotation } from "../support/tasks.ts";

Deno.test("a sale with a refusal replays, and two runs on one database do not differ", async () => {
  const reference = unique("Replay");
  using folder = project({
    sale: [
      `variables: { reference: "${reference} \${unique}" }`,
      "steps:",
      step("open_menu", { path: F.quotations }),
      step("fill_form", { new: true, values: { ...ORDER, client_order_ref: "${reference}" }, save: true }, {
        as: "order",
      }),
      step("click_button", { name: F.confirm }),
      step("open_menu", { path: F.contacts }),
      step("open_record", { model: "sale.order", res_id: "${order.id}" }),
      step("expect", { checks: { name: "${order.name}", state: F.confirmed } }),
      step("action_menu", { item: "Delete" }),
      step("click_button", { name: "ok" }, { fails: "odoo_error" }),
      step("expect", { checks: { error: F.deleteRefusal.source } }),
    ],
  });
  await folder.run(0, ["scenarios", "--compare", `${ODOO.url}?db=${ODOO.db}`]);
  const orders = await rows("sale.order", [["client_order_ref", "like", reference]], "state", "client_order_ref");
  assert.deepEqual(orders.map(({ state }) => state), [F.confirmed, F.confirmed]);
  assert.notEqual(orders[0].client_order_ref, orders[1].client_order_ref);
  assert.deepEqual((await linesOf(orders[1].id)).map(({ qty }) => qty), [3, 2]);
});

Deno.test("a comparison names a field and a cell that the second Odoo has otherwise", async () => {
  const order = await newQuotation({ client_order_ref: "Reference one" });
  const [line] = await rows("sale.order.line", [["order_id", "=", order]], "id");
  await rpc("sale.order.line", "write", [[line.id], { price_unit: 1234.5 }]);
  using proxy = new Proxy(async ({ model }, pass) => {
    if (!model?.startsWith("sale.order")) return;
    const text = (await (await pass()).text()).replaceAll("Reference one", "Reference two");
    return Response.json(JSON.parse(text.replace(/("price_unit": ?)1234\.5/g, "$11300.5")));
  });
  using folder = project({
    look: ["steps:", step("open_record", { model: "sale.order", res_id: order }), step("where_am_i", {})],
  });
  const env = { ODOO_COMPARE_DB: ODOO.db, ODOO_COMPARE_PASSWORD: ODOO.password };
  const said = await folder.run(1, ["scenarios", "--compare", proxy.url], env);
  assert.match(
    said,
    /look\.yaml:3: step 1, open_record: client_order_ref differs\n.*"Reference one"\n.*"Reference two"/,
  );
  assert.match(said, /order_line\[0\]\.price_unit differs\n.*: 1234\.5\n.*: 1300\.5/);
  assert.equal(said.match(/ differs$/gm).length, 2, said);
});

Deno.test("a failure gives the step, the cause, the traceback and a screenshot, and no password", async () => {
  const [user, order] = [await newUser(), await newQuotation()];
  await rpc("sale.order", F.confirm, [[order]]);
  using folder = project({
    refused: [
      "variables: { word: null }",
      "steps:",
      step("connect", { login: user.login, password: "${word}" }),
      step("open_record", { model: "sale.order", res_id: order }),
      step("action_menu", { item: "Delete" }),
      step("click_button", { name: "ok" }),
    ],
    slip: [
      "variables: { word: null }",
      "steps:",
      step("open_menu", { path: "${word}" }),
      step("connect", { login: user.login, password: "${word}" }),
    ],
    unrefused: ["steps:", step("where_am_i", {}, { fails: "odoo_error" })],
  });
  const said = await folder.run(1, ["scenarios", "--jobs", "2"], { word: user.password });
  const [refused, slip, unrefused] = folder.junit().cases.map(({ failure }) => failure);
  assert.match(refused[0], /^scenarios\/refused\.yaml:7: step 4, click_button: odoo_error: /);
  for (const text of [said, refused[1]]) {
    assert.match(text, F.deleteRefusal);
    assert.match(text, /Traceback[\s\S]*unlink/);
  }
  assert.equal(new TextDecoder().decode(Deno.readFileSync(refused[1].match(/screenshot: (.*)/)[1]).slice(1, 4)), "PNG");
  assert.match(slip[0], /not_found: .*\*{8}/);
  assert.ok(!(said + JSON.stringify(folder.junit())).includes(user.password));
  assert.match(unrefused[0], /meant to fail with odoo_error, and it succeeded/);
});

Deno.test("nothing runs while any file is malformed", async () => {
  const batch = unique("Never");
  using folder = project({
    a: newTag("a"),
    b: ["steps:", step("sav", {})],
    c: ["steps:", "", step("search", { txt: "" })],
  });
  const said = await folder.run(2, ["scenarios"], { batch });
  assert.match(said, /^scenarios\/b\.yaml:3: There is no tool "sav"\. Nearest: save/m);
  assert.match(said, /^scenarios\/c\.yaml:4: search has no argument "txt"/m);
  assert.equal(await count("res.partner.category", [["name", "like", batch]]), 0);
});

Deno.test("a login that fails is tried once, and is no verdict on the files", async () => {
  const { login } = await newUser();
  using proxy = new Proxy();
  using folder = project({ a: newTag("a"), b: newTag("b") });
  const env = { batch: "x", ODOO_URL: proxy.url, ODOO_LOGIN: login, ODOO_PASSWORD: "not the password" };
  assert.match(await folder.run(2, ["scenarios"], env), /login_failed/);
  assert.equal(proxy.seen.filter(({ path }) => path.endsWith("/authenticate")).length, 1);
  assert.deepEqual([folder.junit().totals.errors, folder.junit().totals.failures], ["2", "0"]);
});

Deno.test("Ctrl-C closes the browsers, and the report says what did not run", async () => {
  const held = Promise.withResolvers();
  const isHeld = ({ path }) => path === "/held";
  using proxy = new Proxy((request) => isHeld(request) ? held.promise : undefined);
  const lines = ["steps:", step("open_url", { path: "/held" })];
  using folder = project({ a: lines, b: lines, c: lines });
  const { child, ended } = folder.start(["scenarios", "--jobs", "2"], { ODOO_URL: proxy.url });
  await eventually("both browsers wait", () => proxy.seen.filter(isHeld).length === 2, 120_000);
  const browsers = await childrenOf(child.pid);
  child.kill("SIGINT");
  const { code, said } = await ended;
  held.resolve();
  assert.equal(code, 2, said);
  assert.deepEqual(await Promise.all(browsers.map(isAlive)), [false, false]);
  assert.deepEqual(folder.junit().cases.map(({ error }) => /interrupted/.test(error[0])), [true, true, true]);
});

Deno.test("files share a browser, and each has a login and a storage of its own", async () => {
  const user = await newUser();
  using proxy = new Proxy();
  const run = (expression) => step("evaluate_js", { expression });
  const stores = 'localStorage.left = sessionStorage.left = document.cookie = "left=1"';
  const finds =
    'if (localStorage.left || sessionStorage.left || document.cookie.includes("left=")) throw new Error("Left over")';
  using folder = project({
    a: ["steps:", step("connect", user), run(stores)],
    b: ["steps:", run(finds), run(stores)],
    c: ["variables: { batch: null }", "steps:", run(finds), ...newTag("c").slice(2)],
  });
  const batch = unique("Shared");
  await folder.run(0, ["scenarios"], { ODOO_URL: proxy.url, ODOO_MCP_ALLOW_JS: "1", batch });
  const logins = proxy.seen.filter(({ path }) => path.endsWith("/authenticate"));
  assert.deepEqual(logins.map(({ params }) => params.login), [user.login, ODOO.login, ODOO.login]);
  const [made] = await rows("res.partner.category", [["name", "like", batch]], "create_uid");
  assert.notEqual(made.create_uid[0], user.id);
  const scripts = proxy.seen.map(({ path }) => path).filter((path) => /assets_(web|backend)\b.*\.js$/.test(path));
  assert.ok(scripts.length < 3, scripts.join());
});
