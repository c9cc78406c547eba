/** Lists and kanbans, of a view or of an x2many field. */
import { all, allShown, cardText, isShown, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { withWords } from "../controls.ts";
import type { Column, Row, Table, Value } from "../profile.ts";
import { titleAmong } from "../rows.ts";
import type { Pager } from "../screens.ts";
import type { Dialect } from "./dialect.ts";
import { formFields, isLines, subViewOf } from "./form.ts";
import { groupsOf, recordsOf } from "./groups.ts";
import {
  fieldComponents,
  hasTemplate,
  layerEl,
  menuEntries,
  type Node,
  nodesIn,
  raw,
  rendererIn,
  viewRenderer,
} from "./tree.ts";
import type { ListArch, ListColumn } from "./types/arch.ts";
import type { KanbanRecord, ListRenderer } from "./types/components.ts";
import type { List, ModelRecord, StaticList } from "./types/model.ts";
import { nameOf, valueOf } from "./values.ts";
import type { ViewField } from "./view_field.ts";

/** The records of a list or kanban, with the view that shows them. On a closed tab there is no renderer. */
export interface Listing {
  list: List;
  arch: ListArch;
  records: ModelRecord[];
  renderer?: Node<ListRenderer>;
  /** Set where these are the lines of a field. */
  x2many?: ViewField;
  editable: boolean;
}

const ADD_LINE = ".o_field_x2many_list_row_add a, .o_x2m_control_panel .o_cp_buttons button, .o-kanban-button-new";

export function listing(dialect: Dialect, layer: number, name?: string | null): Listing | undefined {
  const x2many = name ? formFields(dialect, layer, name).find((field) => field.name === name) : undefined;
  const renderer = name ? rendererIn(x2many?.el) : viewRenderer(layer);
  if (x2many && !isLines(dialect, x2many.info)) return undefined;
  const list = raw(x2many ? raw(x2many.record.data)[x2many.name] as StaticList : renderer?.props.list);
  const arch = raw(renderer?.props.archInfo ?? (x2many && subViewOf(x2many.info)));
  if (!list || !arch) return undefined;
  // An empty view shows sample records.
  const records = raw(list.model).useSampleModel ? [] : recordsOf(list);
  const editable = Boolean(renderer ? renderer.props.editable : arch.editable && !x2many?.readonly);
  return { list, arch, records, renderer, x2many, editable };
}

const isData = (column: ListColumn): boolean => column.type === "field" && column.widget !== "handle";

function possibleColumns(dialect: Dialect, { arch, list }: Listing): ListColumn[] {
  return raw(arch.columns ?? []).map(raw).filter(isData)
    .filter((column) => !dialect.evalModifier(column, "column_invisible", list));
}

function shownColumns(dialect: Dialect, found: Listing): ListColumn[] {
  if (!found.renderer) return possibleColumns(dialect, found).filter((column) => column.optional !== "hide");
  return found.arch.columns ? raw(dialect.columnsOf(found.renderer.component)).map(raw).filter(isData) : [];
}

/** The row or card of each record. */
export function rowElements({ renderer, records }: Listing): Map<ModelRecord, Element> {
  if (renderer?.el.matches(".o_kanban_renderer")) {
    const cards = nodesIn(renderer.el)
      .filter((node): node is Node<KanbanRecord> => Boolean(node.props.record) && node.el.matches(".o_kanban_record"));
    return new Map(cards.map((card) => [raw(card.props.record), card.el]));
  }
  const rows = new Map(all(renderer?.el, "tr.o_data_row").map((row) => [row.dataset.id, row]));
  return new Map(records.flatMap((record) => {
    const row = rows.get(record.id);
    return row ? [[record, row]] : [];
  }));
}

/** The cells of one row, as fields. */
export function rowFields(dialect: Dialect, found: Listing, line: number): ViewField[] {
  const record = found.records[line];
  if (!record) return [];
  const row = rowElements(found).get(record);
  const drawn = fieldComponents(row, record);
  const showing = shownColumns(dialect, found);
  const fields = new Map<string, ViewField>();
  for (const info of [...showing, ...possibleColumns(dialect, found)]) {
    const { name } = info;
    if (fields.has(name) && fields.get(name)?.hidden !== "invisible") continue;
    const isOn = showing.some((column) => column.id === info.id) || (row && dialect.controlInOtherCell?.(row, name));
    const hidden = dialect.evalModifier(info, "invisible", record) ? "invisible" : isOn ? undefined : "optional";
    const isOneOfMany = record.selected && raw(record.model).multiEdit;
    const readonly = !(found.editable || isOneOfMany) || dialect.evalModifier(info, "readonly", record);
    const el = drawn.find((node) => node.props.name === name)?.el;
    fields.set(name, { name, record, info, el, label: info.label || info.string, readonly, hidden, tabs: [] });
  }
  return [...fields.values()];
}

/** A cell with no link, button or switch of its own. */
function neutralCell(row: Element): Element {
  const cells = allShown(row, "td.o_data_cell:not(.o_handle_cell, .o_list_button)");
  return cells.find((cell) => !cell.querySelector(".o_field_widget, a, button")) ??
    cells.find((cell) => !cell.querySelector("a, button, input")) ?? row;
}

/** Leaves out linked records that have no name: a widget such as the activities' clock loads only their ids. */
function cellValue(dialect: Dialect, record: ModelRecord, name: string): Value {
  const value = valueOf(dialect, record, name);
  return Array.isArray(value) ? value.filter((link) => link.name) : value;
}

function describeRow(dialect: Dialect, record: ModelRecord, columns: ListColumn[], el: Element | undefined): Row {
  const isCard = !columns.length;
  const cells = Object.fromEntries(
    columns.filter((column) => !dialect.evalModifier(column, "invisible", record))
      .map((column) => [column.name, cellValue(dialect, record, column.name)]),
  );
  const menu = shown(el, ".o_list_section_options button");
  const card = (isCard && el && cardText(el)) || nameOf(record);
  return {
    key: dialect.keyOf(record),
    id: record.resId || undefined,
    title: isCard ? nameOf(record) || card.split(" | ")[0] : titleAmong(cells) || nameOf(record),
    cells: isCard ? { card } : cells,
    editing: !isCard && record.isInEdition,
    el: el && (isCard ? el : neutralCell(el)),
    remove: shown(el, ".o_list_record_remove button") ??
      (menu?.matches(".show") ? menuEntries().find((entry) => entry.querySelector(".fa-trash")) : undefined),
    menu,
    selected: record.selected || undefined,
    box: shown(el, ".o_list_record_selector input"),
  };
}

function describeColumn({ renderer, list }: Listing, { name, label, string }: ListColumn): Column {
  const [first] = raw(list.orderBy) ?? [];
  return {
    name,
    label: squeeze(label || string),
    sorter: shown(renderer?.el, `th.o_column_sortable[data-name="${CSS.escape(name)}"]`),
    order: first?.name === name ? first.asc ? "asc" : "desc" : undefined,
  };
}

/** The links under a list whose context has `default_` keys, such as "Add a section". */
function presetsOf(dialect: Dialect, { renderer, x2many }: Listing): Table["presets"] {
  const links = allShown(x2many?.el, ".o_field_x2many_list_row_add a");
  if (!renderer || !links.length) return undefined;
  return raw(dialect.createControlsOf(renderer.component)).flatMap(({ context, string }) => {
    const el = withWords(links, squeeze(string));
    const defaults = [...String(context).matchAll(/['"]default_(\w+)['"]\s*:\s*['"](\w+)['"]/g)];
    return el && defaults.length ? { el, values: Object.fromEntries(defaults.map((match) => match.slice(1))) } : [];
  });
}

/** Whether a record may be in several groups, as it is under each of its tags. */
const hasOverlap = ({ list }: Listing): boolean =>
  Boolean(list.isGrouped && list.groups[0]?.groupByField.type === "many2many");

/** Odoo stops counting records at a limit, and loads groups a page at a time. */
function uncountedOf(listing: Listing): Table["uncounted"] {
  const { list, records, x2many } = listing;
  const { resModel: model, domain = [], context = {} } = list;
  const isCut = list.isGrouped ? list.count > list.groups.length : list.hasLimitedCount && records.length > 0;
  return (isCut || hasOverlap(listing)) && !x2many ? JSON.parse(JSON.stringify({ model, domain, context })) : undefined;
}

/** The columns that a view widget draws, which belong to no field: by name, the text of each row that has one. */
function widgetColumns(dialect: Dialect, found: Listing, rows: Map<ModelRecord, Element>) {
  const columns = found.renderer && found.arch.columns ? raw(dialect.columnsOf(found.renderer.component)).map(raw) : [];
  return columns.filter(({ type }) => type === "widget").flatMap(({ name }) => {
    const texts = new Map(
      rows.entries().map(([record, row]) => [record, wordsOf(row.querySelector(`.o_widget_${CSS.escape(name)}`))]),
    );
    return texts.values().some(Boolean) ? { name, texts } : [];
  });
}

export function table(dialect: Dialect, layer: number, name?: string | null): Table | undefined {
  const found = listing(dialect, layer, name);
  if (!found) return undefined;
  const { list, records, x2many, editable, renderer } = found;
  const columns = shownColumns(dialect, found).filter((column) => list.fields[column.name]?.type !== "binary");
  const elements = rowElements(found);
  const widgets = widgetColumns(dialect, found, elements);
  const { groups, groupNames } = groupsOf(list, renderer);
  const top = groups?.filter((group) => group.depth === 0);
  return {
    model: list.resModel,
    columns: found.arch.columns
      ? [...columns.map((each) => describeColumn(found, each)), ...widgets.map(({ name }) => ({ name, label: "" }))]
      : [{ name: "card", label: "" }],
    rows: records.map((record) => {
      const row = describeRow(dialect, record, columns, elements.get(record));
      for (const { name, texts } of widgets) row.cells[name] = texts.get(record) || null;
      return { ...row, group: groupNames.get(record) };
    }),
    total: top?.reduce((least, { count }) => hasOverlap(found) ? Math.max(least, count) : least + count, 0) ??
      (records.length && Math.max(list.count, records.length)),
    uncounted: uncountedOf(found),
    offset: x2many && list.offset,
    editable,
    add: shown(x2many?.el, ADD_LINE),
    presets: presetsOf(dialect, found),
    groups,
    box: shown(renderer?.el, "thead .o_list_record_selector input"),
    selectMatching: x2many ? undefined : shown(layerEl(layer), ".o_list_select_domain, .o_select_domain"),
    matchingSelected: list.isDomainSelected ? { most: raw(list.model).activeIdsLimit } : undefined,
  };
}

export function pager(dialect: Dialect, layer: number, list?: string | null): Pager | undefined {
  const within = list ? listing(dialect, layer, list)?.x2many?.el : layerEl(layer);
  const node = nodesIn(within).filter(hasTemplate("web.Pager"))
    .find(({ el }) => isShown(el) && !el.closest(list ? ".o_group_header" : ".o_field_widget, .o_group_header"));
  if (!node || within?.querySelector(".o_view_sample_data")) return undefined;
  const { el, props: { offset, limit, total, updateTotal } } = node;
  return {
    range: wordsOf(el.querySelector(".o_pager_counter")),
    next: shown(el, ".o_pager_next:enabled"),
    previous: shown(el, ".o_pager_previous:enabled"),
    counter: shown(el, ".o_pager_value"),
    offset,
    limit,
    // Odoo stops counting a long list at a limit, and then passes `updateTotal`.
    total: updateTotal ? undefined : total,
  };
}
