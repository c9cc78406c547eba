// The controls that are worked by another tool than click_button. Each counts only if the reading names it.
import { INPUT_ROLES, isRow, viewOfSwitch } from "./sight.ts";
import { isSameName, nameKey, plain } from "./words.ts";

/** A row's number within its view, or within its form's list. */
export function lineOf(node) {
  const row = node.closest(isRow);
  return row && (row.within("o_renderer", "o_list_renderer", "o_kanban_renderer", "o_kanban_view") ?? row.parent).all()
    .filter(isRow).indexOf(row);
}

const fieldAround = (node) => node?.closest((above) => above.has("o_field_widget") && above.attributes.name);
const isCalled = ({ names }, reported) => names.some((name) => isSameName(String(reported), name));
const isInput = ({ role }) => INPUT_ROLES.includes(role);

/** What a field draws to take its value. A link to the record, or a button of its own, is no part of that. */
const setsValue = (control) =>
  isInput(control) || control.node.within("o_delete", "o_input", "o_dropdown_button", "o_statusbar_status");

/** The table of the reading that the node lies in: a form's list by its name, else the view's own. */
function tableAround(node, { tables }) {
  const list = fieldAround(node.closest(isRow) ?? node)?.attributes.name;
  return tables.find(({ name }) => name === list);
}

const hasColumn = ({ columns, empty_columns }, name) => [...columns, ...empty_columns].includes(name);
const hasRowOf = (node, reading) => lineOf(node) < tableAround(node, reading)?.rows.length;

const TOOLS = {
  click_row({ node }, reading) {
    const event = node.closest(({ attributes }) => attributes["data-event-id"])?.attributes["data-event-id"];
    if (!event) return isRow(node) && hasRowOf(node, reading);
    return reading.table.rows.some((row) => String(row[reading.table.columns.indexOf("id")]) === event);
  },

  set_field(control, reading) {
    const { node } = control;
    const name = fieldAround(node)?.attributes.name;
    if (!name || !setsValue(control)) return false;
    if (!node.closest(isRow)) return reading.fields.some((field) => field.name === name);
    return hasRowOf(node, reading) && hasColumn(tableAround(node, reading), name);
  },

  delete_line: ({ node }, reading) => node.within("o_list_record_remove") && hasRowOf(node, reading),

  list_view(control, reading) {
    const { node } = control;
    if (viewOfSwitch(node)) return reading.views.includes(viewOfSwitch(node));
    if (node.has("o_pager_next", "o_pager_previous")) return !fieldAround(node) && Boolean(reading.pager);
    const table = tableAround(node, reading);
    if (!table) return false;
    if (node.within("o_list_record_selector")) return node.closest(isRow) ? hasRowOf(node, reading) : table.rows.length;
    if (node.has("o_column_sortable")) return hasColumn(table, node.attributes["data-name"]);
    const isItsGroup = ({ name }) => nameKey(control.names[0] ?? "").startsWith(nameKey(name.split(" > ").at(-1)));
    return node.has("o_group_header") && table.groups.some(isItsGroup);
  },

  search: ({ node }, { isSearchable }) => node.has("o_searchview_input") && isSearchable,

  open_menu: (control, { text }) =>
    control.node.within("o_menu_sections", "o_menu_brand") &&
    control.names.some((name) => plain(text.join(" ")).includes(plain(name))),

  tab: (control, { tabs }) => control.role === "tab" && tabs.some((tab) => isCalled(control, tab)),
};

export const ownToolOf = (control, reading) => Object.keys(TOOLS).find((tool) => TOOLS[tool](control, reading));
