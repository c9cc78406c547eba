// Task D, a sale in the Point of Sale, and task E, a guest's purchase in the shop. Each run has its own register or guest.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { create, ODOO, rpc, unique } from "../support/odoo.ts";
import { newProduct, newRegister, ordersOf } from "../support/pos.ts";
import { enableDemoProvider, GUEST, newSizedProduct, ordersOfGuest } from "../support/shop.ts";
import { app } from "./moves.ts";
import { playwright } from "./playwright.ts";

await enableDemoProvider();
const [pad, lamp] = [await newProduct("Pad", 12.5), await newProduct("Lamp", 40)];
const shirt = await newSizedProduct(20, { is_published: true });
// The Point of Sale lists its customers by name, and loads only the first.
const customer = unique("Aaron");
await create("res.partner", { name: customer });

const key = (text) => ({ css: `.numpad button[value="${text}"]` });

async function sale(server, isOurs) {
  const register = await newRegister();
  const line = (await rpc("pos.config", "search", [[]])).indexOf(register.id);
  await (isOurs ? server.call("connect", { login: ODOO.login, password: ODOO.password }) : playwright.logIn(server));
  const values = {
    partner_id: customer,
    lines: [{ product_id: pad.name, qty: 2, discount: 10 }, { product_id: lamp.name }],
    payment_ids: [{ payment_method_id: "Plastic" }],
  };
  return {
    calls: [
      ["open_menu", { path: "Point of Sale > Dashboard" }],
      ["click_button", { name: "Open Register", line }],
      ["click_button", { name: "Open Register" }],
      ["fill_form", { values }],
      ["click_button", { name: "Validate" }],
    ],
    moves: [
      ...app("Point of Sale", "point_of_sale.menu_point_root"),
      { css: `.o_kanban_record:has-text("${register.name}") button[name=open_ui]` },
      { css: ".modal-footer button", text: "Open Register" },
      { css: ".set-partner" },
      { css: ".partner-line", text: customer },
      { css: "article.product", text: pad.name },
      ...["2", "%", "1", "0"].map(key),
      { css: "article.product", text: lamp.name },
      { css: ".pay-order-button" },
      { css: ".paymentmethod", text: "Plastic" },
      { css: ".validation-button" },
      { read: ".pos-receipt" },
    ],
    async check(said) {
      const [order, ...more] = await ordersOf(register);
      assert.deepEqual([more, order.state, order.partner_id[1], order.payments], [[], "paid", customer, [[
        "Plastic",
        62.5,
      ]]]);
      assert.deepEqual(order.lines, [[pad.variants[0], 2, 10], [lamp.variants[0], 1, 0]]);
      for (const text of [order.pos_reference, "62.50"]) assert.ok(said.includes(text), text);
    },
  };
}

async function purchase(server, isOurs) {
  const name = unique("Guest");
  if (!isOurs) await server.call("browser_navigate", { url: `${ODOO.url}/web/session/logout` });
  const path = `/shop?search=${encodeURIComponent(shirt.name)}`;
  const fields = Object.entries({ name, ...GUEST }).map(([name, value]) => (
    {
      name,
      value,
      target: `#wrap form [name=${name}]`,
      type: name === "country_id" ? "combobox" : "textbox",
    }
  ));
  const next = { css: "[name=website_sale_main_button]" };
  return {
    calls: [
      ["connect", { anonymous: true, url: ODOO.url + path }],
      ["click_button", { name: shirt.name }],
      ["set_field", { name: shirt.size, value: "L" }],
      ["click_button", { name: "Add to cart" }],
      ["open_url", { path: "/shop/checkout" }],
      ["fill_form", { values: { name, ...GUEST } }],
      ...[...F.shop.toPayment, "Pay now"].map((name) => ["click_button", { name }]),
    ],
    moves: [
      { path },
      { css: ".o_wsale_products_item_title a" },
      { css: 'input[data-value-name="L"]' },
      { read: '.product_price:has-text("25.00")' },
      { css: "#add_to_cart" },
      { path: "/shop/checkout" },
      { fields },
      next,
      {
        css:
          "#shop_checkout ~ * [name=website_sale_main_button], body:has(#shop_checkout) [name=website_sale_main_button]",
      },
      { css: "[name=o_payment_submit_button]" },
      { waitFor: "Thank you for your order" },
      { read: "#wrap" },
    ],
    async check(said) {
      const [order, ...more] = await ordersOfGuest(name);
      assert.deepEqual([more, order.lines, order.payments], [[], [[shirt.variants[1], 1]], ["done"]]);
      for (const text of [order.name, "25.00"]) assert.ok(said.includes(text), text);
    },
  };
}

/** Does what is not timed, and gives what is. */
export async function prepare(task, server, isOurs) {
  const { calls, moves, check } = await (task === "D" ? sale : purchase)(server, isOurs);
  async function run() {
    if (!isOurs) return await playwright.run(server, task, moves);
    for (const call of calls) await server.call(...call);
  }
  return { run, check };
}
