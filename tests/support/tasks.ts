// The main job, and the check of its outcome.
import assert from "node:assert/strict";
import { F, ORDER } from "./fixture.ts";
import { assertHas } from "./hands.ts";
import { create, idOf, read, ref, rows, rpc } from "./odoo.ts";

// Where a line warns that stock has run out, the tests would depend on how many have run before.
if (F.warnsOfStock) {
  const names = [F.product.name, F.secondProduct, F.simpleProduct.name];
  const domain = [["name", "in", names], ["type", "=", "product"]];
  for (const { id, name, virtual_available } of await rows("product.product", domain, "name", "virtual_available")) {
    // Task C reads a quantity that has no separator in it.
    const new_quantity = name === F.product.name ? 900 : 9000;
    if (virtual_available > new_quantity / 3) continue;
    const stock = { product_id: id, new_quantity, location_id: await ref("stock.stock_location_stock") };
    await rpc("stock.change.product.qty", "change_product_qty", [[await create("stock.change.product.qty", stock)]]);
  }
}

export async function linesOf(order) {
  const lines = await rows(
    "sale.order.line",
    [["order_id", "=", order]],
    "product_id",
    "product_uom_qty",
    "price_unit",
  );
  return lines.map((line) => ({ product: line.product_id[1], qty: line.product_uom_qty, price: line.price_unit }));
}

export async function assertSold({ location }) {
  const order = await read("sale.order", location.res_id, "name", "state", "partner_id");
  assert.deepEqual([location.name, location.state], [order.name, F.confirmed]);
  assert.deepEqual([order.state, order.partner_id[1]], [F.confirmed, F.customer]);
  const lines = await linesOf(location.res_id);
  assert.deepEqual(lines.map((line) => line.qty), [3, 2]);
  ORDER.order_line.forEach(({ product_id }, index) => assert.ok(lines[index].product.includes(product_id)));
  return location.res_id;
}

export async function taskA(hands) {
  await hands.ok("open_menu", { path: F.quotations });
  await hands.ok("fill_form", { new: true, values: ORDER, save: true });
  return await assertSold(await hands.ok("click_button", { name: F.confirm }));
}

/** Reads a product's price, cost and quantity. */
export async function taskC(hands) {
  const cost = 1299.5;
  const variants = await rpc("product.product", "search", [[["name", "=", F.product.name]]]);
  await rpc("product.product", "write", [variants, { standard_price: cost }]);
  const spent = hands.meter();
  await hands.ok("open_menu", { path: F.products });
  await hands.ok("search", { text: F.product.name });
  const opened = await hands.ok("click_row", { index_or_text: F.product.name });
  const { screen, location } = opened;
  const last = F.showCost ? await hands.ok(...F.showCost) : opened;
  assert.ok(spent.tokens <= 1200, `${spent.tokens} tokens`);
  const stored = await read(location.model, location.res_id, "name", "list_price", "qty_available");
  assert.deepEqual([stored.name, stored.list_price], [F.product.name, screen.fields.list_price]);
  assert.equal(stored.list_price, F.product.price);
  assert.match(last.text_, new RegExp(`[:,]${cost}[,}\\]]`));
  const buttons = screen.buttons.map((text) => text.replace(/(?<=\d),(?=\d{3})/g, ""));
  assertHas(buttons, new RegExp(`On Hand.* ${stored.qty_available}\\b|\\b${stored.qty_available}\\b.*On Hand`));
}

/** A draft quotation with one line, made behind the server's back. */
export async function newQuotation(values = {}) {
  const [product] = await rpc("product.product", "name_search", [F.simpleProduct.name]);
  const line = { product_id: product[0], name: product[1], product_uom_qty: 1 };
  return await create("sale.order", {
    partner_id: await idOf("res.partner", F.customer),
    order_line: [[0, 0, line]],
    ...values,
  });
}

/** One that has the state of a confirmed order, and none of what confirming makes. */
export async function newOrder(values = {}) {
  const id = await newQuotation(values);
  await rpc("sale.order", "write", [[id], { state: F.confirmed }]);
  return id;
}
