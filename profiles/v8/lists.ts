/** The lists and kanbans of Odoo 8 to 10. */
import { all, allShown, cardText, shown, wordsOf } from "../../src/page/dom.ts";
import type { Listing, ViewField } from "../legacy/dialect.ts";
import { module, numberIn } from "../legacy/modules.ts";
import { descendants, elementOf } from "../legacy/tree.ts";
import type { TreeNode } from "../legacy/widget.ts";
import type { Value } from "../profile.ts";
import { titleAmong } from "../rows.ts";
import type { Group } from "../screens.ts";
import { fieldsOf, globals, holdsIn, plainValue, web } from "./fields.ts";
import type { Collection, KanbanView, KanbanWidgets, ListColumn, ListRecord, ListView } from "./types.ts";

const BOX = ":is(.oe_list_record_selector, .o_list_record_selector) input, input.oe_list_record_selector";
const GROUP = "tr:is(.oe_group_header, .o_group_header)";
const OPENS_SOMETHING = ".ui-autocomplete-input, .o_datepicker_input, [type=checkbox]";

function cellValue(column: ListColumn, record: ListRecord): Value {
  const names = column.type === "many2many" && record.get(`${column.id}__display`);
  const value = record.get(column.id);
  return names || (column.type === "one2many" && Array.isArray(value) ? value.length : plainValue(column.type, value));
}

const newRowKeys = new WeakMap<object, string>();
let newRowsSeen = 0;

/** A new row has no id until its first editing ends, so it gets a key of ours. */
function keyOfNewRow(record: object): string {
  const key = newRowKeys.get(record) ?? `blank ${++newRowsSeen}`;
  newRowKeys.set(record, key);
  return key;
}

function listRow(
  list: ListView,
  columns: ListColumn[],
  record: ListRecord,
  tr?: Element,
): Listing["rows"][number] {
  const id = record.get("id");
  const { editor } = list;
  const editing = editor?.is_editing() ? (editor.record.id || false) === (id || false) : false;
  const edited = editor && editing ? fieldsOf(editor.form) : undefined;
  const cell = (name: string): Element | undefined => shown(tr, `td[data-field="${CSS.escape(name)}"]`);
  const displayedField = (column: ListColumn): ViewField => {
    const { readonly, required, invisible } = column.modifiers_for(record.toForm().data);
    const { id: name, string: label, type, widget } = column;
    const hidden = invisible || !columns.includes(column) ? "invisible" : undefined;
    const value = cellValue(column, record);
    const digits = type === "float" ? column.digits?.[1] : undefined;
    return {
      field: { name, label, type, widget, value, digits, required, hidden, readonly: readonly || !list.editable() },
    };
  };
  const box = shown<HTMLInputElement>(tr, BOX);
  const undrawn = (): ListColumn[] =>
    list.columns.filter(({ tag, id }) => tag === "field" && !columns.some((drawn) => drawn.id === id));
  const fields = (): ViewField[] => edited ?? [...columns, ...undrawn()].map(displayedField);
  const listed = (edited ?? columns.map(displayedField)).filter(({ field }) =>
    columns.some(({ id }) => id === field.name)
  );
  const cells = Object.fromEntries(listed.map(({ field }) => [field.name, field.value]));
  const remove = shown(tr, ":is(.oe_list_record_delete, .o_list_record_delete) > *");
  const isOff = editor && remove && editing && getComputedStyle(remove).pointerEvents === "none";
  const inputs = isOff ? allShown(elementOf(editor.form), "input, textarea") : [];
  return {
    key: id ? String(id) : keyOfNewRow(record),
    id: typeof id === "number" ? id : undefined,
    title: titleAmong(cells),
    cells,
    editing,
    el: allShown(tr, "td[data-field]:not(.oe_list_field_handle, .o_handle_cell)").find((td) =>
      !td.querySelector("a, button, input")
    ),
    remove,
    escape: inputs.find((input) => !input.matches(OPENS_SOMETHING)) ?? inputs[0],
    box,
    selected: box?.checked || undefined,
    holds: holdsIn(record.toForm().data),
    fields,
    cell,
  };
}

/** A grouped view only knows the records of its open groups. */
function searchOf({ dataset: { model, _model } }: ListView | KanbanView): Listing["uncounted"] {
  return { model, domain: _model._domain, context: _model._context };
}

/** The groups are read from their rows, where each level is indented further. */
function groupsOf(list: ListView, columns: ListColumn[]): { groups: Group[]; names: Map<Element, string> } {
  const [groups, names, above] = [[] as Group[], new Map<Element, string>(), [] as string[]];
  const caretOf = (tr: Element): Element | null => tr.querySelector(".fa, .ui-icon");
  const indentOf = (tr: Element): number => Math.round((caretOf(tr) ?? tr).getBoundingClientRect().left);
  const indents = [...new Set(allShown(elementOf(list), GROUP).map(indentOf))].sort((a, b) => a - b);
  const headers = all(elementOf(list), "thead th[data-id]");
  for (const tr of allShown(elementOf(list), `${GROUP}, tr[data-id]`)) {
    names.set(tr, above.join(" > "));
    if (!tr.matches(GROUP)) continue;
    const [, label = "", count = "0"] = wordsOf(tr.querySelector("th")).match(/^(.*?)(?: \((\d+)\))?$/) ?? [];
    const [depth, folded] = [
      indents.indexOf(indentOf(tr)),
      Boolean(tr.querySelector(".fa-caret-right, .ui-icon-triangle-1-e")),
    ];
    above.splice(depth, Infinity, label);
    const totals = all(tr, "td").flatMap((td) => {
      const name = headers.find(({ offsetLeft }) => offsetLeft === td.offsetLeft)?.dataset.id;
      const total = columns.some(({ id }) => id === name)
        ? numberIn(wordsOf(td, ".o_pager, .oe_list_group_pagination"))
        : null;
      return total === null ? [] : [[name, total]];
    });
    const opener = folded ? caretOf(tr) ?? tr : undefined;
    groups.push({
      name: above.join(" > "),
      count: Number(count),
      totals: Object.fromEntries(totals),
      folded,
      opener,
      field: "",
      value: label,
    });
  }
  return { groups, names };
}

const offsetOf = ({ current_min, page = 0, _limit = 0 }: ListView): number =>
  current_min ? current_min - 1 : page * _limit;

function listListing(list: ListView): Listing {
  const el = elementOf(list);
  const columns = (list.visible_columns ?? []).filter(({ tag, widget }) => tag === "field" && widget !== "handle");
  const trs = new Map(all(el, "tbody > tr[data-id]").map((tr) => [tr.dataset.id, tr]));
  const ofGroups = ({ records, _proxies }: Collection): ListRecord[] =>
    records.concat(Object.values(_proxies).flatMap(ofGroups));
  const { groups, names } = list.grouped ? groupsOf(list, columns) : {};
  const rows = ofGroups(list.records).map((record) => {
    const tr = trs.get(String(record.get("id")));
    return { ...listRow(list, columns, record, tr), group: tr && names?.get(tr) };
  });
  const [sorted] = list.dataset._sort ?? [];
  return {
    columns: columns.map(({ id, string }) => ({
      name: id,
      label: string,
      sorter: shown(el, `th:is(.oe_sortable, .o_column_sortable)[data-id="${CSS.escape(id)}"]`),
      order: sorted === id ? "asc" : sorted === `-${id}` ? "desc" : undefined,
    })),
    rows,
    groups,
    total: list.grouped ? rows.length : Math.max(rows.length, list.dataset.size()),
    uncounted: list.grouped ? searchOf(list) : undefined,
    editable: Boolean(list.editable()),
    box: shown(el.querySelector("thead"), BOX),
    arch: list.fields_view.arch,
    limit: list._limit,
    offset: el.closest(".oe_form_field, .o_form_field") ? offsetOf(list) : undefined,
    search: {
      model: list.dataset.model,
      domain: list.groups.datagroup?.domain ?? [],
      context: list.groups.datagroup?.context ?? {},
      order: list.dataset._sort?.map((name) => name.replace(/^-(.*)/, "$1 DESC")).join(", ") || undefined,
      isGrouped: list.grouped,
    },
  };
}

const KANBAN_MODULES = {
  KanbanView: "web_kanban.KanbanView",
  KanbanGroup: "web_kanban.Column",
  KanbanRecord: "web_kanban.Record",
};

function isKanban<Name extends keyof KanbanWidgets>(widget: TreeNode, name: Name): widget is KanbanWidgets[Name] {
  const kanbanClass = module<new () => unknown>(KANBAN_MODULES[name]) ?? globals.openerp?.web_kanban?.[name];
  return kanbanClass ? widget instanceof kanbanClass : false;
}

function kanbanListing(kanban: KanbanView): Listing {
  const widgets = descendants(kanban).filter((widget) => elementOf(widget)?.isConnected);
  const field = kanban.group_by ?? kanban.group_by_field;
  const columns = field ? widgets.filter((widget) => isKanban(widget, "KanbanGroup")) : [];
  const rows = widgets.filter((widget) => isKanban(widget, "KanbanRecord")).map((card) => {
    const el = elementOf(card);
    const text = cardText(el);
    const { display_name, name } = card.values;
    return {
      key: String(card.id),
      id: typeof card.id === "number" ? card.id : undefined,
      title: (display_name ?? name)?.value || text.split(" | ")[0],
      cells: { card: text },
      group: columns.find((column) => column === card.getParent?.())?.title,
      el: shown(el, ".oe_kanban_global_click, .oe_kanban_global_click_edit, [data-type=open], [data-type=edit]") ?? el,
      remove: shown(el, "[data-type=delete]"),
      fields: () => [],
      cell: () => undefined,
    };
  });
  const groups = columns.map((column): Group => {
    const [el, folded] = [elementOf(column), Boolean(column.folded ?? column.state?.folded)];
    const [value] = [column.value ?? column.id ?? false].flat();
    const opener = folded ? el : shown(el, ".o_kanban_load_more");
    const add = shown(el, ".o_kanban_quick_add, .oe_kanban_add");
    return {
      name: column.title,
      count: column.dataset.size(),
      totals: {},
      folded,
      opener,
      field: field ?? "",
      value,
      // On 8 a column's own element is only its header.
      column: shown(column.$records?.[0], ".oe_kanban_column_cards") ?? el,
      add,
    };
  });
  const total = field ? rows.length : Math.max(rows.length, kanban.dataset.size());
  const uncounted = field ? searchOf(kanban) : undefined;
  return {
    columns: [{ name: "card", label: "" }],
    rows,
    groups: field ? groups : undefined,
    total,
    uncounted,
    editable: false,
  };
}

export function listingIn(widgets: TreeNode[]): Listing | undefined {
  const view = widgets.find((widget) => widget instanceof web().ListView || isKanban(widget, "KanbanView"));
  if (!view) return undefined;
  return {
    ...view instanceof web().ListView ? listListing(view) : kanbanListing(view),
    model: view.dataset.model,
    el: elementOf(view),
  };
}
