import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { asUser, create, newUser, ODOO, ref, rows, rpc, unique } from "../support/odoo.ts";
import { newQuotation } from "../support/tasks.ts";

const test = sharing();
const causes = async (hands, name, more) => (await hands.ok("explain", { name, ...more })).causes;

test("a field that a condition hides, with the values that make it true", async (hands) => {
  const id = await create("res.partner", { name: unique("Firm"), is_company: true });
  await hands.ok("open_record", { model: "res.partner", res_id: id });
  const [{ effect, cause, condition, values }] = await causes(hands, "Job Position");
  assert.deepEqual([effect, cause, values], ["hidden", "condition", { is_company: true }]);
  assert.match(condition, /is_company/);
  await hands.ok("fill_form", { values: F.asPerson });
  assert.deepEqual(await causes(hands, "function"), []);
  assertHas((await hands.fails("not_found", "explain", { name: "Job Positon" })).error.candidates, "function");
});

test("a field and a cell that are read-only by state", async (hands) => {
  const id = await newQuotation();
  await rpc("sale.order", F.confirm, [[id]]);
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  const locked = async (...call) => (await causes(hands, ...call)).find(({ effect }) => effect === "readonly");
  assert.equal((await locked("Customer")).values.state, F.confirmed);
  const { values } = await locked(F.lineProduct, { line: 0, list_field: "order_line" });
  assertHas(Object.keys(values), F.lineLock);
  if (F.lineLock === "product_updatable") assert.equal(values.product_updatable, false);
  assert.equal((await causes(hands, F.confirm))[0].values.state, F.confirmed);
});

test("a button and a menu behind a group", async (hands) => {
  await hands.ok("open_record", { model: "sale.order", res_id: await newQuotation() });
  const [button] = await causes(hands, F.behindGroup[0]);
  assert.deepEqual([button.effect, button.cause], ["hidden", "group"]);
  assertHas(button.groups, F.behindGroup[1]);
  assertHas((await causes(hands, F.hiddenMenu[0]))[0].groups, F.hiddenMenu[1]);
  assertHas((await causes(hands, "base.menu_action_ui_view"))[0].groups, "Developer mode");
  assert.deepEqual(await causes(hands, F.quotations), []);
});

const salesperson = sharing(async () => {
  const groups = [[6, 0, [await ref("base.group_user"), await ref(F.salesGroup)]]];
  return { env: { ...asUser(await newUser({ [F.userGroups]: groups })).env, ODOO_MCP_ALLOW_JS: "1" } };
});

salesperson("a record that a rule denies, and a model without a right", async (hands) => {
  const [admin] = await rows("res.users", [["login", "=", ODOO.login]], "id");
  const id = await newQuotation({ user_id: admin.id });
  const which = F.namesRules ? { rules: ["Personal Orders"] } : { message: "Odoo does not tell this user which rule." };
  assert.deepEqual(await causes(hands, `sale.order,${id}`), [
    { effect: "denied", cause: "record_rule", model: "sale.order", operation: "read", ...which },
  ]);
  const [right, ...others] = await causes(hands, "sale.order");
  assert.deepEqual([right.cause, right.operation, others], ["access_right", "unlink", []]);
  if (F.namesRules) assertHas(right.groups, "Administrator");
  await hands.ok("open_url", { path: "/web" });
  assertHas((await causes(hands, "Sales > Configuration"))[0].groups, /Administrator|Manager/);
  assert.equal((await hands.ok("evaluate_js", { expression: "globalThis.odoo?.debug || ''" })).result, "");
});

salesperson("what the user may not read is said to be unknown", async (hands) => {
  await hands.ok("open_record", { model: "crm.lead" });
  if (F.dropsFieldsOfGroups) {
    const { error } = await hands.fails("not_found", "explain", { name: "recurring_revenue" });
    return assert.match(error.message, /A group may hide it.*administrator/);
  }
  const unknown = (await causes(hands, "recurring_revenue")).at(-1);
  if (F.keepsGroupsInViews) return assert.equal(unknown.cause, "group");
  assert.deepEqual([unknown.cause, /administrator/.test(unknown.message)], ["unknown", true]);
}, { ignore: !F.hasRecurringRevenue });
