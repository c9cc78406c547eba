// What only the general reader sees, in the further apps.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { create, read, ref, rows, rpc, unique } from "../support/odoo.ts";
import { exportedScenario, project } from "../support/scenarios.ts";

const test = sharing();

test("the dashboard of the Point of Sale has a row for each shop", async (hands) => {
  await hands.ok("open_menu", { path: "Point of Sale > Dashboard" });
  const shown = (await hands.ok("get_elements", { include: ["rows"] })).rows.map(([, id]) => id);
  assert.deepEqual(shown.sort(), (await rows("pos.config", [], "id")).map(({ id }) => id).sort());
});

test("Attach Receipt asks for a file, and takes it, also in a replay", async (hands) => {
  const name = unique("Taxi");
  const res_id = await create("hr.expense", { name, product_id: await ref("hr_expense.product_product_no_cost") });
  const attached = () => rows("ir.attachment", [["res_model", "=", "hr.expense"], ["res_id", "=", res_id]], "name");
  using folder = project({});
  for (const cwd of [hands.folder, folder.cwd]) Deno.writeTextFileSync(`${cwd}/receipt.txt`, "12 euros");
  await hands.ok("recording", { clear: true });
  await hands.ok("open_record", { model: "hr.expense", res_id });
  await hands.fails("bad_argument", "click_button", { name: "Attach Receipt" });
  await hands.ok("click_button", { name: "Attach Receipt", file: "receipt.txt" });
  assert.deepEqual((await attached()).map(({ name }) => name), ["receipt.txt"]);
  await folder.run(0, [(await exportedScenario(hands, "receipt")).file]);
  assert.equal((await attached()).length, 2);
});

test("a product's page gives its price, and its colour goes by its words", async (hands) => {
  const attribute_id = await create("product.attribute", { name: "Color", display_type: "color" });
  const value_ids = [];
  for (const name of ["White", "Black"]) {
    value_ids.push([4, await create("product.attribute.value", { name, attribute_id, html_color: name })]);
  }
  const id = await create("product.template", {
    name: unique("Stool"),
    list_price: 73,
    is_published: true,
    attribute_line_ids: [[0, 0, { attribute_id, value_ids }]],
  });
  const [{ id: black }] = await rows(
    "product.template.attribute.value",
    [["product_tmpl_id", "=", id], ["name", "=", "Black"]],
    "id",
  );
  await rpc("product.template.attribute.value", "write", [[black], { price_extra: 100 }]);
  const { screen } = await hands.ok("open_url", {
    path: (await read("product.template", id, "website_url")).website_url,
  });
  const priceIn = (lines) => Number(lines.join(" ").match(/\d+\.\d\d/));
  assert.equal(screen.fields.Color, "White");
  assert.ok(!screen.buttons.includes("Contact us") && priceIn(screen.text) > 0, JSON.stringify(screen));
  const { changes } = await hands.ok("set_field", { name: "Color", value: "Black" });
  assertHas(changes, "Color: White → Black");
  // A pricelist may take the same share off both.
  assert.equal((priceIn(changes) / priceIn(screen.text)).toFixed(2), (173 / 73).toFixed(2));
});

test("the leave balance is read in its order", async (hands) => {
  const { screen } = await hands.ok("open_menu", { path: "Time Off > Dashboard" });
  assert.match(screen.text.join(" "), /Paid Time Off [\d.]+ days available/i);
});

test("a dashboard gives the figures that it paints, and a cell leads to its record", async (hands) => {
  await hands.ok("open_menu", { path: "Dashboards > Dashboards" });
  const { text } = await hands.ok("get_elements", { include: ["text"] });
  assert.match(text.join("\n"), /^Quotations\n\d+$/m);
  const [name] = text.join().match(/\d+,\d{3}\.\d\d/);
  const { buttons } = await hands.ok("get_elements", { include: ["buttons"] });
  const { label, nth } = buttons.find(({ label }) => label.includes(name));
  const { model, res_id } = (await hands.ok("click_button", { name: label, nth })).location;
  assert.equal((await read(model, res_id, "amount_untaxed")).amount_untaxed, Number(name.replaceAll(",", "")));
});

test("a view with no reader gives the records that it draws", async (hands) => {
  const [boss, report] = [unique("Boss"), unique("Report")];
  const parent_id = await create("hr.employee", { name: boss });
  const id = await create("hr.employee", { name: report, parent_id });
  await hands.ok("open_menu", { path: "hr.menu_hr_employee_payroll" });
  await hands.ok("list_view", { view: "hierarchy" });
  const shown = await hands.ok("search", { text: boss });
  assert.deepEqual(shown.screen.rows.map(([, id]) => id).sort(), [parent_id, id].sort());
  assert.equal((await hands.ok("click_row", { index_or_text: report })).location.res_id, id);
}, { ignore: !F.hasHierarchy });
