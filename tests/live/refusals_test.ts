// Bad input, and input that must be neither dropped nor saved in silence.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { count, create, read, unique } from "../support/odoo.ts";
import { linesOf, newQuotation, taskA } from "../support/tasks.ts";

const test = sharing();

async function openContact(hands) {
  const id = await create("res.partner", { name: unique("Contact") });
  await hands.ok("open_record", { model: "res.partner", res_id: id });
  return { id, city: async () => (await read("res.partner", id, "city")).city };
}

test("a misspelt menu, field, button, entry, model or id is not_found, with candidates", async (hands) => {
  const { location } = await hands.ok("open_menu", { path: F.quotations });
  assert.deepEqual([location.menu, location.model], [F.quotations, "sale.order"]);
  assert.equal((await hands.ok("open_menu", { path: "sales>QUOTATIONS" })).location.menu, F.quotations);
  assert.equal((await hands.ok("open_menu", { path: "sale.menu_sale_quotations" })).location.menu, F.quotations);
  const nearest = async (...call) => (await hands.fails("not_found", ...call)).error.candidates[0];
  assert.equal(await nearest("open_menu", { path: "Salez" }), "Sales");
  assert.equal(await nearest("open_record", { model: "sale.ordr" }), "sale.order");
  await hands.fails("not_found", "open_record", { model: "sale.order", res_id: 99_999_999 });
  await hands.ok("open_record", { model: "sale.order", res_id: await newQuotation() });
  assert.match(await nearest("set_field", { name: "Custmer", value: "x" }), /^partner_id/);
  assert.match(await nearest("click_button", { name: "Confrm" }), /confirm/);
  assert.match(await nearest("action_menu", { item: "Duplicat" }), /Duplicate/);
  assert.match(await nearest("add_line", { field: "order_lin", values: {} }), /^order_line/);
});

test("a typo in a customer's or product's name creates nothing, also at the next click", async (hands) => {
  const id = await newQuotation();
  const counts = () => Promise.all([count("res.partner"), count("product.product")]);
  const before = await counts();
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  const { error } = await hands.fails("not_found", "set_field", { name: "partner_id", value: F.misspeltCustomer });
  assert.equal(error.candidates[0].name, F.customer);
  await hands.fails("not_found", "add_line", { field: "order_line", values: { product_id: "Offise Lampe" } });
  await hands.ok("click_button", { name: F.confirm });
  assert.deepEqual(await counts(), before);
  assert.equal((await linesOf(id)).length, 1);
});

test("fill_form stops at a failure, says what was done, and saves nothing", async (hands) => {
  const name = unique("Halfway");
  await hands.ok("open_record", { model: "res.partner" });
  const { error, location } = await hands.fails("not_found", "fill_form", {
    values: { name, sitty: "x", zip: "1" },
    save: true,
  });
  assert.deepEqual([error.done, error.not_done, location.dirty], [["name"], ["sitty", "zip"], true]);
  assert.equal(await count("res.partner", [["name", "=", name]]), 0);
});

test("fill_form does not pass over a value that a later onchange undid", async (hands) => {
  const id = await newQuotation();
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  const line = { product_id: F.simpleProduct.name, price_unit: 7, "Product": F.secondProduct };
  const { error } = await hands.fails("invalid", "fill_form", { values: { order_line: [line] }, save: true });
  assert.match(error.message, /order_line\[1\]/);
  assert.equal((await linesOf(id)).length, 1);
});

test("a read-only field is refused", async (hands) => {
  await taskA(hands);
  await hands.fails("readonly", "set_field", { name: "partner_id", value: F.otherCustomer });
});

test("no text goes into a field behind a dialog", async (hands) => {
  const contact = await openContact(hands);
  await hands.ok("action_menu", { item: "Delete" });
  await hands.fails("blocked_by_dialog", "set_field", { name: "city", value: "Behind" });
  await hands.fails("blocked_by_dialog", "open_menu", { path: F.quotations });
  await hands.fails("blocked_by_dialog", "save");
  assert.equal((await hands.ok("click_button", { name: "cancel" })).location.dirty, undefined);
  assert.equal(await contact.city(), false);
});

test("a form that lacks a required field is not saved, not confirmed and not left", async (hands) => {
  const orders = await count("sale.order");
  await hands.ok("open_record", { model: "sale.order" });
  await hands.ok("set_field", { name: "client_order_ref", value: "Kept" });
  assertHas((await hands.fails("invalid", "save")).error.fields, "partner_id");
  await hands.fails("invalid", "click_button", { name: F.confirm });
  for (const call of [["open_menu", { path: F.contacts }], ["open_url", { path: "/web" }], ["connect", {}]]) {
    assert.equal((await hands.fails("unsaved_changes", ...call)).location.dirty, true);
  }
  assert.equal(await count("sale.order"), orders);
});

test("an untouched form is left with no complaint of its required fields", async (hands) => {
  await hands.ok("open_record", { model: "res.partner" });
  assert.equal((await hands.ok("open_url", { path: "/web" })).errors, undefined);
});

test("a save that the server refuses is odoo_error, and the input stays", async (hands) => {
  const { id } = await openContact(hands);
  await hands.ok("set_field", {
    name: "parent_id",
    value: { id: await create("res.partner", { name: unique("Child"), is_company: true, parent_id: id }) },
  });
  const refused = await hands.fails("odoo_error", "save");
  assert.match(refused.error.message, /recursi/i);
  assert.equal(refused.location.dirty, true);
  assert.equal((await read("res.partner", id, "parent_id")).parent_id, false);
  assert.equal((await hands.ok("set_field", { name: "phone", value: "123" })).location.dialog, undefined);
  await hands.fails("unsaved_changes", "open_menu", { path: F.quotations });
  assertHas((await hands.ok("click_button", { name: "discard" })).changes, "discarded");
});

test("moving on saves a dirty form, and says so", async (hands) => {
  const contact = await openContact(hands);
  await hands.ok("set_field", { name: "city", value: "Ghent" });
  assertHas((await hands.ok("open_menu", { path: F.quotations })).changes, `saved res.partner ${contact.id}`);
  assert.equal(await contact.city(), "Ghent");
}, { ignore: !F.savesOnLeave });

test("moving on from a dirty form is refused where Odoo would drop it", async (hands) => {
  await openContact(hands);
  await hands.ok("set_field", { name: "city", value: "Ghent" });
  assert.equal((await hands.fails("unsaved_changes", "open_menu", { path: F.quotations })).location.dirty, true);
}, { ignore: F.savesOnLeave });

test("disconnect discards a dirty form, and says so", async (hands) => {
  const contact = await openContact(hands);
  await hands.ok("set_field", { name: "city", value: "Nowhere" });
  assertHas((await hands.ok("disconnect")).changes, "discarded");
  await hands.ok("connect");
  assert.equal(await contact.city(), false);
});

test("paths stay on the host, and files under the output folder", async (hands) => {
  for (const path of ["http://127.0.0.1:1/", "//127.0.0.1:1/x", "/\\127.0.0.1:1", "javascript:1", "file:///"]) {
    await hands.fails("forbidden", "open_url", { path });
  }
  const outside = await Deno.makeTempDir();
  await Deno.symlink(outside, `${hands.folder}/link`);
  for (const path of ["../up.png", `${outside}/a.png`, "link/a.png"]) {
    await hands.fails("forbidden", "screenshot", { path });
  }
  await hands.fails("bad_argument", "screenshot", { path: "deno.json" });
  await Deno.remove(outside);
  await hands.fails("forbidden", "evaluate_js", { expression: "1" });
});

test("very large screens and results are cut, and say how to get the rest", async (hands) => {
  await hands.ok("open_menu", { path: F.settings });
  assert.ok((await hands.ok("get_elements", { include_empty: true })).fields.length > 3);
  await hands.ok("open_record", { model: "ir.model.fields", view_type: "list" });
  const first = await hands.ok("get_elements");
  assert.ok(first.total > 2000, first.text_);
  const next = await hands.ok("get_elements", { offset: Number(first.more.match(/offset:(\d+)/)[1]) });
  assert.equal(next.rows[0][0], first.rows.length);
  const args = [[], ["name", "model"]];
  const all = await hands.ok("orm_call", { model: "ir.model.fields", method: "search_read", args });
  assert.deepEqual(all.cut, [{ at: "result", shown: all.result.length, total: first.total }]);
  assert.match(all.more, /offset/);
});

test("a download is waited for, and the second does not overwrite the first", async (hands) => {
  await hands.ok("open_record", { model: "res.country", view_type: "list" });
  const [[first], [second]] = [(await hands.ok(...F.exportAll)).downloads, (await hands.ok(...F.exportAll)).downloads];
  assert.notEqual(first.path, second.path);
  for (const { name, path, size } of [first, second]) {
    assert.equal(path, `${hands.folder}/downloads/${name}`);
    assert.ok(size > 1000 && size === (await Deno.stat(path)).size);
  }
}, { ignore: !F.exportAll });
