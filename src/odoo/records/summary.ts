/** One record as its form shows it, without the empty fields. */
import type { Phrase } from "../../../profiles/form_layout.ts";
import { showsLines, TAX_TOTALS } from "../../../profiles/formats.ts";
import type { Column, SummaryCard, Table, Total } from "../../core/cards.ts";
import { type Data, terse } from "../../core/result.ts";
import { nameOf, type Orm, unlessDenied } from "../client/orm.ts";
import { distinct, fieldNamed, fieldsFor, only, readableColumns } from "./columns.ts";
import { type Entry, fieldsIn, type Form, readForm } from "./form.ts";
import { type Lines, readLines } from "./lines.ts";
import { defaultFields, readList } from "./list.ts";
import { readPlace } from "./locale.ts";
import { cardTableOf } from "./table.ts";
import { isBlank, resultValueOf, wordsOf } from "./values.ts";

/** Further lists are given as names, like tags. */
const MOST = { lists: 4, names: 20, leading: 14 };

const columnsOf = (entries: Entry[]): Column[] => entries.map(({ column }) => column);

function totalsOf({ row, taxTotals, amounts }: Form, entries: Entry[]): Total[] {
  const total = ({ name, label, currency_field = "", tab }: Column): Total => (
    { label, amount: row[name] as number, currency: (row[currency_field] as [number] | undefined)?.[0], tab }
  );
  const last = amounts.at(-1);
  const taxes = taxTotals && last
    ? TAX_TOTALS.linesOf(row[taxTotals.name], last.label).map((line) => ({
      ...total(last),
      ...line,
      tab: taxTotals.tab,
    }))
    : [];
  return [...taxes, ...columnsOf(entries).map(total)];
}

function sentenceOf(phrase: Phrase, { row, inPhrases }: Form, names: Table["names"]): string {
  const words = (part: Phrase[number]): string => {
    if (typeof part === "string") return part;
    const column = inPhrases.find(({ name }) => name === part.field);
    return column ? wordsOf(column, row, names) : "";
  };
  return phrase.map(words).join(" ").replace(/\s+/g, " ").replace(/ (?=[.,)])|(?<=\() /g, "").trim();
}

/** A form tells two fields of one label and tab apart by their groups. */
function labelAmong(entries: Entry[], { column: { label }, group, tab }: Entry): string {
  const isShared = entries.filter((other) => other.column.label === label && other.tab === tab).length > 1;
  return isShared && group ? `${group}: ${label}` : label;
}

async function readLists(orm: Orm, form: Form, entries: Entry[]): Promise<Lines[]> {
  const lists: (Lines | undefined)[] = [];
  for (const entry of entries.filter(({ column, element }) => showsLines(column.type, element)).slice(0, MOST.lists)) {
    lists.push(await unlessDenied(readLines(orm.quiet, form, entry)));
  }
  return lists.filter((lines) => lines !== undefined);
}

export async function summary(orm: Orm, model: string, id: number): Promise<Data> {
  const fields = await orm.fields(model);
  // One view at a time: on Python 3.11 two at once can make Odoo fail (see `isParserRace`).
  const listed = readableColumns(defaultFields(await readList(orm, model), fields), fields);
  const [form, title, place] = await Promise.all([
    readForm(orm, model, id, listed),
    orm.titleOf(model),
    readPlace(orm),
  ]);
  const { row, entries, tabs, ribbons } = form;
  const name = nameOf(row);
  const says = (column: Column): boolean => !isBlank(column, row) && row[column.name] !== name;
  const isAmount = (column: Column): boolean => Boolean(column.currency_field) && column.name in row;
  const totals = entries.filter(({ isTotal, column }) => isTotal && isAmount(column));
  const filled = entries.filter((entry) => says(entry.column) && !totals.includes(entry));
  const lists = await readLists(orm, form, filled);
  const isList = ({ name }: { name: string }): boolean => lists.some(({ related }) => related.field === name);
  const facts = filled.filter((entry) => !isList(entry));

  // The text also has the leading fields, so that a program finds them whatever state the record is in.
  const isListedAmount = (column: Column): boolean => listed.includes(column) && column.type === "monetary";
  const inText = distinct([
    ...form.leading.filter((column) => says(column) || isListedAmount(column) && column.name in row).slice(
      0,
      MOST.leading,
    ),
    ...columnsOf(filled),
    ...readableColumns(facts.flatMap(({ after }) => fieldsIn(after)), fields).filter(says),
    ...[...form.amounts, ...columnsOf(totals)].filter(isAmount),
  ]).filter((column) => column.type !== "one2many" || !isList(column));
  const all = distinct([...columnsOf([...facts, ...totals]), ...inText, ...form.inPhrases]);
  const { records: [short], names, currencies } = await cardTableOf(orm, all, [row], MOST.names);
  const warnings = form.alerts.map((alert) => sentenceOf(alert, form, names)).filter(Boolean);
  const about = { model, record_id: id, name, record_url: orm.urlOf(model, id) };
  const card: SummaryCard = {
    card_type: "summary",
    ...about,
    ...place,
    title,
    columns: facts.map((entry) => (
      { ...entry.column, label: labelAmong(facts, entry), unit: sentenceOf(entry.after, form, names) || undefined }
    )),
    records: [only(short, fieldsFor([...columnsOf(facts), ...inText]))],
    names,
    currencies,
    related: lists.map(({ related }) => {
      const before = filled.slice(0, filled.findIndex(({ name }) => name === related.field));
      // Two lists under one heading need their own names.
      const isShared = lists.filter((other) => other.related.label === related.label).length > 1;
      const label = isShared ? fieldNamed(related.field, fields).string : related.label;
      return { ...related, label, position: before.filter((entry) => !isList(entry)).length };
    }),
    totals: totalsOf(form, totals),
    tabs,
    ribbons,
    warnings,
  };
  return {
    ...about,
    ...terse({ ribbons, warnings }),
    fields: Object.fromEntries(inText.map((column) => [column.name, resultValueOf(column, row, names)])),
    related: lists.map(({ data }) => data),
    card,
  };
}
