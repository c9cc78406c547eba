// After every save, by whatever route, `ok` means that the database holds what was asked for.
import assert from "node:assert/strict";
import { automation } from "../support/automations.ts";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { create, idOf, read, rows, rpc, temporary, unique } from "../support/odoo.ts";
import { linesOf, newQuotation } from "../support/tasks.ts";
import { multiEditableContacts, openInView } from "../support/views.ts";

const test = sharing();
const [ORDER, LINE, CONTACT] = ["sale.order", "sale.order.line", "res.partner"];
const [TYPED, ALTERED] = [unique("Typed"), unique("Altered")];

const automations = new AsyncDisposableStack();
Deno.test.afterAll(() => automations.disposeAsync());
automations.use(await automation(LINE, "product_uom_qty", 777, 10));
automations.use(await automation(CONTACT, "name", TYPED, ALTERED));

const quantities = async (id) => (await linesOf(id)).map(({ qty }) => qty);
const stateOf = async (id) => (await read(ORDER, id, "state")).state;
const open = (hands, model, res_id) => hands.ok("open_record", { model, res_id });

async function refused(hands, pattern, ...call) {
  const result = await hands.fails("invalid", ...call);
  assert.match(result.error.message, pattern);
  return result;
}

/** Opens a new quotation, and asks for a quantity on its line. */
async function askForQuantity(hands, value, meanwhile = () => {}) {
  const id = await newQuotation();
  await open(hands, ORDER, id);
  await meanwhile((await rows(LINE, [["order_id", "=", id]], "id"))[0].id);
  await hands.ok("set_field", { name: "product_uom_qty", value, line: 0, list_field: "order_line" });
  return id;
}

test("a new line that an automation alters is invalid, and its twin is not taken for it", async (hands) => {
  const line = (product_uom_qty) => ({ product_id: F.simpleProduct.name, product_uom_qty });
  await open(hands, ORDER);
  const values = { partner_id: F.customer, order_line: [line(10), line(777)] };
  const pattern = /^The record was saved, but Odoo has 10 in order_line\[1\]\.product_uom_qty, not 777\.$/;
  const { location } = await refused(hands, pattern, "fill_form", { values, save: true });
  assert.deepEqual(await quantities(location.res_id), [10, 10]);
  await hands.ok("save");
});

test("a button that saves first is held back when the save went wrong, and runs at the next click", async (hands) => {
  const id = await askForQuantity(hands, 777);
  const pattern = /10 in order_line\[0\]\.product_uom_qty, not 777.*button was not run/;
  const { location } = await refused(hands, pattern, "click_button", { name: F.confirm });
  assert.deepEqual([await quantities(id), await stateOf(id), location.dialog], [[10], "draft", undefined]);
  await hands.ok("click_button", { name: F.confirm });
  assert.equal(await stateOf(id), F.confirmed);
});

test("leaving a form checks its save", async (hands) => {
  const id = await askForQuantity(hands, 777);
  const { location } = await refused(hands, /saved, but .* not 777/, "open_menu", { path: F.contacts });
  assert.deepEqual([location.res_id, await quantities(id)], [id, [10]]);
  await hands.ok("open_menu", { path: F.contacts });
}, { ignore: !F.savesOnLeave });

test("a line from a popup is checked when its form is saved", async (hands) => {
  const id = await create(CONTACT, { name: unique("Parent"), is_company: true });
  await open(hands, CONTACT, id);
  const values = { child_ids: [{ name: "Kept" }, { name: TYPED }] };
  await refused(hands, new RegExp(`${ALTERED} in child_ids\\[\\d\\].name, not ${TYPED}`), "fill_form", {
    values,
    save: true,
  });
  const children = await rows(CONTACT, [["parent_id", "=", id]], "name");
  assert.deepEqual(children.map(({ name }) => name), ["Kept", ALTERED]);
}, { ignore: !F.automatesLines });

for (const [route, ...call] of [["save", "save"], ["a button", "click_button", { name: F.confirm }]]) {
  test(`a value that a line showed already, and that someone else has changed, fails at ${route}`, async (hands) => {
    const id = await askForQuantity(hands, 1, (line) => rpc(LINE, "write", [[line], { product_uom_qty: 99 }]));
    const result = await hands.call(...call);
    if (F.writesRetypedValues) return assert.deepEqual([result.ok, await quantities(id)], [true, [1]]);
    assert.equal(result.error?.code, "invalid", result.text_);
    assert.match(result.error.message, /99 in order_line\[0\]\.product_uom_qty, not 1: it was changed after the form/);
    assert.deepEqual([await quantities(id), await stateOf(id)], [[99], "draft"]);
  });
}

test("what a button's own method changes is a change, and no error", async (hands) => {
  const id = await newQuotation();
  const header = `<header><button name="${F.confirm}" type="object" string="Confirm"/></header>`;
  const date = F.confirmationDate;
  await openInView(
    hands,
    ORDER,
    id,
    `<form>${header}<group><field name="state"/><field name="${date}" readonly="0"/></group></form>`,
  );
  await hands.ok("set_field", { name: date, value: F.confirmedAt });
  const { changes } = await hands.ok("click_button", { name: F.confirm });
  assertHas(changes, new RegExp(`^${date}: ${F.confirmedAt} → `));
  assert.ok(!(await read(ORDER, id, date))[date].startsWith("2020"));
}, { ignore: !F.confirmationDate });

test("discarded input is not looked for after a later save", async (hands) => {
  const id = await askForQuantity(hands, 5);
  await hands.ok("click_button", { name: "discard" });
  await hands.ok("fill_form", { values: { client_order_ref: "Kept" }, save: true });
  assert.deepEqual(await quantities(id), [1]);
});

async function selectContacts(hands, values, meanwhile = () => {}) {
  const stem = unique("Batch");
  const ids = await rpc(CONTACT, "create", [["A", "B"].map((letter) => ({ name: `${stem} ${letter}`, ...values }))]);
  await hands.ok("open_record", { model: CONTACT, view_type: "list" });
  await hands.ok("search", { text: stem, clear: true });
  await meanwhile(ids);
  await hands.ok("list_view", { select: [0, 1] });
  return ids;
}

test("a multi-edit checks each row", async (hands) => {
  await using _view = await multiEditableContacts(hands);
  const [marc, admin] = (await rows("res.users", [["login", "in", ["demo", "admin"]]], "name")).toReversed();
  const meddle = (ids) => rpc(CONTACT, "write", [[ids[1]], { user_id: admin.id }]);
  const [, second] = await selectContacts(hands, { user_id: marc.id }, meddle);
  const call = ["set_field", { name: "user_id", value: marc.name }];
  await refused(hands, new RegExp(`${admin.name} in user_id of res.partner ${second}, not .*changed after`), ...call);

  await using _ = await automation(CONTACT, "user_id", marc.id, admin.id);
  const ids = await selectContacts(hands, {});
  await refused(hands, new RegExp(`${admin.name} in user_id of res.partner ${ids[0]}, not`), ...call);
}, { ignore: !F.hasMultiEdit });

test("a quick-create card and a drag say what Odoo holds", async (hands) => {
  const LEAD = "crm.lead";
  const [qualified, proposition] = await Promise.all(
    [F.qualified, "Proposition"].map((name) => idOf(F.stages, name)),
  );
  await using _name = await automation(LEAD, "name", TYPED, ALTERED);
  await using _stage = await automation(LEAD, "stage_id", qualified, proposition);
  await hands.ok("open_menu", { path: F.pipeline });
  await hands.ok("list_view", { add: "New" });
  const made = `The record was saved, but Odoo has ${ALTERED} in name, not ${TYPED}.`;
  await refused(hands, new RegExp(made), "fill_form", { values: { name: TYPED }, save: true });
  const moved = `The move was saved, but Odoo has ${ALTERED} in Proposition, not in ${F.qualified}.`;
  await refused(hands, new RegExp(moved), "list_view", { move: { card: ALTERED, to: F.qualified } });
  const leads = await rows(LEAD, [["name", "in", [TYPED, ALTERED]]], "name", "stage_id");
  assert.deepEqual(leads.map(({ name, stage_id }) => [name, stage_id[0]]), [[ALTERED, proposition]]);
});

test("a new form that nothing was entered into is not saved when a page is loaded", async (hands) => {
  const [model, name] = ["res.partner.category", unique("Untouched")];
  await using action = await temporary("ir.actions.act_window", {
    name,
    res_model: model,
    view_mode: "form",
    context: JSON.stringify({ default_name: name }),
  });
  await hands.ok("open_url", { path: `/web#action=${action.id}` });
  await hands.ok("connect");
  assert.deepEqual(await rows(model, [["name", "=", name]], "id"), []);
});
