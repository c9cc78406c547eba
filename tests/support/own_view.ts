// A card beside Odoo's own view of the same records, which is read from the web client's DOM.
import assert from "node:assert/strict";
import { DO_ACTION } from "./client.ts";
import { ODOO, rows, rpc } from "./odoo.ts";

const inOdoo = async (hands, work, ...args) =>
  (await hands.ok("evaluate_js", { expression: `(${work})(...${JSON.stringify(args)})` })).result;

export function openAction(hands, action, options = {}) {
  return inOdoo(hands, DO_ACTION, action, { clearBreadcrumbs: true, ...options });
}

/** The first records of the user's own company. */
export async function someIds(model, domain = [], limit = 1) {
  const [{ company_id: [company] }] = await rows("res.users", [["login", "=", ODOO.login]], "company_id");
  return await rpc(model, "search", [domain], { limit, context: { allowed_company_ids: [company] } });
}

const squeezed = (text) => text.replace(/\s+/g, "").toLowerCase();

/** The text and the labels of each field that is in sight on the form, outside its lines and its buttons. */
function fieldsInSight() {
  const textOf = (el) =>
    [
      el.querySelector(".o_arrow_button_current, [aria-checked=true]")?.innerText ?? el.innerText,
      ...[...el.querySelectorAll("input:not([type=radio], [type=checkbox]), textarea")].map(({ value }) => value),
    ].join(" ").slice(0, 150);
  const labelsOf = (name) =>
    [...document.querySelectorAll(".o_form_view label[for]")]
      .filter((label) => label.checkVisibility() && label.htmlFor.replace(/_\d+$/, "") === name)
      .map((label) => label.innerText.replace(/\?$/, "")).filter((text) => text.trim());
  return [...document.querySelectorAll(".o_form_view .o_field_widget[name]")]
    .filter((el) => el.checkVisibility() && !el.parentElement.closest(".o_field_widget, button, .alert"))
    .map((el) => [el.getAttribute("name"), textOf(el), labelsOf(el.getAttribute("name"))]);
}

async function readOwnForm(hands, model, id) {
  await openAction(hands, { type: "ir.actions.act_window", res_model: model, res_id: id, views: [[false, "form"]] });
  const seen = await inOdoo(hands, fieldsInSight);
  const tabs = await inOdoo(hands, () => document.querySelectorAll(".o_notebook_headers .nav-link").length);
  for (let tab = 1; tab < tabs; tab++) {
    await inOdoo(hands, (tab) => document.querySelectorAll(".o_notebook_headers .nav-link")[tab]?.click(), tab);
    seen.push(...await inOdoo(hands, fieldsInSight));
  }
  return Map.groupBy(seen, ([name]) => name);
}

/** The types whose whole text Odoo draws. The others have check boxes, icons or tags. */
const WRITTEN = ["integer", "float", "monetary", "date", "datetime", "many2one"];

/**
 * Each field of the card is on Odoo's form, under the same label, and reads the same. Each number, date and relation with a value that the
 * form writes is on the card. `unlike` names the fields whose widget has a way of its own.
 */
export async function assertLikeForm(chat, model, id, unlike = []) {
  const { card } = await chat.call("odoo_get_record_summary", { model, record_id: id });
  const facts = Map.groupBy(await chat.facts(), ([label]) => squeezed(label));
  const own = await readOwnForm(chat.hands, model, id);
  const faults = [];
  const checked = card.columns.filter(({ name }) => !unlike.includes(name));
  for (const { name, label, type, unit = "" } of checked) {
    const texts = own.get(name)?.map(([, text]) => squeezed(text));
    const labels = own.get(name)?.flatMap(([, , labels]) => labels);
    const ours = facts.get(squeezed(label)).map(([, text]) => squeezed(text).replace(squeezed(unit), ""));
    if (!texts) faults.push(`${name} is not on the form`);
    else if (labels.length && !labels.some((theirs) => squeezed(label).endsWith(squeezed(theirs)))) {
      faults.push(`${name} is labelled ${label}, and on the form ${labels}`);
    } else if (WRITTEN.includes(type) && !texts.some((text) => ours.some((one) => isAlike(one, text)))) {
      faults.push(`${name} is ${ours}, and on the form ${texts}`);
    }
  }
  const fields = await rpc(model, "fields_get", [[...own.keys()]]);
  const [stored] = await rpc(model, "read", [
    [id],
    Object.keys(fields).filter((name) => WRITTEN.includes(fields[name].type)),
  ]);
  const drawn = squeezed((await chat.texts("main"))[0]);
  for (const [name, value] of Object.entries(stored)) {
    const isOnCard = card.columns.some((column) => column.name === name) ||
      own.get(name)?.some(([, text]) => !text.trim() || drawn.includes(squeezed(text)));
    if (name !== "id" && value && !isOnCard && !unlike.includes(name)) faults.push(`${name} is not on the card`);
  }
  assert.ok(checked.length, `${model} has no field to compare`);
  assert.deepEqual(faults, [], `${model} ${id}`);
}

/** Around a value, Odoo's input may have its currency sign or a name's address, in any order, but no further digit. */
function isAlike(ours, theirs) {
  const number = ours.match(/^\D{0,3}?(-?[\d.,:]+)\D{0,3}$/)?.[1];
  if (!number) return theirs.includes(ours);
  return theirs.match(/-?\d[\d.,:]*/g)?.includes(number) &&
    [...ours.replace(number, "")].every((sign) => theirs.includes(sign));
}

function listInSight() {
  const heads = [...document.querySelectorAll(".o_list_table thead th[data-name]")];
  const rows = [...document.querySelectorAll(".o_data_row")];
  return heads.map((head) => {
    const cells = rows.map((row) => {
      const cell = row.querySelector(`td[name="${head.dataset.name}"]`);
      // A phone number may have a link for a text message beside it.
      return (cell?.innerText ?? "").replace(cell?.querySelector(".o_field_phone_sms")?.innerText ?? "", "");
    });
    // Odoo counts the days from today, and a card, which stays in the chat, gives the date.
    const countsDays = Boolean(document.querySelector(`.o_field_remaining_days[name="${head.dataset.name}"]`));
    return { name: head.dataset.name, label: head.innerText, cells, countsDays };
  });
}

/** The card has the columns of Odoo's list, under the same labels, and its cells read the same. */
export async function assertLikeList(chat, model, { context = {}, domain = [] } = {}) {
  const ids = await someIds(model, domain, 3);
  const request = { model, domain: [["id", "in", ids]], show_ui: true };
  const { card } = await chat.call("odoo_search_read", request);
  const [heads, ...lines] = await chat.rows();
  await openAction(chat.hands, {
    type: "ir.actions.act_window",
    res_model: model,
    views: [[false, "list"]],
    domain: request.domain,
    context,
  });
  const own = await inOdoo(chat.hands, listInSight);
  const faults = [];
  const columns = card.columns.filter(({ name }) => name !== card.description);
  for (
    const { name, label, cells, countsDays } of own.filter(({ name, label }) => label.trim() && name !== "activity_ids")
  ) {
    const index = columns.findIndex((column) => column.name === name);
    if (index < 0) {
      if (cells.some((text) => text.trim())) faults.push(`${name} is not on the card`);
      continue;
    }
    if (squeezed(heads[index]) !== squeezed(label)) faults.push(`${name} is headed ${heads[index]}, not ${label}`);
    if (countsDays || ![...WRITTEN, "char"].includes(columns[index].type)) continue;
    // The link needs words, so it has the record's name where the list has nothing.
    if (name === card.link && !cells.some((text) => text.trim())) continue;
    const [ours, theirs] = [lines.map((line) => line[index]), cells].map((texts) => texts.map(squeezed).sort());
    if (`${ours}` !== `${theirs}`) faults.push(`${name} is ${ours}, and in the list ${theirs}`);
  }
  for (const { name } of columns) {
    if (!own.some((column) => column.name === name)) {
      faults.push(`${name} is not in the list`);
    }
  }
  assert.deepEqual([faults, lines.length], [[], ids.length], model);
  assert.ok(ids.length, `${model} has no record to compare`);
}
