// A slow or interfering server, through a proxy.
import assert from "node:assert/strict";
import { F, ORDER } from "../support/fixture.ts";
import { assertHas, eventually, Hands, sharing } from "../support/hands.ts";
import { count, create, newUser, post, read, unique, VERSION } from "../support/odoo.ts";
import { altered, delay, html, Proxy } from "../support/proxy.ts";
import { linesOf, newQuotation, taskA } from "../support/tasks.ts";

const proxy = new Proxy();
const test = sharing(() => proxy.options({ ODOO_MCP_ALLOW_JS: "1" }));
Deno.test.afterAll(() => proxy[Symbol.dispose]());

const slow = (pattern, ms = 2000) => proxy.with(({ method }) => pattern.test(method ?? "") ? delay(ms) : undefined);
const isWrite = ({ method }) => ["web_save", "write", "create"].includes(method);

test("a many2one waits for real suggestions, and the record holds what is shown", async (hands) => {
  const partners = await count("res.partner");
  await hands.ok("open_record", { model: "sale.order" });
  using _ = slow(/name_search/);
  await hands.ok("set_field", { name: "partner_id", value: F.customer });
  const { location } = await hands.ok("save");
  assert.equal((await read("sale.order", location.res_id, "partner_id")).partner_id[1], F.customer);
  assert.equal(await count("res.partner"), partners);
});

test("add_line returns only once the onchange has filled in the price", async (hands) => {
  const id = await newQuotation({ order_line: [] });
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  using _ = slow(/onchange/);
  const added = await hands.ok("add_line", {
    field: "order_line",
    values: { product_id: F.simpleProduct.name, product_uom_qty: 3 },
  });
  assertHas(added.changes, `price_unit ${F.simpleProduct.price}`);
  await hands.ok("click_button", { name: F.confirm });
  assert.equal((await read("sale.order", id, "state")).state, F.confirmed);
  assert.deepEqual((await linesOf(id)).map(({ qty }) => qty), [3]);
});

test("calls sent together run one at a time, in order", async (hands) => {
  await hands.ok("open_record", { model: "sale.order" });
  using _ = slow(/onchange/, 400);
  const results = await Promise.all([
    hands.ok("set_field", { name: "partner_id", value: F.otherCustomer }),
    hands.ok("add_line", { field: "order_line", values: { product_id: F.secondProduct } }),
    hands.ok("save"),
  ]);
  const id = results[2].location.res_id;
  assert.equal((await read("sale.order", id, "partner_id")).partner_id[1], F.otherCustomer);
  assert.equal((await linesOf(id)).length, 1);
});

test("a call returns only when the next screen is up, and sends progress meanwhile", async (hands) => {
  await hands.ok("open_record", { model: "sale.order", res_id: await newQuotation() });
  using _ = proxy.with(({ params }) => params && delay(1200));
  const progress = [];
  const { location, screen } = await hands.ok("open_menu", { path: F.contacts }, {
    onprogress: (p) => progress.push(p),
  });
  assert.equal(location.model, "res.partner");
  assert.ok(screen.rows.length > 0);
  assert.match(progress[0].message, /Waiting for/);
});

test("a call ends at its deadline, and the write is not sent again", async (hands) => {
  const id = await newQuotation();
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  const release = Promise.withResolvers();
  using _ = proxy.with(({ method }) => method === F.confirm ? release.promise : undefined);
  const late = await hands.fails("timeout", "click_button", { name: F.confirm, timeout: 1500 });
  assert.match(late.error.message, new RegExp(F.confirm));
  assert.equal((await hands.ok("where_am_i")).location.state, "draft");
  release.resolve();
  await eventually("the order is confirmed", async () => (await hands.ok("where_am_i")).location.state === F.confirmed);
  assert.equal(proxy.seen.filter(({ method }) => method === F.confirm).length, 1);
});

test("a cancelled call stops, and its half-typed name is not taken later", async (hands) => {
  const id = await newQuotation();
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  const cancel = new AbortController();
  let searches = 0;
  // The first search is the server's own, and the second the widget's.
  using _ = proxy.with(({ method }) => {
    if (/name_search/.test(method ?? "") && ++searches === 2) {
      return Promise.resolve(cancel.abort()).then(() => delay(500));
    }
  });
  const values = { partner_id: F.otherCustomer, client_order_ref: "Never" };
  await assert.rejects(hands.call("fill_form", { values, save: true }, { signal: cancel.signal }));
  await hands.ok("click_button", { name: F.confirm });
  const stored = await read("sale.order", id, "partner_id", "client_order_ref");
  assert.deepEqual([stored.partner_id[1], stored.client_order_ref], [F.customer, false]);
});

test("an onchange warning stops fill_form", async (hands) => {
  await hands.ok("open_record", { model: "sale.order" });
  const warning = { title: "Careful", message: "This customer pays late.", type: "dialog" };
  using _ = proxy.with(({ method }, pass) =>
    /onchange/.test(method ?? "") ? altered(pass(), (result) => ({ ...result, warning })) : undefined
  );
  const stopped = await hands.fails("blocked_by_dialog", "fill_form", { values: ORDER, save: true });
  assert.deepEqual([stopped.error.done, stopped.location.dialog], [["partner_id"], "Careful"]);
  assert.deepEqual(stopped.errors, [{ kind: "warning", message: warning.message }]);
  assert.ok(!proxy.seen.some(isWrite));
});

test("a proxy's error page in place of a save is no success", async (hands) => {
  const id = await create("res.partner", { name: unique("Gateway") });
  await hands.ok("open_record", { model: "res.partner", res_id: id });
  await hands.ok("set_field", { name: "city", value: "Lost" });
  using _ = proxy.with((request) => isWrite(request) ? html("Bad Gateway", 502) : undefined);
  assert.match((await hands.fails("unreachable", "save")).error.message, /502.*unknown/);
  assert.equal((await read("res.partner", id, "city")).city, false);
  await hands.ok("disconnect");
});

test("an expired session is reported, with one new login and no replay", async (hands) => {
  const id = await create("res.partner", { name: unique("Expiry") });
  await hands.ok("open_record", { model: "res.partner", res_id: id });
  await hands.ok("set_field", { name: "city", value: "Unsaved" });
  await post("/web/session/destroy", {}, proxy.seen.findLast(({ params }) => params).cookie);
  using _ = proxy.with(() => {});
  const { error, location } = await hands.fails("login_failed", "save");
  assert.match(error.message, /expired.*not done or saved.*lost/);
  assert.deepEqual([location.res_id, location.dirty], [id, undefined]);
  assert.equal(proxy.seen.filter(({ path }) => path.endsWith("/authenticate")).length, 1);
  assert.equal(proxy.seen.filter(isWrite).length, 1);
  assert.equal((await read("res.partner", id, "city")).city, false);
  await hands.ok("fill_form", { values: { city: "Saved" }, save: true });
  assert.equal((await read("res.partner", id, "city")).city, "Saved");
});

test("a typed name reaches no outside service, neither from the page nor through Odoo", async (hands) => {
  using outside = new Proxy(() => html("outside"));
  using _ = proxy.with(({ path }) => path === "/away" ? Response.redirect(`${outside.url}/page`) : undefined);
  await hands.ok("open_record", { model: "sale.order" });
  await hands.ok("set_field", { name: "partner_id", value: F.customer });
  await hands.ok("click_button", { name: "discard" });
  await hands.ok("open_record", { model: "res.partner" });
  await hands.ok("fill_form", { values: { ...F.asCompany, name: unique("Secret Prospect") }, save: true });
  assert.deepEqual(proxy.seen.filter(({ method }) => /autocomplete|enrich/.test(method ?? "")), []);
  const expression = `fetch("${outside.url}/x", {mode: "no-cors"}).then(() => "sent", () => "blocked")`;
  assert.equal((await hands.ok("evaluate_js", { expression })).result, "blocked");
  assert.equal((await hands.fails("forbidden", "open_url", { path: "/away" })).location.model, "res.partner");
  assert.deepEqual(outside.seen, []);
});

test("a script error is logged with its stack, and fails the action", async (hands) => {
  await hands.ok("open_menu", { path: F.contacts });
  const expression = `void setTimeout(function faulty() { throw new TypeError("planted") })`;
  const { error, errors } = await hands.fails("odoo_error", "evaluate_js", { expression });
  assert.match(error.message, /planted/);
  assertHas(errors, /script.*planted/);
  assert.match(
    (await hands.ok("get_errors", { clear: true })).errors.find((e) => e.kind === "script").traceback,
    /faulty/,
  );
  assert.deepEqual((await hands.ok("get_errors")).errors, []);
});

Deno.test("onboarding bubbles do not get in the way", { ignore: !F.bubble }, async () => {
  // Odoo turns onboarding off for demo data: by a user's setting from 18 on, and before that in the page.
  using onboarding = new Proxy(async ({ path }, pass) => {
    if (path !== "/web" || VERSION > 17) return;
    const page = await (await pass()).text();
    return new Response(page.replace('"tour_disable": true', '"tour_disable": false'), {
      headers: { "Content-Type": "text/html" },
    });
  });
  const { login, password } = await newUser(VERSION > 17 ? { tour_enabled: true } : {});
  await using hands = await Hands.start(
    onboarding.options({ ODOO_LOGIN: login, ODOO_PASSWORD: password, ODOO_MCP_ALLOW_JS: "1" }),
  );
  const bubbles = async () =>
    (await hands.ok("evaluate_js", {
      expression: `[...document.querySelectorAll("${F.bubble}")].map((el) => el.checkVisibility())`,
    })).result;
  // The first bubble points at an app in this menu.
  await hands.ok("evaluate_js", { expression: `document.querySelector(".o_navbar_apps_menu button").click()` });
  await eventually("Odoo draws a bubble", async () => (await bubbles()).length > 0, 30_000);
  assert.ok(!(await bubbles()).includes(true));
  await taskA(hands);
});
