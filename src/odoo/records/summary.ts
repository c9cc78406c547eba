/** One record in short. What matters of a model is what its own views show first. */
import { fieldsIn, type ShownField } from "../../../profiles/arch.ts";
import type { View } from "../../../profiles/data.ts";
import { clip } from "../../core/budget.ts";
import { type Column, isNumeric, type Related, type Row, type SummaryCard, type Table } from "../../core/cards.ts";
import type { Data } from "../../core/result.ts";
import { type Fields, nameOf, type Orm, unlessDenied } from "../client/orm.ts";
import { cardTableOf, columnsOf, fieldsFor, isReadable, listedFields, NAMES_IN_CELL } from "./table.ts";

const MOST = { fields: 14, related: 3, lines: 5 };

const isBlank = (value: unknown): boolean => !value || (Array.isArray(value) && !value.length);

/** What a line is, and its first and last number: for an order, product, quantity and subtotal. */
function keyColumns(listed: string[], fields: Fields): Column[] {
  const columns = columnsOf(listed.filter((name) => isReadable(fields.get(name))), fields);
  const numbers = columns.filter(isNumeric);
  const subject = columns.find(({ type }) => ["char", "text", "many2one"].includes(type));
  const [name] = columnsOf(["display_name"], fields);
  return [...new Set([subject ?? name, numbers[0], numbers.at(-1)])].filter((column) => column !== undefined);
}

async function relatedOf(orm: Orm, form: View, shown: ShownField, column: Column, ids: number[]): Promise<Related> {
  const { relation: model = "" } = column;
  const own = form.lists[shown.name];
  const columns = keyColumns(own ? fieldsIn(own).map(({ name }) => name) : shown.columns, await orm.fields(model));
  const rows = await orm.rows(model, ids.slice(0, MOST.lines), [...fieldsFor(columns), "display_name"]);
  return { field: shown.name, label: column.label, model, total: ids.length, ...await cardTableOf(orm, columns, rows) };
}

function inText({ columns, names }: Table, row: Row): Record<string, unknown> {
  return Object.fromEntries(columns.map(({ name }) => {
    const value = row[name];
    const named = (id: number): string => names[name][id] ?? `#${id}`;
    if (name in names) {
      const ids = value as number[];
      const rest = ids.length - NAMES_IN_CELL;
      return [name, [...ids.slice(0, NAMES_IN_CELL).map(named), ...rest > 0 ? [`… ${rest} more`] : []]];
    }
    return [name, typeof value === "string" ? clip(value, 300) : value];
  }));
}

export async function summary(orm: Orm, model: string, id: number): Promise<Data> {
  const fields = await orm.fields(model);
  // One view at a time: on Python 3.11 two at once can make Odoo fail (see `isParserRace`).
  const listed = await listedFields(orm, model);
  const [form, title] = await Promise.all([orm.view(model, "form"), orm.titleOf(model)]);
  const shown = fieldsIn(form.arch).filter(({ name }) => isReadable(fields.get(name)));
  const isLines = (name: string): boolean => fields.get(name)?.type === "one2many";
  const lines = shown.filter(({ name }) => isLines(name));
  const onForm = (onTab: boolean): string[] => shown.filter(({ isOnTab }) => isOnTab === onTab).map(({ name }) => name);
  const wanted = [...new Set([...listed, ...onForm(false), ...onForm(true)])]
    .filter((name) => !isLines(name) && fields.get(name)?.type !== "html");
  const candidates = columnsOf(wanted.slice(0, 3 * MOST.fields), fields);
  const read = (names: string[], orm: Orm): Promise<Row[]> => orm.allRows(model, [id], ["display_name", ...names]);
  // A computed field may need a right that the user lacks for another model.
  const [row] = await unlessDenied(read([...fieldsFor(candidates), ...lines.map(({ name }) => name)], orm.quiet)) ??
    await read(fieldsFor(candidates.filter(({ name }) => fields.get(name)?.store)), orm);

  const name = nameOf(row);
  const says = ({ name: field, type }: Column): boolean =>
    row[field] !== name && (!isBlank(row[field]) || (type === "monetary" && listed.includes(field) && field in row));
  const columns = candidates.filter(says).slice(0, MOST.fields);
  const kept = Object.fromEntries(["id", ...fieldsFor(columns)].map((name) => [name, row[name]])) as Row;
  const relatedLines = (field: ShownField): Promise<Related | undefined> =>
    unlessDenied(relatedOf(orm.quiet, form, field, columnsOf([field.name], fields)[0], row[field.name] as number[]));
  const [table, ...allRelated] = await Promise.all([
    cardTableOf(orm, columns, [kept]),
    ...lines.filter(({ name }) => !isBlank(row[name])).slice(0, MOST.related).map(relatedLines),
  ]);
  const related = allRelated.filter((lines) => lines !== undefined);
  const record_url = orm.urlOf(model, id);
  const about = { model, record_id: id, name, record_url };
  const card: SummaryCard = { card_type: "summary", ...about, title, ...table, related, ...orm.place };
  return {
    ...about,
    fields: inText(table, row),
    related: related.map((lines) => {
      const { field, model, total, records } = lines;
      return { field, model, total, records: records.map((line) => ({ id: line.id, ...inText(lines, line) })) };
    }),
    card,
  };
}
