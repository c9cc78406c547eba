// Automations that alter what is saved, as a customer's database has them.
import { F } from "./fixture.ts";
import { create, installModules, ref, rows, rpc, unique, VERSION } from "./odoo.ts";

const [MODULE, rules] = VERSION < 11
  ? ["base_action_rule", "base.action.rule"]
  : ["base_automation", "base.automation"];
const record = VERSION < 11 ? "object" : "record";

/** Odoo 15 runs an action that names no group only for those who may already write its records. */
const forEveryUser = async () => VERSION === 15 && { groups_id: [[4, await ref("base.group_user")]] };

/** Odoo 15 holds a new line to its rules when an automation runs, which is before the line has its company. */
const enforceCompanyOfLines = async (model, active) =>
  VERSION === 15 && model === "sale.order.line" &&
  await rpc("ir.rule", "write", [[await ref("sale.sale_order_line_comp_rule")], { active }]);

/**
 * Whenever a record of `model` is saved with `from` in `field`, Odoo stores `to`. Both may be ids. An
 * object in `to` has the values of several fields.
 */
export async function automation(model, field, from, to) {
  await installModules(MODULE);
  const [{ id: model_id }] = await rows("ir.model", [["model", "=", model]], "id");
  const [name, python] = [unique("Alter"), (value) => value === false ? "False" : JSON.stringify(value)];
  const key = python(field);
  const value = `${record}[${key}]${field.endsWith("_id") ? ".id" : ""}`;
  const values = Object(to) === to ? python(to) : `{${key}: ${python(to)}}`;
  const code = `if ${value} == ${python(from)}:\n  ${record}.write(${values})`;
  const action = { name, model_id, state: "code", code, ...await forEveryUser() };
  const id = await create(
    rules,
    VERSION < 11 ? { name, model_id, kind: "on_create_or_write", server_action_ids: [[0, 0, action]] } : {
      name,
      model_id,
      trigger: "on_create_or_write",
      ...VERSION < 17 ? action : { action_server_ids: [[0, 0, action]] },
    },
  );
  await enforceCompanyOfLines(model, false);
  return { [Symbol.asyncDispose]: () => rpc(rules, "unlink", [[id]]).then(() => enforceCompanyOfLines(model, true)) };
}

/** Entering `value` into that field of a form raises an error. A form that was loaded before does not know of it. */
export async function refusingOnchange(model, field, value) {
  await installModules(MODULE);
  const [{ id, model_id: [model_id] }] = await rows(
    "ir.model.fields",
    [["model", "=", model], ["name", "=", field]],
    "model_id",
  );
  const code = `if ${record}[${JSON.stringify(field)}] == ${JSON.stringify(value)}:\n  raise ${F.userError}(${
    JSON.stringify(`Not ${value}`)
  })`;
  const action = { name: unique("Refuse"), model_id, state: "code", code };
  const rule = await create(rules, {
    name: action.name,
    model_id,
    [VERSION < 11 ? "kind" : "trigger"]: "on_change",
    ...VERSION < 14 ? { on_change_fields: field } : { on_change_field_ids: [[6, 0, [id]]] },
    ...VERSION < 11
      ? { server_action_ids: [[0, 0, action]] }
      : VERSION < 17
      ? action
      : { action_server_ids: [[0, 0, action]] },
  });
  return { [Symbol.asyncDispose]: () => rpc(rules, "unlink", [[rule]]) };
}
