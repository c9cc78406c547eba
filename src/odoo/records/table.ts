/** Fields as the columns of a card. */
import { fieldsIn } from "../../../profiles/arch.ts";
import { clip } from "../../core/budget.ts";
import type { Column, Row, Table } from "../../core/cards.ts";
import { pickNamed } from "../../core/matching.ts";
import { type FieldInfo, type Fields, isX2many, nameOf, type Orm, unlessDenied } from "../client/orm.ts";

export const NAMES_IN_CELL = 4;
const LONGEST_CELL = 500;
const DEFAULT_COLUMNS = 8;
/** A table has no use for these. */
const UNREADABLE = ["binary", "image", "json", "properties", "properties_definition", "serialized"];

export const isReadable = (field: FieldInfo | undefined): boolean => Boolean(field && !UNREADABLE.includes(field.type));

/** The field with that technical name or label. @throws `not_found` or `ambiguous` */
export function fieldNamed(given: string, fields: Fields): FieldInfo {
  const labelled = (field: FieldInfo) => ({ name: field.name, label: field.string, field });
  return fields.get(given) ?? pickNamed("field", given, [...fields.values()].map(labelled)).field;
}

/** The columns of the model's own list view. */
export async function listedFields(orm: Orm, model: string): Promise<string[]> {
  const [fields, view] = [await orm.fields(model), await orm.view(model, "list")];
  const names = fieldsIn(view.arch).map(({ name }) => name).filter((name) => isReadable(fields.get(name)));
  const isLight = (name: string): boolean => !isX2many(fieldNamed(name, fields));
  const kept = names.length > DEFAULT_COLUMNS ? names.filter(isLight) : names;
  // A list begins with what names a record, and ends with its amount and status.
  const shown = kept.length > DEFAULT_COLUMNS ? [...kept.slice(0, DEFAULT_COLUMNS - 3), ...kept.slice(-3)] : kept;
  return shown.length ? shown : ["display_name"];
}

export function columnsOf(names: string[], fields: Fields): Column[] {
  return names.map((name) => fieldNamed(name, fields)).map((field) => {
    const { name, string: label, type, relation, selection, digits } = field;
    const currency_field = [field.currency_field, "currency_id"].find((name) =>
      type === "monetary" && name && fields.has(name)
    );
    const sortable = Boolean(field.sortable ?? field.store) && !isX2many(field) && type !== "binary";
    return { name, label, type, relation, selection, currency_field, decimals: digits?.[1], sortable };
  });
}

/** What has to be read to draw the columns. */
export const fieldsFor = (columns: Column[]): string[] => [
  ...new Set(columns.flatMap(({ name, currency_field }) => currency_field ? [name, currency_field] : [name])),
];

export async function cardTableOf(orm: Orm, columns: Column[], rows: Row[]): Promise<Table> {
  const namesIn = async ({ name, relation }: Column): Promise<[string, Record<number, string>]> => {
    const ids = [...new Set(rows.flatMap((row) => (row[name] as number[] || []).slice(0, NAMES_IN_CELL)))];
    const found = relation && ids.length ? await unlessDenied(orm.quiet.rows(relation, ids, ["display_name"])) : [];
    return [name, Object.fromEntries((found ?? []).map((row) => [row.id, nameOf(row)]))];
  };
  const short = (_key: string, value: unknown): unknown =>
    typeof value === "string" ? clip(value, LONGEST_CELL) : value;
  const names = Object.fromEntries(await Promise.all(columns.filter(isX2many).map(namesIn)));
  return { columns, records: JSON.parse(JSON.stringify(rows, short)), names };
}
