// What the database has to hold after each task, and what the results have to have said.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { eventually } from "../support/hands.ts";
import { count, ODOO, rows, rpc } from "../support/odoo.ts";
import { assertSold } from "../support/tasks.ts";

const COST = 1299;
const named = [["name", "=", F.product.name]];
await rpc("product.product", "write", [await rpc("product.product", "search", [named]), { standard_price: COST }]);
// The others let Odoo pass a typed customer on to an outside service. This keeps that request at Odoo's own address.
await rpc("ir.config_parameter", "set_param", ["iap.partner_autocomplete.endpoint", `${ODOO.url}/web/static`]);

/** The checks of one round, in order. `said` is left out for the floor, which reads nothing. */
export async function outcomes() {
  const orders = await rpc("sale.order", "search", [[]]);
  const [partners, mails] = [await count("res.partner"), await count("mail.mail")];
  const made = [["id", "not in", orders]];
  const tells = (said, pattern) => said && assert.match(said, pattern);
  return {
    async A(said) {
      const [order, ...more] = await rows("sale.order", made, "name", "state");
      assert.deepEqual([more, await count("res.partner")], [[], partners]);
      await assertSold({ location: { ...order, res_id: order.id } });
      tells(said, new RegExp(order.name));
    },
    async B(said) {
      await eventually("the order is deleted", async () => !await count("sale.order", made));
      assert.ok(await count("mail.mail") <= mails);
      tells(said, F.deleteRefusal);
    },
    async C(said) {
      const [{ list_price, qty_available }] = await rows("product.template", named, "list_price", "qty_available");
      for (const number of [list_price, COST, qty_available]) {
        tells(said?.replaceAll(/(\d),(\d{3}\.)/g, "$1$2"), new RegExp(`\\b${number}\\b`));
      }
    },
  };
}
