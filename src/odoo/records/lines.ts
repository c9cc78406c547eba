/** The lines of a form's x2many field. */
import { dictionaryOf, listIn, parseArch } from "../../../profiles/arch.ts";
import { type Column, isNumeric, type Related, type Row } from "../../core/cards.ts";
import type { Data } from "../../core/result.ts";
import type { Orm } from "../client/orm.ts";
import { columnOf, distinct, isText } from "./columns.ts";
import type { Entry, Form } from "./form.ts";
import { declaredColumns, fieldsOfListing, listingOf, readList, tableOfListing } from "./list.ts";
import { isBlank, resultValueOf } from "./values.ts";

const MOST = { onCard: 20, inText: 5 };

export interface Lines {
  related: Omit<Related, "position">;
  /** The same for the text of the result. */
  data: Data;
}

/** What a line is, and its first and last number. Each line in a result has these, empty or not. */
function keyColumns(declared: Column[], name: Column): Column[] {
  const numbers = declared.filter(isNumeric);
  return [declared.find(isText) ?? name, ...numbers.slice(0, 1), ...numbers.slice(-1)];
}

export async function readLines(orm: Orm, { view, scope, row }: Form, { element, column }: Entry): Promise<Lines> {
  const ids = row[column.name] as number[];
  const { name, relation: model = "", label, tab } = column;
  const fields = await orm.fields(model);
  const context = { ...await orm.context(), ...dictionaryOf(element, "context", scope) };
  const list = listIn(element) ??
    (view.lists[name] ? parseArch(view.lists[name]) : await readList(orm.withContext(context), model));
  const listing = listingOf(model, fields, [{ list, scope: { context, uid: scope.uid, parent: scope } }]);
  const keys = keyColumns(declaredColumns(list, fields), columnOf("display_name", fields));
  const wanted = [...new Set([...fieldsOfListing(listing), ...keys.map(({ name }) => name), "display_name"])];
  const rows = await orm.rows(model, ids.slice(0, MOST.onCard), wanted);
  const table = await tableOfListing(orm, listing, rows, ["display_name"]);
  const inText = (row: Row): Data => {
    const { kind, name, hidden } = table.styles?.[row.id] ?? {};
    const shown = table.columns.filter((column) => !kind && !isBlank(column, row) && !hidden?.includes(column.name));
    const cells = distinct([...keys, ...shown]).map((column) => [column.name, resultValueOf(column, row, table.names)]);
    return { id: row.id, ...kind && { [kind]: name }, ...Object.fromEntries(cells) };
  };
  const about = { field: name, model, total: ids.length };
  return {
    related: { ...about, label, tab, ...table },
    data: { ...about, records: rows.slice(0, MOST.inText).map(inText) },
  };
}
