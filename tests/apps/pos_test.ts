import assert from "node:assert/strict";
import { stringify } from "yaml";
import { F } from "../support/fixture.ts";
import { assertHas, eventually, Hands, sharing } from "../support/hands.ts";
import { count, create, rows, rpc, unique } from "../support/odoo.ts";
import { enterRegister, newProduct, newRegister, newRestaurant, ordersOf } from "../support/pos.ts";
import { html, Proxy } from "../support/proxy.ts";
import { exportedScenario, project } from "../support/scenarios.ts";
import { newSizedProduct } from "../support/shop.ts";

const barcode = `77${Date.now()}`;
const [pad, lamp] = [await newProduct("Pad", 12.5), await newProduct("Lamp", 40, { barcode })];
const flask = await newProduct("Flask", 3, { ...F.storable, tracking: "lot" });
const shirt = await newSizedProduct(15, { available_in_pos: true });
const customer = unique("Zoe");
const customerId = await create("res.partner", { name: customer });
const register = await newRegister();

const proxy = new Proxy();
Deno.test.afterAll(() => proxy[Symbol.dispose]());
const test = sharing(() => proxy.options());
const clickAll = async (hands, names) => {
  for (const name of names) await hands.ok("click_button", { name });
};
const sell = (hands, product) =>
  hands.ok("fill_form", {
    new: true,
    values: { lines: [{ product_id: product.name }], payment_ids: [{ payment_method_id: "Plastic" }] },
  });
const isSync = ({ method }) => /^(create|sync)_from_ui$/.test(method);

test("a sale with a customer and a discount takes six calls, from the menu to the receipt", async (hands) => {
  await hands.ok("connect");
  const spent = hands.meter();
  await hands.ok("open_menu", { path: "point_of_sale.menu_pos_dashboard" });
  const line = (await rpc("pos.config", "search", [[]])).indexOf(register.id);
  let { location } = await hands.ok("click_button", { name: F.pos.open, line });
  assert.equal(location.profile, "pos");
  while (location.screen === "login" || location.dialog) {
    ({ location } = await hands.ok("click_button", { name: "Open Register" }));
  }
  await hands.ok("fill_form", {
    values: {
      partner_id: customer,
      lines: [{ product_id: pad.name, qty: 2, discount: 10 }, { qty: 1.5, product_id: lamp.name }],
      payment_ids: [{ payment_method_id: "Plastic" }],
    },
  });
  assert.deepEqual(await ordersOf(register), []);
  const receipt = await hands.ok("click_button", { name: "Validate" });
  assert.ok(spent.calls <= 6, `${spent.calls} calls`);
  const [order] = await ordersOf(register);
  assert.deepEqual([order.state, order.partner_id[0], order.amount_total], ["paid", customerId, 82.5]);
  assert.deepEqual(order.lines, [[pad.variants[0], 2, 10], [lamp.variants[0], 1.5, 0]]);
  assert.deepEqual(order.payments, [["Plastic", 82.5]]);
  assert.deepEqual([receipt.location.res_id, receipt.location.screen], [order.id, "receipt"]);
  assertHas(receipt.screen.text, "82.50");
  assertHas(receipt.screen.text, pad.name.slice(0, 8));
  await hands.ok("expect", { checks: { amount_total: 82.5 } });
});

test("one line of that order is refunded", async (hands) => {
  const [sold] = await ordersOf(register);
  await clickAll(hands, ["New Order", ...F.pos.toPaidOrders]);
  await hands.ok("click_row", { index_or_text: sold.pos_reference });
  await hands.ok("set_field", { name: "to_refund", value: 1, line: 1, list_field: "lines" });
  await hands.ok("click_button", { name: "Refund" });
  await hands.ok("add_line", { field: "payment_ids", values: { payment_method_id: "Coins" } });
  await hands.ok("click_button", { name: "Validate" });
  const [, refund] = await ordersOf(register);
  assert.deepEqual([refund.lines, refund.payments], [[[lamp.variants[0], -1, 0]], [["Coins", -40]]]);
});

test("a barcode, a variant, a lot and two payments, and what goes wrong on the way", async (hands) => {
  await hands.ok("click_button", { name: "New Order" });
  await hands.ok("set_field", { name: "barcode", value: barcode });
  const unknown = await hands.call("set_field", { name: "barcode", value: "no-such-code" });
  assert.equal(unknown.ok, false);
  await hands.tidy();
  await hands.fails("not_found", "add_line", { field: "lines", values: { product_id: "No such thing" } });
  await hands.fails("ambiguous", "add_line", { field: "lines", values: { product_id: shirt.name } });
  await hands.fails("not_found", "add_line", { field: "lines", values: { product_id: pad.name, colour: 1 } });
  await hands.fails("invalid", "add_line", { field: "lines", values: { product_id: lamp.name, discount: 50 } });
  const lot = unique("L");
  const lines = [
    { product_id: { name: shirt.name, attributes: { [shirt.size]: "L" } } },
    { product_id: flask.name, pack_lot_ids: lot },
    { product_id: lamp.name, qty: 2 },
    { product_id: pad.name, price_unit: 9.99 },
  ];
  await hands.ok("fill_form", { values: { partner_id: customer, lines } });
  await hands.ok("set_field", { name: "partner_id", value: null });
  await hands.ok("set_field", { name: "pack_lot_ids", value: `${lot}b`, line: 2, list_field: "lines" });
  await hands.ok("delete_line", { field: "lines", line: 3 });
  await hands.ok("add_line", { field: "payment_ids", values: { payment_method_id: "Coins", amount: 100 } });
  assert.equal((await hands.call("click_button", { name: "Validate" })).ok, false);
  await hands.ok("add_line", { field: "payment_ids", values: { payment_method_id: "Plastic" } });
  await hands.ok("click_button", { name: "Validate" });
  const order = (await ordersOf(register)).at(-1);
  assert.deepEqual(order.lines, [[lamp.variants[0], 3, 0], [shirt.variants[1], 1, 0], [flask.variants[0], 1, 0]]);
  assert.deepEqual([order.partner_id, order.payments], [false, [["Coins", 100], ["Plastic", 43]]]);
  assert.equal(await count("pos.pack.operation.lot", [["order_id", "=", order.id], ["lot_name", "=", `${lot}b`]]), 1);
});

test("an order that the server has otherwise than the screen is not ok", async (hands) => {
  await sell(hands, pad);
  let line;
  using _ = proxy.with(async (seen, pass) => {
    if (!isSync(seen)) return;
    const reply = await pass();
    [line] = await rpc("pos.order.line", "search", [[]], { order: "id desc", limit: 1 });
    await rpc("pos.order.line", "write", [[line], { discount: 5 }]);
    return reply;
  });
  const { error } = await hands.fails("invalid", "click_button", { name: "Validate" });
  assert.match(error.message, /is paid, but has no line of 1 Pad/);
  await rpc("pos.order.line", "write", [[line], { discount: 0 }]);
});

test("an order that cannot be sent is said to wait, and arrives once", async (hands) => {
  const { length } = await ordersOf(register);
  await sell(hands, pad);
  {
    using _ = proxy.with((seen) => isSync(seen) ? html("down", 502) : undefined);
    const { error, location } = await hands.fails("unreachable", "click_button", { name: "Validate" });
    assert.match(error.message, /waits in the browser/);
    assert.equal(location.unsent_orders, 1);
    assert.equal((await ordersOf(register)).length, length);
  }
  await hands.tidy();
  await enterRegister(hands, register);
  await eventually("the order's arrival", async () => (await ordersOf(register)).length === length + 1, 30_000);
});

test("the register is closed with its count", async (hands) => {
  if ((await hands.ok("where_am_i")).location.screen === "receipt") await clickAll(hands, ["New Order"]);
  await clickAll(hands, F.pos.toClosing);
  await hands.ok("set_field", { name: F.pos.counted, value: "60" });
  await hands.ok("click_button", { name: "Close Register" });
  const [session] = await rows(
    "pos.session",
    [["config_id", "=", register.id]],
    "state",
    "cash_register_balance_end_real",
  );
  assert.deepEqual([session.state, session.cash_register_balance_end_real], ["closed", 60]);
});

test("a table of a restaurant is served and paid, and the scenario does so again", async (hands) => {
  const restaurant = await newRestaurant();
  await hands.ok("recording", { clear: true });
  await enterRegister(hands, restaurant);
  await hands.ok("fill_form", {
    values: { table_id: "7", lines: [{ qty: 2, product_id: pad.name }], payment_ids: [{ payment_method_id: "Coins" }] },
  });
  await hands.ok("click_button", { name: "Validate" });
  const { file, steps } = await exportedScenario(hands, "table");
  // The session is open by now, so the last button that opened it is not there again.
  await Deno.writeTextFile(
    file,
    stringify({ version: 1, steps: steps.toSpliced(steps.findIndex((step) => step.fill_form) - 1, 1) }),
  );
  const { error } = await hands.fails("unsupported", "export_tour", { name: "table" });
  assertHas(error.steps, "Point of Sale");
  await hands.ok("export_tour", { name: "table", format: "report" });
  await hands.ok("open_url", { path: "/web" });
  using folder = project({});
  await folder.run(0, [file]);
  const paid = (await ordersOf(restaurant)).filter(({ state }) => state === "paid");
  const sale = [restaurant.table, [[pad.variants[0], 2, 0]], [["Coins", 25]]];
  assert.deepEqual(paid.map(({ table_id, lines, payments }) => [table_id[0], lines, payments]), [sale, sale]);
});

Deno.test("under --read-only no order is left in the browser to be sent later", async () => {
  const till = await newRegister();
  const profile = await Deno.makeTempDir();
  const start = (...args) => Hands.start(proxy.options({}, ["--user-data-dir", profile, ...args]));
  proxy.seen = [];
  {
    await using hands = await start();
    await enterRegister(hands, till);
  }
  {
    // Loading the page writes, so all that it asked for has to be allowed.
    const loads = proxy.seen.flatMap((it) =>
      it.model && !isSync(it) ? `${it.model}.${it.method}` : it.path.match(/^\/pos\/.*/) ?? []
    );
    await using hands = await start("--read-only", ...[...new Set(loads)].flatMap((name) => ["--allow-read", name]));
    await enterRegister(hands, till);
    await sell(hands, pad);
    await hands.fails("forbidden", "click_button", { name: "Validate" });
  }
  await using hands = await start();
  await enterRegister(hands, till);
  await sell(hands, lamp);
  const { location } = await hands.ok("click_button", { name: "Validate" });
  assert.equal(location.unsent_orders, undefined);
  assert.deepEqual((await ordersOf(till)).map(({ lines }) => lines), [[[lamp.variants[0], 1, 0]]]);
  await hands.ok("disconnect");
  await Deno.remove(profile, { recursive: true });
});
