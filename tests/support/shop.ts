// A shop that takes the demo provider's payments.
import { create, read, ref, rows, rpc, unique } from "./odoo.ts";

export async function enableDemoProvider() {
  const [{ id, journal_id }] = await rows(
    "payment.provider",
    [["code", "=", "demo"], ["company_id", "=", 1]],
    "journal_id",
  );
  const [bank] = await rows("account.journal", [["type", "=", "bank"], ["company_id", "=", 1]], "id");
  await rpc("payment.provider", "write", [[id], {
    state: "test",
    is_published: true,
    ...!journal_id && { journal_id: bank.id },
  }]);
}

/** A published product in the sizes S and L. L costs 5 more. */
export async function newSizedProduct(list_price, values = {}) {
  const [name, size] = [unique("Shirt"), unique("Size")];
  const attribute_id = await create("product.attribute", {
    name: size,
    value_ids: [[0, 0, { name: "S" }], [0, 0, { name: "L" }]],
  });
  const sizes = (await rows("product.attribute.value", [["attribute_id", "=", attribute_id]], "id")).map(({ id }) =>
    id
  );
  const id = await create("product.template", {
    name,
    list_price,
    taxes_id: [],
    attribute_line_ids: [[0, 0, { attribute_id, value_ids: [[6, 0, sizes]] }]],
    ...values,
  });
  const [, large] = await rows("product.template.attribute.value", [["product_tmpl_id", "=", id]], "id");
  await rpc("product.template.attribute.value", "write", [[large.id], { price_extra: 5 }]);
  return { id, name, size, variants: (await read("product.template", id, "product_variant_ids")).product_variant_ids };
}

export const GUEST = {
  email: "guest@example.com",
  phone: "+32 470 12 34 56",
  street: "Rue Neuve 1",
  city: "Ghent",
  zip: "9000",
  country_id: "Belgium",
};

/** The confirmed orders of the customers of that name, with their lines and the states of their payments. */
export async function ordersOfGuest(name) {
  const orders = await rows("sale.order", [["partner_id.name", "=", name], ["state", "=", "sale"]], "name");
  return await Promise.all(orders.map(async ({ id, name }) => ({
    name,
    lines:
      (await rows("sale.order.line", [["order_id", "=", id], ["price_unit", ">", 0]], "product_id", "product_uom_qty"))
        .map(({ product_id, product_uom_qty }) => [product_id[0], product_uom_qty]),
    payments: (await rows("payment.transaction", [["sale_order_ids", "=", id]], "state")).map(({ state }) => state),
  })));
}

export async function newCustomer(groupsField) {
  const user = { login: unique("portal").replace(" ", "_"), password: `pw-${crypto.randomUUID()}` };
  const groups = { [groupsField]: [[6, 0, [await ref("base.group_portal")]]] };
  const id = await create("res.users", { ...user, ...groups, name: unique("Buyer"), email: "buyer@example.com" });
  return { user, partner: (await read("res.users", id, "partner_id")).partner_id[0] };
}
