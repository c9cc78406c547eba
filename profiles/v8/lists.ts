/** Odoo 8's lists, kanbans and search view. */
import { all, allShown, cardText, shown, wordsOf } from "../../src/page/dom.ts";
import type { Listing, ViewField } from "../legacy/dialect.ts";
import { descendants, elementOf } from "../legacy/tree.ts";
import type { TreeNode } from "../legacy/widget.ts";
import type { SearchBar, Value } from "../profile.ts";
import { titleAmong } from "../rows.ts";
import { fieldsOf, globals, plainValue, web } from "./fields.ts";
import type { Collection, Facet, KanbanView, KanbanWidgets, ListColumn, ListRecord, ListView } from "./types.ts";

function cellValue(column: ListColumn, record: ListRecord): Value {
  const names = column.type === "many2many" && record.get(`${column.id}__display`);
  return names || plainValue(column.type, record.get(column.id));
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
    const hidden = invisible ? "invisible" : undefined;
    const value = cellValue(column, record);
    const digits = type === "float" ? column.digits?.[1] : undefined;
    return {
      field: { name, label, type, widget, value, digits, required, hidden, readonly: readonly || !list.editable() },
    };
  };
  const fields = (): ViewField[] => edited ?? columns.map(displayedField);
  const listed = fields().filter(({ field }) => columns.some(({ id }) => id === field.name));
  const cells = Object.fromEntries(listed.map(({ field }) => [field.name, field.value]));
  return {
    key: id ? String(id) : keyOfNewRow(record),
    id: typeof id === "number" ? id : undefined,
    title: titleAmong(cells),
    cells,
    editing,
    el: allShown(tr, "td[data-field]:not(.oe_list_field_handle)").find((td) => !td.querySelector("a, button, input")),
    remove: shown(tr, ".oe_list_record_delete button"),
    fields,
    cell,
  };
}

/** A grouped view only knows the records of its open groups. */
function searchOf({ dataset: { model, _model } }: ListView | KanbanView): Listing["uncounted"] {
  return { model, domain: _model._domain, context: _model._context };
}

function listListing(list: ListView): Listing {
  const columns = (list.visible_columns ?? []).filter(({ tag, widget }) => tag === "field" && widget !== "handle");
  const trs = all(elementOf(list), "table.oe_list_content tbody > tr[data-id]");
  const ofGroups = ({ records, _proxies }: Collection): ListRecord[] =>
    records.concat(Object.values(_proxies).flatMap(ofGroups));
  const rows = ofGroups(list.records).map((record) => {
    const tr = trs.find((tr) => tr.dataset.id === String(record.get("id")));
    return listRow(list, columns, record, tr);
  });
  return {
    columns: columns.map(({ id, string }) => ({ name: id, label: string })),
    rows,
    total: list.grouped ? rows.length : Math.max(rows.length, list.dataset.size()),
    uncounted: list.grouped ? searchOf(list) : undefined,
    editable: Boolean(list.editable()),
  };
}

function isKanban<Name extends keyof KanbanWidgets>(widget: TreeNode, name: Name): widget is KanbanWidgets[Name] {
  const kanbanClass = globals.openerp.web_kanban?.[name];
  return kanbanClass ? widget instanceof kanbanClass : false;
}

function kanbanListing(kanban: KanbanView): Listing {
  const cards = descendants(kanban).filter((widget) => isKanban(widget, "KanbanRecord"));
  const rows = cards.map((card) => {
    const el = elementOf(card);
    const text = cardText(el);
    const { display_name, name } = card.values;
    return {
      key: String(card.id),
      id: typeof card.id === "number" ? card.id : undefined,
      title: (display_name ?? name)?.value || text.split(" | ")[0],
      cells: { card: text },
      el: shown(el, ".oe_kanban_global_click, .oe_kanban_global_click_edit, [data-type=open], [data-type=edit]") ?? el,
      remove: shown(el, "[data-type=delete]"),
      fields: () => [],
      cell: () => undefined,
    };
  });
  const total = kanban.group_by ? rows.length : Math.max(rows.length, kanban.dataset.size());
  const uncounted = kanban.group_by ? searchOf(kanban) : undefined;
  return { columns: [{ name: "card", label: "" }], rows, total, uncounted, editable: false };
}

export function listingIn(widgets: TreeNode[]): Listing | undefined {
  const view = widgets.find((widget) => widget instanceof web().ListView || isKanban(widget, "KanbanView"));
  if (!view) return undefined;
  return { ...view instanceof web().ListView ? listListing(view) : kanbanListing(view), model: view.dataset.model };
}

export function searchBarIn(widgets: TreeNode[]): SearchBar | undefined {
  const view = widgets.find((widget) => widget instanceof web().SearchView);
  const el = elementOf(view);
  const input = allShown(el, ".oe_searchview_input").at(-1);
  if (!view || !input) return undefined;
  const removers = all(el, ".oe_facet_remove");
  const facetLabel = (facet: Facet): string =>
    [!facet.has("icon") && facet.get("category"), facet.values.pluck("label").join(" or ")].filter(Boolean).join(": ");
  return {
    input,
    facets: view.query.map((facet, index) => ({ label: facetLabel(facet), remove: removers[index] })),
    fields: view.drawer.inputs.filter((field) => field instanceof web().search.Field)
      .map(({ attrs }) => ({ name: attrs.name, label: attrs.string })),
    choices: allShown(el, ".oe-autocomplete li").flatMap((li) => {
      const { facet } = globals.$(li).data("result") ?? {};
      if (!(facet?.field instanceof web().search.Field)) return [];
      const [{ label }] = facet.values;
      return [{ name: facet.field.attrs.name, value: label === wordsOf(input) ? undefined : label, el: li }];
    }),
  };
}
