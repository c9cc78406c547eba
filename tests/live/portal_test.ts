import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, Hands } from "../support/hands.ts";
import { create, read, ref, rpc, unique, VERSION } from "../support/odoo.ts";
import { newQuotation } from "../support/tasks.ts";

const options = { ignore: !F.portal };

Deno.test("a portal user finds an order, opens it, and changes their address", options, async () => {
  const user = { login: unique("portal").replace(" ", "_"), password: crypto.randomUUID() };
  const groups = { [F.userGroups]: [[6, 0, [await ref("base.group_portal")]]] };
  const id = await create("res.users", { ...user, ...groups, name: unique("Buyer"), email: "buyer@example.com" });
  const [partner] = (await read("res.users", id, "partner_id")).partner_id;
  const { locksCountry } = F.portal;
  if (locksCountry) await rpc("res.partner", "write", [[partner], { country_id: await ref("base.be") }]);
  const order = await newQuotation({ partner_id: partner });
  await rpc("sale.order", F.confirm, [[order]]);
  await rpc("sale.order", "message_subscribe", [[order], [partner]]);
  const { name } = await read("sale.order", order, "name");

  await using hands = await Hands.start({ env: { ODOO_LOGIN: user.login, ODOO_PASSWORD: user.password } });
  assert.equal((await hands.ok("connect")).location.profile, "plain");
  assertHas((await hands.ok("open_url", { path: "/my/orders" })).screen.rows, name);
  assert.match(
    (await hands.ok("click_row", { index_or_text: name })).location.url,
    new RegExp(`/my/orders/${order}\\b`),
  );
  assertHas((await hands.ok("get_elements"))[F.portal.hasLinesAsText ? "text" : "rows"], F.simpleProduct.name);
  assert.match((await hands.fails("unsupported", "open_menu", { path: F.quotations })).error.message, /open_url/);

  await hands.ok("open_url", { path: "/my/account" });
  const address = { street: "Rue Neuve 1", city: "Liège", phone: "+32 4 000 00 00" };
  const country = locksCountry ? {} : { country_id: "Belgium" };
  await hands.ok("fill_form", { values: { ...country, ...address, [F.portal.zip]: "4000" } });
  await hands.ok("click_button", { name: F.portal.save });
  const stored = await read("res.partner", partner, "street", "city", "zip", "country_id");
  assert.deepEqual([stored.street, stored.city, stored.zip, stored.country_id[1]], [
    address.street,
    "Liège",
    "4000",
    "Belgium",
  ]);
});

Deno.test("an internal user goes from the client to the portal and back", options, async () => {
  await using hands = await Hands.start();
  await hands.ok("open_record", { model: "sale.order", res_id: await newQuotation() });
  if (F.preview) {
    assert.equal((await hands.ok("click_button", { name: F.preview })).location.profile, "plain");
    assert.equal((await hands.ok("click_button", { name: "Back to edit mode" })).location.profile, `odoo${VERSION}`);
  }
  assert.equal((await hands.ok("open_url", { path: "/my" })).location.profile, "plain");
  assert.equal((await hands.ok("open_menu", { path: F.quotations })).location.profile, `odoo${VERSION}`);
});
