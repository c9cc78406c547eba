/** Rows, with the names and currencies that a card needs to draw them. */
import { clip } from "../../core/budget.ts";
import { type Column, referenceOf, type Row, type Table } from "../../core/cards.ts";
import { failedWith } from "../../core/failure.ts";
import { escapeHtml } from "../../core/values.ts";
import { isX2many, nameOf, type Orm, unlessDenied } from "../client/orm.ts";
import { readCurrencies } from "./locale.ts";
import { textOfHtml } from "./values.ts";

const LONGEST_CELL = 500;
const NAMES_IN_CELL = 4;

/** By id. A record that the user may not read has none. */
export async function readNames(orm: Orm, model: string, ids: number[]): Promise<Record<number, string>> {
  const found = ids.length ? await unlessDenied(orm.quiet.rows(model, [...new Set(ids)], ["display_name"])) : [];
  return Object.fromEntries((found ?? []).map((row) => [row.id, nameOf(row)]));
}

/** A reference is "model,id". Its model may have been uninstalled since. */
async function namesOfReferences(orm: Orm, references: string[]): Promise<Record<string, string>> {
  const byModel = Map.groupBy(references.map((reference) => reference.split(",")), ([model]) => model);
  const named = await Promise.all([...byModel].map(async ([model, pairs]) => {
    const names = await readNames(orm, model, pairs.map(([, id]) => Number(id)))
      .catch((error) => failedWith(error, "odoo_error") ? {} : Promise.reject(error));
    return Object.entries(names).map(([id, name]) => [`${model},${id}`, name]);
  }));
  return Object.fromEntries(named.flat());
}

/** Html that is cut within a tag would lose the note that says so. */
function shortened(row: Row, columns: Column[]): Row {
  const short = (name: string, value: unknown): unknown => {
    if (typeof value !== "string" || value.length <= LONGEST_CELL) return value;
    const isHtml = columns.some((column) => column.name === name && column.type === "html");
    return isHtml ? escapeHtml(clip(textOfHtml(value), LONGEST_CELL)) : clip(value, LONGEST_CELL);
  };
  return Object.fromEntries(Object.entries(row).map(([name, value]) => [name, short(name, value)])) as Row;
}

export async function cardTableOf(orm: Orm, columns: Column[], rows: Row[], mostNames = NAMES_IN_CELL): Promise<Table> {
  const filled = <T>(name = ""): T[] => rows.map((row) => row[name] as T).filter(Boolean);
  const namesIn = async (column: Column): Promise<[string, Table["names"][string]]> => [
    column.name,
    await (column.relation
      ? readNames(orm, column.relation, filled<number[]>(column.name).flatMap((ids) => ids.slice(0, mostNames)))
      : namesOfReferences(orm, rows.flatMap((row) => referenceOf(column, row) ?? []))),
  ];
  const currencyIds = columns.flatMap(({ currency_field }) => filled<[number]>(currency_field).map(([id]) => id));
  const [currencies, ...names] = await Promise.all([
    readCurrencies(orm, "id", currencyIds),
    ...columns.filter((column) => isX2many(column) || column.type === "reference" || column.model_field).map(namesIn),
  ]);
  return { columns, records: rows.map((row) => shortened(row, columns)), names: Object.fromEntries(names), currencies };
}
