// What a replay is worth: it works on the records that it made itself, and says what it threw away.
import assert from "node:assert/strict";
import { F, ORDER } from "../support/fixture.ts";
import { assertHas, Hands } from "../support/hands.ts";
import { create, newUser, ODOO, read, rows, rpc, unique } from "../support/odoo.ts";
import { html, Proxy } from "../support/proxy.ts";
import { exportedScenario, project, step } from "../support/scenarios.ts";
import { newQuotation } from "../support/tasks.ts";

Deno.test("a replay works on its own records, wherever they were made and however they are reached", async () => {
  const [name, tagName, mark] = [unique("Made"), unique("Tag"), unique("Mark")];
  await using hands = await Hands.start();
  const call = (model, method, ...args) => hands.ok("orm_call", { model, method, args });
  // By a call, within a field, and by a button's method.
  const tag = [(await call("res.partner.category", "create", { name: tagName })).result].flat()[0];
  await hands.ok("open_menu", { path: F.quotations });
  const values = { partner_id: { create: name }, order_line: ORDER.order_line.slice(0, 1) };
  await hands.ok("fill_form", { new: true, values, save: true });
  const { location: order } = await hands.ok("click_button", { name: F.confirm });
  const [partner] = await rows("res.partner", [["name", "=", name]], "id");
  const [delivery] = await rows("stock.picking", [["origin", "=", order.name]], "name");

  await hands.ok("open_record", { model: "stock.picking", view_type: "list" });
  await hands.ok("search", { text: delivery.name });
  await hands.ok("click_row", { index_or_text: delivery.name });
  await hands.ok("expect", { checks: { partner_id: { id: partner.id }, origin: order.name } });
  await call("stock.picking", "write", [delivery.id], { note: mark });
  await hands.ok("open_record", { model: "res.partner", name });
  await hands.ok("fill_form", { values: { category_id: [tagName] }, save: true });
  await call("res.partner.category", "create", { name: `${tagName} child`, parent_id: tag });
  await hands.ok("open_url", { path: `/web#model=res.partner&view_type=form&id=${partner.id}` });
  await hands.ok("fill_form", { values: { website: "http://made.example.com" }, save: true });

  const { file, text, warnings } = await exportedScenario(hands, "own records");
  assert.equal(warnings, undefined);
  assert.match(text, /res_id: "\$\{partner\.id\}"/);
  using folder = project({});
  if (!F.createsTwins) await rpc("res.partner", "write", [[partner.id], { name: `${name} at first` }]);
  await folder.run(0, [file, "--jobs", "2"]);
  const partners = await rows("res.partner", [["name", "like", name]], "category_id", "website");
  const tags = await rows("res.partner.category", [["name", "=", tagName]], "child_ids");
  assert.deepEqual(
    partners.map(({ category_id, website }) => [category_id, website]),
    tags.map(({ id }) => [[id], "http://made.example.com"]),
    text,
  );
  assert.deepEqual(tags.map(({ child_ids }) => child_ids.length), [1, 1]);
  const marked = await rows("stock.picking", [["note", "like", mark]], "partner_id");
  assert.deepEqual(marked.map(({ partner_id }) => partner_id[0]), partners.map(({ id }) => id));
});

Deno.test("a replay selects and moves the rows that it made", { ignore: !F.hasMultiEdit }, async () => {
  const name = unique("Lead");
  await using hands = await Hands.start();
  await hands.ok("open_menu", { path: "crm.menu_crm_opportunities" });
  await hands.ok("list_view", { add: "New" });
  await hands.ok("fill_form", { values: { name }, save: true });
  await hands.ok("search", { text: name });
  await hands.ok("list_view", { move: { card: name, to: "Qualified" } });
  await hands.ok("list_view", { view: "list", select: [name] });
  await hands.ok("set_field", { name: F.revenue, value: 4711 });
  const { file } = await exportedScenario(hands, "rows");
  using folder = project({});
  await folder.run(0, [file]);
  const leads = await rows("crm.lead", [["name", "=", name]], "stage_id", F.revenue);
  assert.deepEqual(leads.map((lead) => [lead.stage_id[1], lead[F.revenue]]), Array(2).fill(["Qualified", 4711]));
});

Deno.test("a record that someone else makes meanwhile is not the recording's, and a replay that makes none fails", async () => {
  const [name, other] = [unique("Theirs"), await newUser()];
  await using theirs = await Hands.start({ env: { ODOO_LOGIN: other.login, ODOO_PASSWORD: other.password } });
  await theirs.ok("where_am_i");
  const make = (hands, name) =>
    hands.ok("orm_call", { model: "res.partner.category", method: "create", args: [{ name }] });
  await using hands = await Hands.start();
  await hands.ok("where_am_i");
  await Promise.all([make(hands, unique("Ours")), make(theirs, name)]);
  await hands.ok("open_record", { model: "res.partner.category", name });
  assert.deepEqual((await exportedScenario(hands, "theirs")).steps.at(-1), {
    open_record: { model: "res.partner.category", name },
  });
  using folder = project({ none: ["steps:", step("where_am_i", {}, { made: { "res.partner.category": "tag" } })] });
  assert.match(await folder.run(1, ["scenarios"]), /step 1, where_am_i: The run has made 0 of res\.partner\.category/);
});

Deno.test("input that a scenario throws away is said in the output and in JUnit, and saved input is not", async () => {
  const name = unique("Unsaved");
  const blank = step("open_record", { model: "res.partner.category" });
  const type = (text) => step("set_field", { name: "name", value: `${name} ${text}` });
  using proxy = new Proxy(({ path }) =>
    path === "/page" ? html(`<form><label>Name <input name="name"></label></form>`) : undefined
  );
  using folder = project({
    a: [
      "steps:",
      ...[blank, type("dropped"), step("click_button", { name: "discard" })],
      ...[blank, type("saved"), step("save", {})],
      ...[step("open_url", { path: "/page" }), type("left")],
      ...[blank, type("open"), step("expect", { checks: { name: `${name} open` } })],
    ],
    b: ["steps:", blank, type("closed"), step("disconnect", {})],
  });
  const said = await folder.run(0, ["scenarios"], { ODOO_URL: proxy.url });
  const notes = [
    "a.yaml:5: step 3, click_button: Input was discarded: this step drops what was entered from step 2 on.",
    "a.yaml:11: step 9, open_record: Input was discarded: this step drops what was entered from step 8 on.",
    "a.yaml:13: step 11, expect: Input was discarded: the scenario ends without saving what was entered from step 10 on.",
    "b.yaml:5: step 3, disconnect: Input was discarded: this step drops what was entered from step 2 on.",
  ].map((note) => `note: scenarios/${note}`);
  assert.deepEqual(said.match(/note: .*/g), notes);
  assert.deepEqual(folder.junit().cases.flatMap((file) => file["system-out"][1].split("\n")), notes);
  const stored = await rows("res.partner.category", [["name", "like", name]], "name");
  assert.deepEqual(stored.map(({ name }) => name), [`${name} saved`]);
});

Deno.test("a dialog that is closed on its input is said too", async () => {
  const order = await newQuotation();
  await rpc("sale.order", F.confirm, [[order]]);
  using folder = project({
    wizard: [
      "steps:",
      step("open_record", { model: "sale.order", res_id: order }),
      step("click_button", { name: "Create Invoice" }),
      step("fill_form", { values: { advance_payment_method: "percentage", amount: 25 } }),
      step("click_button", { name: "cancel" }),
    ],
  });
  assertHas([await folder.run(0, ["scenarios"])], "step 4, click_button: Input was discarded");
  assert.deepEqual((await read("sale.order", order, "invoice_ids")).invoice_ids, []);
});

Deno.test("a comparison lists digits that no sequence gave, and notes rows and results without failing", async () => {
  const name = unique("Compared");
  const values = { ref: "BE0477472701", street: "Suite #12", street2: "#112233" };
  const id = await create("res.partner", { name, ...values, ...F.asCompany, phone: "555 0100" });
  const others = {
    "BE0477472701": "BE0999999999",
    "Suite #12": "Suite #99",
    "#112233": "#445566",
    "555 0100": "555 0199",
  };
  using proxy = new Proxy(async ({ model, params, path }, pass) => {
    if ((model ?? params?.model) !== "res.partner" || !path.startsWith("/web/dataset")) return;
    const text = await (await pass()).text();
    return Response.json(
      JSON.parse(Object.entries(others).reduce((text, [from, to]) => text.replaceAll(from, to), text)),
    );
  });
  using folder = project({
    form: ["steps:", step("open_record", { model: "res.partner", res_id: id })],
    list: [
      "steps:",
      step("orm_call", { model: "res.partner", method: "read", args: [[id], ["street"]] }),
      step("open_record", { model: "res.partner", view_type: "list" }),
      step("search", { text: name }),
    ],
  });
  const [compare, env] = [["--compare", proxy.url], { ODOO_COMPARE_DB: ODOO.db, ODOO_COMPARE_PASSWORD: ODOO.password }];
  const failed = await folder.run(1, ["scenarios/form.yaml", ...compare], env);
  for (const [field, value] of Object.entries(values)) {
    assert.match(failed, new RegExp(`: ${field} differs\\n.*"${value}"\\n.*"${others[value]}"`));
  }
  const noted = await folder.run(0, ["scenarios/list.yaml", ...compare], env);
  assert.match(noted, /note: .*step 1, orm_call: result\[0\]\.street differs\n.*"Suite #12"\n.*"Suite #99"/);
  assert.match(noted, /note: .*: rows differ\n.*only on .*555 0100.*\n.*only on .*555 0199/);
  assertHas(folder.junit().cases[0]["system-out"], "rows differ");
});
