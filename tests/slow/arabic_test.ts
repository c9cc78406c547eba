// Odoo builds its stylesheets anew for a language that is written from right to left.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { Hands } from "../support/hands.ts";
import { asUser, newUser, read, ref, rpc } from "../support/odoo.ts";
import { newQuotation } from "../support/tasks.ts";

Deno.test(
  "an afternoon is stored in Arabic, whose time format on 16 has no AM or PM",
  { ignore: !F.isComplete },
  async () => {
    await rpc("res.lang", "write", [[await ref("base.lang_ar")], { active: true }]);
    await using hands = await Hands.start(asUser(await newUser({ lang: "ar_001", tz: "UTC" })));
    const res_id = await newQuotation();
    await hands.ok("open_record", { model: "sale.order", res_id });
    for (const time of ["15:45:00", "00:30:00", "12:30:00"]) {
      await hands.ok("fill_form", { values: { commitment_date: `2031-03-04T${time}` }, save: true });
      assert.equal((await read("sale.order", res_id, "commitment_date")).commitment_date, `2031-03-04 ${time}`);
    }
  },
);
