// Odoo builds its stylesheets anew for a language that is written from right to left.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { sharing } from "../support/hands.ts";
import { asUser, newUser, read, ref, rpc, temporary } from "../support/odoo.ts";
import { newQuotation } from "../support/tasks.ts";

const test = sharing(async () => {
  await rpc("res.lang", "write", [[await ref("base.lang_ar")], { active: true }]);
  return asUser(await newUser({ lang: "ar_001", tz: "UTC" }));
});

test("an afternoon is stored, though the time format on 16 has no AM or PM", async (hands) => {
  const res_id = await newQuotation();
  await hands.ok("open_record", { model: "sale.order", res_id });
  for (const time of ["15:45:00", "00:30:00", "12:30:00"]) {
    await hands.ok("fill_form", { values: { commitment_date: `2031-03-04T${time}` }, save: true });
    assert.equal((await read("sale.order", res_id, "commitment_date")).commitment_date, `2031-03-04 ${time}`);
  }
});

test("a date in a row of a list view waits for the save", async (hands) => {
  const model = "res.currency.rate";
  await using rate = await temporary(model, { name: "2099-01-01", currency_id: await ref("base.CHF"), rate: 1 });
  const stored = async () => (await read(model, rate.id, "name")).name;
  const arch = `<${F.listTag} editable="bottom" default_order="name desc"><field name="name"/></${F.listTag}>`;
  await using _ = await temporary("ir.ui.view", { name: "Test", model, priority: 1, arch });
  await hands.ok("open_record", { model, view_type: "list" });
  await hands.ok("set_field", { name: "name", value: "2098-02-28", line: 0 });
  assert.equal(await stored(), "2099-01-01");
  await hands.ok("save");
  assert.equal(await stored(), "2098-02-28");
});
