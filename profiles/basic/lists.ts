/** Lists and kanbans, of a view or of an x2many field. */
import { all, allShown, cardText, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { withWords } from "../controls.ts";
import type { ListedRow, Listing, ViewField } from "../legacy/dialect.ts";
import { screenEl } from "../legacy/markup.ts";
import { globals, isInstance } from "../legacy/modules.ts";
import { briefly, descendants, elementOf } from "../legacy/tree.ts";
import type { ArchNode, TreeNode, Widget } from "../legacy/widget.ts";
import type { Column, Table } from "../profile.ts";
import { titleAmong } from "../rows.ts";
import type { Group } from "../screens.ts";
import { bestOfEach, controllerOf, describeNode, holdsIn, stateOf, undrawnFields, widgetsOf } from "./fields.ts";
import type { DataList, DataRecord, KanbanColumn, ListRenderer, Renderer } from "./types.ts";
import { idOf, nameOf } from "./values.ts";

const isData = ({ tag, attrs }: ArchNode): boolean => tag === "field" && attrs.widget !== "handle";
const faceOf = (box: Element | undefined): Element | undefined => shown(box, "label") ?? shown(box, "input");

function listRow(list: ListRenderer, record: DataRecord, tr: Element | undefined): ListedRow {
  const editing = Boolean(tr?.matches(".o_selected_row"));
  const selected = list.selection.includes(record.id);
  const isEditable = Boolean(
    list.editable || (selected && list.isMultiEditable) || elementOf(list).closest(".o_form_readonly"),
  );
  const fieldOf = (node: ArchNode): ViewField => {
    const field = describeNode(record, node);
    const widget = editing ? widgetsOf(list, record).findLast(({ __node }) => __node === node) : undefined;
    const hidden = field.hidden ?? (list.columns.includes(node) ? undefined : "optional");
    const invalid = Boolean(elementOf(widget)?.closest(".o_invalid_cell"));
    return { widget, field: { ...field, hidden, invalid, readonly: field.readonly || !isEditable } };
  };
  const drawn = list.columns.filter(isData).map(fieldOf);
  const cells = Object.fromEntries(
    drawn.filter(({ field }) => !field.hidden && field.type !== "binary")
      .map(({ field: { name, value } }) => [name, Array.isArray(value) ? value.filter((link) => link.name) : value]),
  );
  const tds = all(tr, ":scope > td.o_data_cell");
  const free = allShown(tr, "td.o_data_cell:not(.o_handle_cell, .o_list_button)");
  const cell = (name: string): Element | undefined =>
    tds.find((td, at) => list.columns[at]?.attrs.name === name && free.includes(td) && td.clientWidth > 0) ?? free[0];
  return {
    key: record.id,
    id: idOf(record),
    title: titleAmong(cells) || nameOf(record),
    cells,
    editing,
    el: free.find((td) => !td.querySelector(".o_field_widget, a, button, input")) ??
      free.find((td) => !td.querySelector("a, button, input")) ?? tr,
    remove: shown(tr, ":is(.o_list_record_remove, .o_list_record_delete) > *"),
    selected: selected || undefined,
    box: faceOf(shown(tr, ".o_list_record_selector")),
    fields() {
      const optional = (list.optionalColumns ?? []).filter((node) => !list.columns.includes(node)).map(fieldOf);
      return bestOfEach([...drawn, ...optional, ...undrawnFields(record, list.arch, [...drawn, ...optional])]);
    },
    cell,
    holds: holdsIn(record),
  };
}

function card(record: DataRecord, el: Element | undefined): ListedRow {
  const text = (el && cardText(el)) || nameOf(record);
  const title = nameOf(record) || text.split(" | ")[0];
  return {
    key: record.id,
    id: idOf(record),
    title,
    cells: { card: text },
    el,
    remove: shown(el, "[data-type=delete]"),
    fields: () => [],
    cell: () => undefined,
  };
}

/** The links under a list whose context has `default_` keys, such as "Add a section". */
function presetsOf({ creates = [], $el }: ListRenderer): Table["presets"] {
  const links = allShown($el[0], ".o_field_x2many_list_row_add a");
  return creates.flatMap(({ context, string }) => {
    const el = withWords(links, squeeze(string));
    const defaults = [...String(context).matchAll(/['"]default_(\w+)['"]\s*:\s*['"](\w+)['"]/g)];
    return el && defaults.length ? { el, values: Object.fromEntries(defaults.map((match) => match.slice(1))) } : [];
  });
}

function columnsOf(list: ListRenderer, { fields, orderedBy: [first] }: DataList): Column[] {
  const headers = all(elementOf(list), "thead th.o_column_sortable");
  return list.columns.filter((node) => isData(node) && fields[node.attrs.name ?? ""].type !== "binary").map(
    ({ attrs }) => {
      const { name = "", string } = attrs;
      return {
        name,
        label: squeeze(string || fields[name].string),
        sorter: headers.find((th) => globals.$(th).data("name") === name),
        order: first?.name === name ? first.asc === false ? "desc" : "asc" : undefined,
      };
    },
  );
}

type GroupParts = Pick<Group, "folded" | "totals" | "opener" | "column" | "add"> & { label: string };

/** The rows that are on the screen, and the groups around them. */
function walk(state: DataList, rowOf: (record: DataRecord) => ListedRow, partsOf: (group: DataList) => GroupParts) {
  const [rows, groups]: [ListedRow[], Group[]] = [[], []];
  const visit = ({ data, groupedBy }: DataList, above: string[]): void => {
    for (const item of data) {
      if (item.type === "record") {
        if (!state.isSample) rows.push({ ...rowOf(item), group: above.join(" > ") || undefined });
        continue;
      }
      const { label, ...parts } = partsOf(item);
      const [path, field] = [[...above, label], groupedBy[0].split(":")[0]];
      const { type, selection } = state.fields[field];
      const value = type === "many2one"
        ? item.res_id
        : selection?.find(([, text]) => text === item.value)?.[0] ?? item.value;
      groups.push({
        ...parts,
        name: path.join(" > "),
        count: state.isSample ? 0 : item.count,
        field,
        value: value ?? false,
      });
      if (!parts.folded) visit(item, path);
    }
  };
  visit(state, []);
  return { rows, groups: state.groupedBy.length ? groups : undefined };
}

function ofList(list: ListRenderer, state: DataList): Omit<Listing, "total"> {
  const el = elementOf(list);
  const trs = new Map(all(el, "tr.o_data_row").map((tr) => [globals.$(tr).data("id"), tr]));
  const headers = new Map(all(el, "tr.o_group_header").map((tr) => [globals.$(tr).data<DataList>("group").id, tr]));
  const columns = columnsOf(list, state);
  const listed = walk(
    state,
    (record) => listRow(list, record, trs.get(record.id)),
    ({ id, isOpen, aggregateValues }) => {
      const name = shown(headers.get(id), ".o_group_name");
      const totals = Object.entries(aggregateValues).filter(([name]) => columns.some((column) => column.name === name));
      const label = wordsOf(name, "button, .o_pager, .o_group_buttons").replace(/\s*\(\d+\)$/, "");
      return {
        label,
        folded: !isOpen,
        totals: Object.fromEntries(totals),
        opener: isOpen ? undefined : shown(name, ".fa"),
      };
    },
  );
  const isView = !el.closest(".o_field_widget");
  return {
    ...listed,
    ...state.isSample && { groups: undefined },
    columns,
    editable: Boolean(list.editable),
    presets: presetsOf(list),
    box: faceOf(shown(el, "thead .o_list_record_selector")),
    selectMatching: isView ? shown(el.closest(".modal") ?? screenEl(0), ".o_list_select_domain") : undefined,
    matchingSelected: isView && controllerOf(list).isDomainSelected ? {} : undefined,
  };
}

function ofKanban(kanban: Renderer<DataList>, state: DataList): Omit<Listing, "total"> {
  const widgets = descendants(kanban).filter((widget): widget is Widget => Boolean(elementOf(widget)?.isConnected));
  const drawn = new Map(widgets.map((widget) => [Object(widget).db_id, widget]));
  const listed = walk(
    state,
    (record) => card(record, elementOf(drawn.get(record.id))),
    ({ id, value, aggregateValues }) => {
      const column = drawn.get(id) as KanbanColumn | undefined;
      const [el, sum] = [elementOf(column), column?.progressBar?.sumField];
      return {
        label: squeeze(String(column?.title ?? value)),
        folded: Boolean(column?.folded),
        totals: sum && !state.isSample
          ? { [sum]: column?.progressBar?.totalCounterValue ?? aggregateValues[sum] ?? 0 }
          : {},
        opener: column?.folded ? el : shown(el, ".o_kanban_load_more"),
        column: el,
        add: shown(el, ".o_kanban_quick_add"),
      };
    },
  );
  return { ...listed, columns: [{ name: "card", label: "" }] };
}

const isList = (widget: TreeNode): widget is ListRenderer => isInstance(widget, "web.ListRenderer");
const isKanban = (widget: TreeNode): widget is Renderer<DataList> => isInstance(widget, "web.KanbanRenderer");

const listingOf = briefly((renderer: Renderer<DataList>): Listing => {
  const [state, el] = [stateOf(renderer), elementOf(renderer)];
  const found = isList(renderer) ? ofList(renderer, state) : ofKanban(renderer, state);
  const { model, domain, orderedBy, groupedBy, groupsCount = 0, data } = state;
  const isLines = Boolean(el.closest(".o_field_widget"));
  const source = { model, domain, context: isLines ? {} : state.getContext() };
  const order = orderedBy.map(({ name, asc }) => `${name} ${asc === false ? "DESC" : "ASC"}`).join(", ") || undefined;
  const inGroups = groupedBy.length && data.reduce((sum, group) => sum + Object(group).count, 0);
  return {
    ...found,
    model,
    el,
    arch: renderer.arch,
    limit: groupedBy.length ? undefined : state.limit,
    total: state.isSample ? 0 : inGroups || Math.max(state.count, found.rows.length),
    uncounted: groupedBy.length && (groupsCount > data.length || state.isM2MGrouped) ? source : undefined,
    offset: isLines ? state.offset : undefined,
    search: { ...source, order, isGrouped: groupedBy.length > 0 },
  };
});

export function listingIn(widgets: TreeNode[]): Listing | undefined {
  const renderer = widgets.find((widget) => isList(widget) || isKanban(widget));
  return renderer && listingOf(renderer);
}
