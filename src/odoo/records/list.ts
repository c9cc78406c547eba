/** Records as a list view shows them. */
import {
  allColumnsIn,
  columnsIn,
  elementsIn,
  isDecoration,
  isIcon,
  parseArch,
  type XmlElement,
} from "../../../profiles/arch.ts";
import { HEADING_LINES, isDescription, KINDS, NAME_FIELDS } from "../../../profiles/formats.ts";
import { holds, namesInConditions } from "../../../profiles/modifiers.ts";
import { type Column, isNumeric, type Row, type RowStyle, type Table } from "../../core/cards.ts";
import type { Scope } from "../../core/python.ts";
import { terse } from "../../core/result.ts";
import { type Fields, isX2many, type Orm } from "../client/orm.ts";
import { columnOf, distinct, fieldsFor, isReadable, isText, only, valuesOf } from "./columns.ts";
import { scopeOf } from "./locale.ts";
import { cardTableOf, readNames } from "./table.ts";
import { isBlank } from "./values.ts";

const DEFAULT_FIELDS = 8;

export interface Listing {
  model: string;
  fields: Fields;
  columns: Column[];
  /** The view's elements for those columns, whose conditions hide cells. A field may have several. */
  cells: XmlElement[];
  scope: Scope;
}

/** A list view, with the names that its conditions see. */
export interface ListView {
  list: XmlElement;
  scope: Scope;
}

export const readList = async (orm: Orm, model: string): Promise<XmlElement> =>
  parseArch((await orm.view(model, "list")).arch, orm.capabilities.widgetAliases);

/** The model's list as each kind of record among `kinds` has it. Odoo 16 decides its columns on the server. */
export async function readListsOf(orm: Orm, model: string, kinds: unknown[]): Promise<ListView[]> {
  const views: ListView[] = [];
  for (const kind of new Set(kinds)) {
    const ofKind = orm.withContext({ ...await orm.context(), ...KINDS.contextOf(kind) });
    views.push({ list: await readList(ofKind, model), scope: await scopeOf(ofKind) });
  }
  return views;
}

/** The columns that a list does not mark as hidden for good. They decide the keys of a result. */
export function declaredColumns(list: XmlElement, fields: Fields): Column[] {
  const elements = allColumnsIn(list).filter(({ attributes: { name, optional } }) =>
    optional !== "hide" && isReadable(fields.get(name))
  );
  return distinct(elements.map((element) => columnOf(element.attributes.name, fields, element)));
}

/** The fields of a result's records, when the call names none. */
export function defaultFields(list: XmlElement, fields: Fields): string[] {
  const columns = declaredColumns(list, fields);
  const kept = columns.length > DEFAULT_FIELDS ? columns.filter((column) => !isX2many(column)) : columns;
  // A list begins with what names a record, and ends with its amount and status.
  const shown = kept.length > DEFAULT_FIELDS ? [...kept.slice(0, DEFAULT_FIELDS - 3), ...kept.slice(-3)] : kept;
  return shown.length ? shown.map(({ name }) => name) : ["display_name"];
}

const nameColumn = (columns: Column[]): Column | undefined =>
  columns.find(({ name, type }) => NAME_FIELDS.includes(name) && type === "char");

/** The columns that any of the views has, in the list's order. */
const cellsIn = (views: ListView[], pick: typeof columnsIn): XmlElement[] =>
  views.flatMap(({ list, scope }) => pick(list, scope).map((cell) => ({ cell, place: list.children.indexOf(cell) })))
    .sort((a, b) => a.place - b.place).map(({ cell }) => cell);

const cellsNamed = (cells: XmlElement[], name: string): XmlElement[] =>
  cells.filter(({ attributes }) => attributes.name === name);

/** A field that has several columns gets all their labels: "Vendor / Customer". */
function columnOfCells(name: string, fields: Fields, cells: XmlElement[]): Column {
  const columns = cellsNamed(cells, name).map((cell) => columnOf(name, fields, cell));
  return { ...columns[0], label: [...new Set(columns.map(({ label }) => label))].join(" / ") };
}

/** The list's own columns. */
export function listingOf(model: string, fields: Fields, views: ListView[]): Listing {
  const cells = cellsIn(views, columnsIn).filter((cell) =>
    isReadable(fields.get(cell.attributes.name)) && !isDecoration(cell)
  );
  const own = distinct(cells.map(({ attributes }) => columnOfCells(attributes.name, fields, cells)));
  const isNamed = cells.some((cell) => !isIcon(cell) && isText(columnOf(cell.attributes.name, fields)));
  const columns = isNamed ? own : [columnOf("display_name", fields), ...own];
  return { model, fields, cells, scope: views[0].scope, columns };
}

/** Chosen fields, each as the list would show it, or else in the form's format. Unless one is the name, that comes first. */
export async function listingOfFields(orm: Orm, model: string, names: string[], views: ListView[]): Promise<Listing> {
  const fields = await orm.fields(model);
  const cells = cellsIn(views, allColumnsIn);
  const unlisted = names.filter((name) => !cellsNamed(cells, name).length);
  const needsForm = unlisted.some((name) => isNumeric(columnOf(name, fields)));
  const onForm = needsForm ? elementsIn(parseArch((await orm.view(model, "form")).arch), "field") : [];
  const columns = names.map((name) =>
    unlisted.includes(name)
      // A form's label makes sense only in its place there.
      ? { ...columnOf(name, fields, cellsNamed(onForm, name)[0]), label: columnOf(name, fields).label }
      : columnOfCells(name, fields, cells)
  );
  const name = nameColumn(listingOf(model, fields, views).columns) ?? columnOf("display_name", fields);
  const isNamed = nameColumn(columns) || names.includes(name.name);
  return { model, fields, cells: [], scope: views[0].scope, columns: isNamed ? columns : [name, ...columns] };
}

const headingsOf = (fields: Fields): typeof HEADING_LINES =>
  HEADING_LINES.filter(({ flag, text }) => fields.has(flag) && fields.has(text));

/** What has to be read of each record. */
export function fieldsOfListing({ fields, columns, cells }: Listing): string[] {
  const headings = cells.length ? headingsOf(fields).flatMap(({ flag, text }) => [flag, text]) : [];
  const deciding = cells.flatMap(namesInConditions).filter((name) => fields.has(name));
  return [...new Set([...fieldsFor(columns), ...deciding, ...headings])];
}

function styleOf({ fields, columns, cells, scope }: Listing, row: Row): RowStyle {
  for (const { flag, text, kindOf } of cells.length ? headingsOf(fields) : []) {
    const kind = kindOf(row[flag]);
    if (kind) return { kind, name: String(row[text] || "") };
  }
  const values = { ...scope, ...valuesOf(row, fields) };
  const isHidden = (name: string): boolean => {
    const own = cellsNamed(cells, name);
    return own.length > 0 && own.every((cell) => holds(cell, "invisible", values));
  };
  return terse({ hidden: columns.map(({ name }) => name).filter(isHidden) });
}

/** `rows` have `fieldsOfListing`. A column that Odoo draws as an icon is left out where no row has one. */
export async function tableOfListing(orm: Orm, listing: Listing, rows: Row[], alsoKept: string[] = []): Promise<Table> {
  const styled = rows.map((row) => ({ row, style: styleOf(listing, row) }));
  const isEmptyIn = (column: Column) => ({ row, style }: typeof styled[number]): boolean =>
    isBlank(column, row) || Boolean(style.hidden?.includes(column.name));
  const icons = listing.cells.filter(isIcon).map(({ attributes }) => attributes.name);
  const columns = listing.columns.filter((column) => !icons.includes(column.name) || !styled.every(isEmptyIn(column)));
  const subject = columns.find((column) => isText(column) && !icons.includes(column.name)) ?? columns[0];
  const next = columns.at(columns.indexOf(subject) + 1);
  const isDescribed = subject.type === "many2one" && next &&
    cellsNamed(listing.cells, next.name).some((cell) => isDescription(next.type, cell));
  const link = isDescribed ? subject : nameColumn(columns) ?? subject;
  const unnamed = styled.filter(isEmptyIn(link)).filter(({ style }) => !style.kind);
  const drawn = rows.map((row) => only(row, [...alsoKept, ...fieldsFor(columns)]));
  const [table, names] = await Promise.all([
    cardTableOf(orm, columns, drawn),
    readNames(orm, listing.model, unnamed.map(({ row }) => row.id)),
  ]);
  // A model with no name of its own calls a record "model,id".
  for (const { row, style } of unnamed) if (names[row.id] !== `${listing.model},${row.id}`) style.name = names[row.id];
  const styles = styled.filter(({ style }) => Object.keys(style).length).map(({ row, style }) => [row.id, style]);
  return {
    ...table,
    link: link.name,
    description: isDescribed ? next.name : undefined,
    styles: Object.fromEntries(styles),
  };
}
