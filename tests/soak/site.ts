// What the soak adds to the database for one run: two models with light views, as Studio would make them, automations
// that alter what is saved, and users in several languages and time zones. Disposing of it takes all that out again.
import { automation } from "../support/automations.ts";
import { F } from "../support/fixture.ts";
import { create, installModules, logIn, newUser, ref, rpc } from "../support/odoo.ts";

export const [SHEET, LINE, STAGE] = ["x_soak_sheet", "x_soak_line", "x_soak_stage"];
/** What the automations look for, and what they put in its place. */
export const ALTERED = { number: [777, 10], text: ["Urgent", "Routine"], stage: ["Review", "Parked"] };
export const STAGES = ["Fresh", "Begun", ...ALTERED.stage];
/** The time that the Stamp button writes, as Confirm writes an order's date. */
export const STAMP = "2030-02-03 04:05:00";

/** Lord Howe moves its clocks by half an hour, and Beirut at midnight. */
const USERS = [
  { lang: "fr_FR", tz: "Europe/Brussels" },
  { lang: "ar_001", tz: "Asia/Beirut" },
  { lang: "en_US", tz: "America/New_York" },
  { lang: "en_US", tz: "Australia/Lord_Howe" },
];

const COMMON = {
  x_text: { ttype: "char" },
  x_currency_id: { ttype: "many2one", relation: "res.currency" },
  x_amount: { ttype: "monetary" },
  x_count: { ttype: "integer" },
  x_moment: { ttype: "datetime" },
  x_day: { ttype: "date" },
  x_active: { ttype: "boolean" },
};
const toSheet = { ttype: "many2one", relation: SHEET, on_delete: "cascade" };
const FIELDS = [
  [LINE, { ...COMMON, x_sheet_id: toSheet, x_popup_sheet_id: toSheet }],
  [SHEET, {
    ...COMMON,
    x_body: { ttype: "html" },
    x_approvals: { ttype: "integer" },
    x_stage_id: { ttype: "many2one", relation: STAGE, group_expand: true },
    x_line_ids: { ttype: "one2many", relation: LINE, relation_field: "x_sheet_id" },
    x_popup_line_ids: { ttype: "one2many", relation: LINE, relation_field: "x_popup_sheet_id" },
  }],
];

const search = (model, domain) => rpc(model, "search", [domain], { context: { active_test: false } });

async function removeModels() {
  const models = [SHEET, LINE, STAGE];
  const owners = { "base.automation": "model_id.model", "ir.ui.view": "model", "ir.model": "model" };
  for (const [model, owner] of Object.entries(owners)) {
    const ids = await search(model, [[owner, "in", models]]);
    if (ids.length) await rpc(model, "unlink", [ids], { context: { _force_unlink: true } });
  }
}

/** @returns the id of each model by its name. */
async function addModels() {
  const models = [SHEET, LINE, STAGE];
  const made = await rpc("ir.model", "create", [models.map((model) => ({ model, name: model, state: "manual" }))]);
  const ids = Object.fromEntries(models.map((model, index) => [model, made[index]]));
  // A one2many needs its inverse to be there, and an amount its currency.
  const all = FIELDS.flatMap(([model, fields]) =>
    Object.entries(fields).map(([name, field]) => ({ model_id: ids[model], name, field_description: name, ...field }))
  );
  for (const batch of Map.groupBy(all, ({ ttype }) => /one2many|monetary/.test(ttype)).values()) {
    await rpc("ir.model.fields", "create", [batch]);
  }
  const rights = { perm_read: true, perm_write: true, perm_create: true, perm_unlink: true };
  const group_id = await ref("base.group_user");
  await rpc("ir.model.access", "create", [made.map((model_id) => ({ name: "Soak", model_id, group_id, ...rights }))]);
  const defaults = { x_currency_id: await ref("base.USD"), x_active: true, x_amount: 1 };
  for (const model of [SHEET, LINE]) {
    for (const entry of Object.entries(defaults)) await rpc("ir.default", "set", [model, ...entry]);
  }
  return ids;
}

async function addViews(model_id) {
  const button = async (name, more = "") => {
    const code = `record.write({"x_approvals": record.x_approvals + 1${more}})`;
    const id = await create("ir.actions.server", { name, model_id, state: "code", code });
    return `<button type="action" name="${id}" string="${name}"/>`;
  };
  const fields = ["name", "text", "amount", "count", "moment", "day", "currency_id"]
    .map((name) => `<field name="x_${name}"/>`).join("");
  const list = (attributes) => `<${F.listTag} ${attributes}>${fields}</${F.listTag}>`;
  const form = `<form><group>${fields}</group></form>`;
  const view = (model, arch, priority = 1) => create("ir.ui.view", { name: "Soak", model, arch, priority });
  const card = { module: "soak", name: "card", model: "ir.ui.view", res_id: await view(SHEET, form, 99) };
  await create("ir.model.data", card);
  await view(
    SHEET,
    `<form>
      <header>${await button("Approve")}${await button("Stamp", `, "x_moment": "${STAMP}"`)}</header>
      <sheet><group>${fields}<field name="x_approvals" readonly="1"/></group><notebook>
        <page string="Lines"><field name="x_line_ids">${list('editable="bottom"')}</field></page>
        <page string="Popups"><field name="x_popup_line_ids">${list("")}${form}</field></page>
        <page string="Body"><field name="x_body"/></page>
      </notebook></sheet>
    </form>`,
  );
  await view(SHEET, list('multi_edit="1"'));
  await view(LINE, list('editable="bottom"'));
  await view(
    SHEET,
    `<kanban default_group_by="x_stage_id" on_create="quick_create" quick_create_view="soak.card">
      <templates><t t-name="${F.cardTemplate}"><div><field name="x_name"/></div></t></templates>
    </kanban>`,
  );
}

/** Formats and the web client's own words need no more than an active language. Loading its terms takes long. */
async function activate(stack, code) {
  const ids = await search("res.lang", [["code", "=", code], ["active", "=", false]]);
  if (!ids.length) return;
  await rpc("res.lang", "write", [ids, { active: true }]);
  stack.defer(async () => {
    await rpc("res.partner", "write", [await search("res.partner", [["lang", "=", code]]), { lang: "en_US" }]);
    await rpc("res.lang", "write", [ids, { active: false }]);
  });
}

/** A user who has written records cannot be deleted, and is archived. */
async function addUser(stack, values) {
  const user = await newUser(values);
  stack.defer(() => rpc("res.users", "write", [[user.id], { active: false }]));
  return user;
}

export async function openSite() {
  await using stack = new AsyncDisposableStack();
  await installModules("base_automation");
  // A run that was killed has left its models.
  await removeModels();
  stack.defer(removeModels);
  await addViews((await addModels())[SHEET]);
  const stages = {};
  for (const x_name of STAGES) stages[x_name] = await create(STAGE, { x_name });

  for (const model of [SHEET, LINE]) {
    stack.use(await automation(model, "x_amount", ...ALTERED.number));
    stack.use(await automation(model, "x_text", ...ALTERED.text));
  }
  stack.use(await automation(SHEET, "x_stage_id", ...ALTERED.stage.map((name) => stages[name])));
  stack.use(await automation("sale.order.line", "product_uom_qty", ...ALTERED.number));

  const users = [];
  for (const { lang, tz } of USERS) {
    await activate(stack, lang);
    users.push({ lang, tz, login: await addUser(stack, { lang, tz }) });
  }
  const colleague = await logIn(await addUser(stack));
  return Object.assign(stack.move(), { stages, users, colleague });
}
