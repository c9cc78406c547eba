import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { count, create, ODOO, read, rows, rpc, unique } from "../support/odoo.ts";
import { exportedScenario, project } from "../support/scenarios.ts";
import { enableDemoProvider, GUEST, newCustomer, newSizedProduct, ordersOfGuest } from "../support/shop.ts";
import { newQuotation } from "../support/tasks.ts";

await enableDemoProvider();
const test = sharing();
const shirt = await newSizedProduct(20, { is_published: true });

async function fillCart(hands) {
  await hands.ok("connect", { anonymous: true, url: `${ODOO.url}/shop?search=${encodeURIComponent(shirt.name)}` });
  await hands.ok("click_button", { name: shirt.name });
  const { changes } = await hands.ok("fill_form", { values: { [shirt.size]: "L", add_qty: 2 } });
  await hands.ok("click_button", { name: "Add to cart" });
  await hands.ok("open_url", { path: "/shop/checkout" });
  return changes;
}

test("a visitor buys a variant as a guest in twelve calls, and the scenario does so again", async (hands) => {
  const name = unique("Guest");
  const spent = hands.meter();
  assertHas(await fillCart(hands), "25.00");
  await hands.ok("fill_form", { values: { name, ...GUEST } });
  for (const name of F.shop.toPayment) await hands.ok("click_button", { name });
  const { screen } = await hands.ok("click_button", { name: "Pay now" });
  assert.ok(spent.calls <= 12, `${spent.calls} calls`);
  const [order] = await ordersOfGuest(name);
  assert.deepEqual([order.lines, order.payments], [[[shirt.variants[1], 2]], ["done"]]);
  assertHas(screen.text, order.name);
  await hands.fails("login_failed", "orm_call", { model: "sale.order", method: "search", args: [[]] });

  await hands.ok("connect", { login: ODOO.login });
  await hands.ok("open_record", { model: "sale.order", name: order.name });
  await hands.ok("expect", { checks: { state: "sale" } });
  const { file, text } = await exportedScenario(hands, "shop");
  assert.doesNotMatch(text.replace(/#.*/g, ""), new RegExp(order.name));
  await hands.ok("export_tour", { name: "shop", format: "report" });
  using folder = project({});
  await folder.run(0, [file]);
  assert.deepEqual((await ordersOfGuest(name)).map(({ payments }) => payments), [["done"], ["done"]]);
});

test("an address that Odoo refuses and a payment that fails are not ok", async (hands) => {
  const name = unique("Guest");
  await fillCart(hands);
  await hands.ok("fill_form", { values: { name, ...GUEST, email: "no@address" } });
  const refused = await hands.call("click_button", { name: F.shop.toPayment[0] });
  assert.match(refused.error?.message ?? refused.text_, /email/i);
  assert.equal(refused.ok, false);
  await hands.ok("set_field", { name: "email", value: GUEST.email });
  for (const name of F.shop.toPayment) await hands.ok("click_button", { name });
  await hands.ok("set_field", { name: "simulated_payment_state", value: "error" });
  assert.equal((await hands.call("click_button", { name: "Pay now" })).ok, false);
  assert.deepEqual(await ordersOfGuest(name), []);
});

test("a customer signs a quotation, pays an invoice and writes in its chatter", async (hands) => {
  const { user, partner } = await newCustomer(F.userGroups);
  async function newDocuments() {
    const order = await newQuotation({ partner_id: partner, require_signature: true, require_payment: false });
    await rpc("sale.order", "action_quotation_sent", [[order]]);
    const invoice_line_ids = [[0, 0, { name: "Advice", price_unit: 70, tax_ids: [] }]];
    const invoice = await create("account.move", { move_type: "out_invoice", partner_id: partner, invoice_line_ids });
    await rpc("account.move", "action_post", [[invoice]]);
    await rpc("account.move", "message_subscribe", [[invoice], [partner]]);
    return { order, invoice, number: (await read("account.move", invoice, "name")).name };
  }
  async function assertDone({ order, invoice }) {
    const { state, signed_by } = await read("sale.order", order, "state", "signed_by");
    assert.deepEqual([state, signed_by], ["sale", "B. Uyer"]);
    assert.deepEqual(
      (await rows("payment.transaction", [["invoice_ids", "=", invoice]], "state", "amount")).map((
        it,
      ) => [it.state, it.amount]),
      [["done", 70]],
    );
    const mine = [["model", "=", "account.move"], ["res_id", "=", invoice], ["author_id", "=", partner]];
    assert.equal(await count("mail.message", [...mine, ["body", "like", "Paid &lt;today&gt;"]]), 1);
  }
  const first = await newDocuments();
  await hands.ok("recording", { clear: true });
  await hands.ok("connect", user);
  await hands.ok("open_url", { path: `/my/orders/${first.order}` });
  await hands.ok("click_button", { name: "Accept & Sign" });
  await hands.ok("set_field", { name: "signer", value: "B. Uyer" });
  await hands.ok("click_button", { name: "Accept & Sign" });
  await hands.ok("open_url", { path: "/my/invoices" });
  await hands.ok("click_row", { index_or_text: first.number });
  await hands.ok("click_button", { name: "Pay Now" });
  await hands.ok("click_button", { name: "Pay" });
  await hands.ok("chatter", { action: "message", text: "Paid <today>" });
  assert.equal((await hands.ok("chatter", { action: "read" })).messages[0].text, "Paid <today>");
  await assertDone(first);

  const { file, text } = await exportedScenario(hands, "portal");
  const second = await newDocuments();
  const paths = text.replace(/(orders\/)\d+/g, `$1${second.order}`).replaceAll(first.number, second.number);
  await Deno.writeTextFile(file, paths);
  using folder = project({});
  await folder.run(0, [file, "--var", `password=${user.password}`]);
  await assertDone(second);
});
