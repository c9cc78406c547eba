/** Fields as the columns of a card. */
import type { XmlElement } from "../../../profiles/arch.ts";
import { formatOf } from "../../../profiles/formats.ts";
import type { Column, Row } from "../../core/cards.ts";
import { pickNamed } from "../../core/matching.ts";
import type { Scope } from "../../core/python.ts";
import { type FieldInfo, type Fields, isX2many } from "../client/orm.ts";

/** A card has no use for these. */
const UNREADABLE = ["binary", "image", "json", "properties", "properties_definition", "serialized"];

export const isReadable = (field: FieldInfo | undefined): boolean => Boolean(field && !UNREADABLE.includes(field.type));

export const isText = ({ type }: Column): boolean => ["char", "text", "many2one"].includes(type);

/** The field with that technical name or label. @throws `not_found` or `ambiguous` */
export function fieldNamed(given: string, fields: Fields): FieldInfo {
  const labelled = (field: FieldInfo) => ({ name: field.name, label: field.string, field });
  return fields.get(given) ?? pickNamed("field", given, [...fields.values()].map(labelled)).field;
}

/** With its `element` in a view, it has that view's label and format. */
export function columnOf(name: string, fields: Fields, element?: XmlElement): Column {
  const field = fieldNamed(name, fields);
  const { type, relation, selection } = field;
  const { currency_field: currency, ...format } = formatOf(field, element);
  return {
    name,
    label: element?.attributes.string?.trim() || field.string,
    type,
    relation,
    selection,
    ...format,
    currency_field: currency && fields.has(currency) ? currency : undefined,
    sortable: Boolean(field.sortable ?? field.store) && !isX2many(field) && type !== "binary",
  };
}

/** Leaves out the names that are no field, or none that a card can show. */
export const readableColumns = (names: string[], fields: Fields): Column[] =>
  names.filter((name) => isReadable(fields.get(name))).map((name) => columnOf(name, fields));

/** The first of each name. */
export const distinct = <T extends { name: string }>(items: T[]): T[] =>
  items.filter((item, index) => items.findIndex(({ name }) => name === item.name) === index);

/** What has to be read to draw the columns. */
export const fieldsFor = (columns: Column[]): string[] => [
  ...new Set(
    columns.flatMap(({ name, currency_field, model_field }) => [name, currency_field ?? model_field ?? []].flat()),
  ),
];

export const only = (row: Row, names: string[]): Row => (
  { id: row.id, ...Object.fromEntries(names.map((name) => [name, row[name]])) }
);

/** A record as a view's conditions see it: a many2one is its id. */
export function valuesOf(row: Row, fields: Fields): Scope {
  const plain = (name: string, value: unknown): unknown =>
    fields.get(name)?.type === "many2one" && Array.isArray(value) ? value[0] : value;
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [name, plain(name, value)]));
}
