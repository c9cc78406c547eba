import assert from "node:assert/strict";
import { F, ORDER } from "../support/fixture.ts";
import { assertHas, eventually, Hands, sharing } from "../support/hands.ts";
import { count, create, read, rows, unique } from "../support/odoo.ts";
import { delay, Proxy } from "../support/proxy.ts";
import { newQuotation, taskA } from "../support/tasks.ts";

const shared = sharing(() => ({ env: { ODOO_MCP_ALLOW_JS: "1" } }), { ignore: !F.hasTours });
const test = (name, body) =>
  shared(name, async (hands) => {
    await hands.ok("recording", { clear: true });
    await body(hands);
  });

/** Where TOURS_DIR is set, the exported files are left there, to be put into an addon. */
async function exported(hands, name) {
  const result = await hands.ok("export_tour", { name, module: "scratch" });
  const keep = Deno.env.get("TOURS_DIR");
  for (const file of keep ? result.files : []) await Deno.copyFile(file, `${keep}/${file.split("/").at(-1)}`);
  return result;
}

async function falsify(file, from, to) {
  const text = await Deno.readTextFile(file);
  const at = text.lastIndexOf(from);
  assert.ok(at > 0, `${from} is not in the tour`);
  await Deno.writeTextFile(file, text.slice(0, at) + to + text.slice(at + from.length));
}

test("the tour of task A sells again, and fails once an expectation is false", async (hands) => {
  const first = await taskA(hands);
  await hands.ok("expect", {
    checks: {
      state: F.confirmed,
      partner_id: F.customer,
      order_line: [{ product_uom_qty: 3 }, { product_uom_qty: 2 }],
    },
  });
  const { files, not_expressed, manifest } = await exported(hands, "task_a");
  assert.equal(not_expressed, undefined);
  assert.match(manifest, F.tourManifest);
  const text = await Deno.readTextFile(files[0]);
  assert.equal(text.match(/content: /g).length, text.match(/ trigger: /g).length);
  assert.ok(!text.includes((await read("sale.order", first, "name")).name));

  assert.equal((await hands.ok("run_tour", { name: "task_a" })).errors, undefined);
  const [again, ...others] = await rows("sale.order", [["id", ">", first]], "state", "amount_total", "partner_id");
  const { amount_total, partner_id } = await read("sale.order", first, "amount_total", "partner_id");
  assert.deepEqual([again, others], [{ id: again.id, state: F.confirmed, amount_total, partner_id }, []]);

  await falsify(files[0], `[data-value='${F.confirmed}']`, "[data-value='draft']");
  const { error } = await hands.fails("expectation_failed", "run_tour", { name: "task_a" });
  assert.match(error.step, F.namesTourSteps ? /^Check that Status is/ : /data-value=.draft/);
  assert.ok((await Deno.stat(error.screenshot)).size > 5_000);
  await hands.ok("open_menu", { path: F.contacts });
});

test("a tour takes awkward text through a wizard, and meets an expected refusal", async (hands) => {
  const name = unique(`(O'Brien "&&" a\\b <script>\${x} */ é😀`) + ")";
  const reference = `" && click body :contains(') iframe`;
  await hands.ok("open_menu", { path: F.contacts });
  await hands.ok("fill_form", { new: true, values: { name }, save: true });
  await hands.ok("open_menu", { path: F.quotations });
  const order_line = [{ product_id: F.simpleProduct.name, product_uom_qty: 5 }];
  await hands.ok("fill_form", { new: true, values: { partner_id: name, order_line } });
  // The refusal is dropped, and the tab that it opened is still needed.
  await hands.fails("not_found", "set_field", { name: "user_id", value: "Nobody Of That Name" });
  await hands.ok("set_field", { name: "client_order_ref", value: reference });
  await hands.ok("click_button", { name: F.confirm });
  await hands.ok("expect", { checks: { client_order_ref: reference } });
  // No tour can answer the browser's own dialog.
  if (!F.asksNatively) {
    await hands.ok("action_menu", { item: "Delete" });
    await hands.fails("odoo_error", "click_button", { name: "ok" });
    await hands.ok("expect", { checks: { error: "can not delete" } });
  }
  await hands.ok("click_button", { name: "Create Invoice" });
  await hands.ok("fill_form", { values: { advance_payment_method: "percentage", amount: 25 } });
  await hands.ok("click_button", { name: F.invoice });
  await hands.ok("expect", { checks: { state: "draft", partner_id: { contains: "O'Brien" }, dialog: false } });
  const { not_expressed } = await exported(hands, "awkward_wizard");
  assert.equal(not_expressed, undefined);

  await hands.ok("run_tour");
  assert.equal(await count("res.partner", [["name", "=", name]]), 2);
  const orders = await rows("sale.order", [["partner_id.name", "=", name]], "client_order_ref", "state");
  assert.deepEqual(
    orders.map((order) => [order.client_order_ref, order.state]),
    Array(2).fill([reference, F.confirmed]),
  );
  const invoices = await rows(F.invoices.model, [["partner_id.name", "=", name]], "amount_untaxed");
  assert.deepEqual(invoices.map((invoice) => invoice.amount_untaxed), Array(2).fill(F.simpleProduct.price * 5 / 4));
});

test("a tour starts where the recording did, crosses page loads, and discards what was not saved", async (hands) => {
  const id = await newQuotation();
  const tags = [unique("Tag A"), unique("Tag B")];
  const partner = await create("res.partner", { name: unique("Toured") });
  for (const name of tags) await create("res.partner.category", { name });
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  // Odoo tells its clock and the time of creation in seconds, so a record from just before a write counts as made by it.
  const { create_date } = await read("res.partner", partner, "create_date");
  await eventually("two seconds later", () => Date.now() >= Date.parse(`${create_date}Z`) + 2000);
  await hands.ok("recording", { clear: true });
  await hands.ok("chatter", { action: "note", text: "Toured twice" });
  await hands.ok("open_record", { model: "res.partner", res_id: partner });
  await hands.ok("fill_form", { values: { category_id: tags, comment: "A remark" } });
  await hands.ok("expect", { checks: { category_id: tags } });
  const { warnings } = await exported(hands, "unsaved");
  assertHas(warnings, "unsaved changes");
  await hands.ok("click_button", { name: "discard" });
  await hands.ok("run_tour", { name: "unsaved" });
  assert.equal(await count("mail.message", [["res_id", "=", id], ["body", "like", "Toured twice"]]), 2);
  assert.deepEqual((await read("res.partner", partner, "category_id")).category_id, []);
});

Deno.test("a tour waits for one tag before it types the next", { ignore: !F.hasTours }, async () => {
  const tags = [unique("Tag A"), unique("Tag B")];
  const model = "res.partner.category";
  for (const name of tags) await create(model, { name });
  // Odoo reads a tag that was picked, and searches for the next meanwhile.
  using proxy = new Proxy((seen) => seen.model === model ? delay(/search/.test(seen.method) ? 600 : 500) : undefined);
  await using hands = await Hands.start(proxy.options());
  await hands.ok("open_menu", { path: F.contacts });
  await hands.ok("fill_form", { new: true, values: { name: unique("Slow"), category_id: tags }, save: true });
  await hands.ok("run_tour");
  assert.equal(await count("res.partner", tags.map((name) => ["category_id.name", "=", name])), 2);
});

Deno.test(
  "a tour waits for the rows and groups of a search before it clicks one",
  { ignore: !F.hasTours },
  async () => {
    const reference = unique("Grouped");
    const id = await newQuotation({ client_order_ref: reference });
    await newQuotation();
    using proxy = new Proxy();
    await using hands = await Hands.start(proxy.options());
    await hands.ok("open_menu", { path: F.quotations });
    await hands.ok("search", { clear: true, group_by: ["partner_id"], text: reference });
    await hands.ok("list_view", { expand: [F.customer] });
    await hands.ok("click_row", { index_or_text: 0 });
    await hands.ok("chatter", { action: "note", text: reference });
    // The groups of the search for the text come long after its facet, while those from before it are still there.
    const isLate = ({ method, body }) => /read_group/.test(method) && body.includes(reference);
    using _slow = proxy.with((seen) => isLate(seen) ? delay(2_500) : undefined);
    await hands.ok("run_tour");
    assert.ok(proxy.seen.some(isLate));
    assert.equal(await count("mail.message", [["res_id", "=", id], ["body", "like", reference]]), 2);
  },
);

test("a tour searches, opens a row and sets a date", async (hands) => {
  const reference = unique("Ref");
  const id = await newQuotation({ client_order_ref: reference });
  await hands.ok("open_menu", { path: F.quotations });
  await hands.ok("search", { clear: true, text: reference });
  await hands.ok("expect", { checks: { rows: [{ partner_id: F.customer }] } });
  await hands.ok("click_row", { index_or_text: 0 });
  await hands.ok("fill_form", { values: { validity_date: "2031-03-04" }, save: true });
  await hands.ok("expect", { checks: { validity_date: "2031-03-04" } });
  await exported(hands, "search");
  await hands.ok("orm_call", { model: "sale.order", method: "write", args: [[id], { validity_date: "2030-01-01" }] });
  const { not_expressed } = await hands.ok("run_tour");
  assertHas(not_expressed, /Step 7, orm_call: .*Python test/);
  assert.equal((await read("sale.order", id, "validity_date")).validity_date, "2031-03-04");
});

test("given steps run in the engine, and faulty ones are named", async (hands) => {
  await hands.ok("open_menu", { path: F.contacts });
  const step = (content, trigger) => `{content: "${content}", trigger: "${trigger}", run() {}}`;
  const passing = `[${step("One", ".o_control_panel")}, ${step("Two", "body")}];`;
  assert.equal((await hands.ok("run_tour", { steps_js: passing })).steps, 2);
  const failing = `[${step("One", "body")}, {content: "Two", trigger: ".nothing", timeout: 500, run() {}}]`;
  assert.equal(
    (await hands.fails("expectation_failed", "run_tour", { steps_js: failing })).error.step,
    F.namesTourSteps ? "Two" : ".nothing",
  );
  await hands.fails("bad_argument", "run_tour", { steps_js: "[{trigger: }" });
  await hands.fails("bad_argument", "run_tour", { steps_js: "[]" });
  await hands.fails("not_found", "run_tour", { name: "no_such_tour" });
  await hands.ok("fill_form", { new: true, values: { name: unique("After tours") }, save: true });
});

Deno.test("without leave to run scripts, only a tour as it was exported runs", { ignore: !F.hasTours }, async () => {
  await using hands = await Hands.start();
  await hands.fails("not_found", "export_tour", { name: "empty" });
  await hands.ok("open_menu", { path: F.contacts });
  await hands.fails("bad_argument", "export_tour", { name: "../up" });
  const { files } = await hands.ok("export_tour", { name: "Contacts" });
  await hands.ok("run_tour", { name: "Contacts" });
  await Deno.writeTextFile(files[0], "\nalert(1)", { append: true });
  await hands.fails("forbidden", "run_tour", { name: "contacts" });
  await hands.fails("forbidden", "run_tour", { steps_js: "[]" });
});

Deno.test("a version without tours points to scenarios", { ignore: F.hasTours }, async () => {
  await using hands = await Hands.start();
  await hands.ok("open_menu", { path: F.quotations });
  await hands.ok("fill_form", { new: true, values: ORDER, save: true });
  for (const tool of ["export_tour", "run_tour"]) {
    assert.match((await hands.fails("unsupported", tool, { name: "sale" })).error.message, /scenario/);
  }
  await hands.ok("export_tour", { name: "sale", format: "scenario" });
});
