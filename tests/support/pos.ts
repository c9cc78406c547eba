// A Point of Sale of the test's own, with its own cash drawer and products.
import { F } from "./fixture.ts";
import { create, read, rows, rpc, unique } from "./odoo.ts";

async function newMethod(name, type) {
  const code = crypto.randomUUID().slice(0, 5);
  const journal_id = await create("account.journal", { name: unique(name), type, code });
  return await create("pos.payment.method", { name, journal_id });
}

export async function newRegister(values = {}) {
  const name = unique("Till");
  const methods = [await newMethod("Coins", "cash"), await newMethod("Plastic", "bank")];
  const pricelist_id = await create("product.pricelist", { name });
  const prices = { pricelist_id, available_pricelist_ids: [[6, 0, [pricelist_id]]] };
  const id = await create("pos.config", {
    name,
    module_pos_restaurant: false,
    ...prices,
    payment_method_ids: [[6, 0, methods]],
    ...values,
  });
  return { id, name, url: `/pos/ui?config_id=${id}` };
}

export async function newProduct(title, list_price, values = {}) {
  const name = unique(title);
  const id = await create("product.template", { name, list_price, available_in_pos: true, taxes_id: [], ...values });
  return { name, id, variants: (await read("product.template", id, "product_variant_ids")).product_variant_ids };
}

/** Opens a session past the screen, and its page as far as the products or the floor. */
export async function enterRegister(hands, register) {
  await rpc("pos.config", "open_ui", [[register.id]]);
  let { location } = await hands.ok("open_url", { path: register.url });
  while (location.screen === "login" || location.dialog) {
    ({ location } = await hands.ok("click_button", { name: "Open Register" }));
  }
}

/** The orders of a register, each with its lines and payments as lists of plain values. */
export async function ordersOf({ id }) {
  const fields = ["state", "partner_id", "amount_total", "pos_reference", "table_id"];
  const orders = await rows("pos.order", [["session_id.config_id", "=", id]], ...fields);
  return await Promise.all(orders.map(async (order) => ({
    ...order,
    lines: (await rows("pos.order.line", [["order_id", "=", order.id]], "product_id", "qty", "discount"))
      .map(({ product_id, qty, discount }) => [product_id[0], qty, discount]),
    payments: (await rows("pos.payment", [["pos_order_id", "=", order.id]], "payment_method_id", "amount"))
      .map(({ payment_method_id, amount }) => [payment_method_id[1], amount]),
  })));
}

export async function newRestaurant() {
  const register = await newRegister({ module_pos_restaurant: true, ...F.pos.restaurant });
  await rpc("pos.config", "write", [[register.id], { floor_ids: [[5]] }]);
  const floor_id = await create("restaurant.floor", { name: unique("Terrace"), ...F.pos.floorOf(register.id) });
  const place = { floor_id, width: 100, height: 100, position_v: 50 };
  await create("restaurant.table", { ...place, [F.pos.tableName]: "71", position_h: 50 });
  const table = await create("restaurant.table", { ...place, [F.pos.tableName]: "7", position_h: 250 });
  return { ...register, table };
}
