/** One record, read as its form view would. */
import { listIn, parseArch, type XmlElement } from "../../../profiles/arch.ts";
import type { View } from "../../../profiles/data.ts";
import {
  fieldsEverShown,
  type FormField,
  type FormLayout,
  layoutOf,
  namesDeciding,
  type Phrase,
} from "../../../profiles/form_layout.ts";
import { showsLines, TAX_TOTALS } from "../../../profiles/formats.ts";
import { type Column, isNumeric, type Row } from "../../core/cards.ts";
import type { Scope } from "../../core/python.ts";
import { type FieldInfo, type Fields, type Orm, unlessDenied } from "../client/orm.ts";
import { columnOf, distinct, fieldsFor, isReadable, readableColumns, valuesOf } from "./columns.ts";
import { scopeOf } from "./locale.ts";

/** A field of the form, with its column. Only a number keeps what comes `after` it: its unit. */
export type Entry = FormField & { column: Column };

export interface Form extends Pick<FormLayout, "ribbons" | "alerts"> {
  view: View;
  /** What the view's expressions see. */
  scope: Scope;
  row: Row;
  /** The fields that it shows of this record, each once. */
  entries: Entry[];
  tabs: string[];
  taxTotals?: FormField;
  /** The fields for which the tax totals stand. */
  amounts: Column[];
  /** The fields within alerts and units. */
  inPhrases: Column[];
  /** The list's columns and then the form's first fields, whether or not it shows them of this record. */
  leading: Column[];
}

const MOST_LEADING = 42;

export const fieldsIn = (phrase: Phrase): string[] =>
  phrase.flatMap((part) => typeof part === "string" ? [] : part.field);

/** A computed field may need a right that the user lacks for another model. Then only the stored ones are read. */
async function readAllowed(fields: Fields, names: string[], read: (names: string[]) => Promise<Row[]>): Promise<Row> {
  const known = [...new Set(names)].filter((name) => fields.has(name));
  const attempt = (names: string[]): Promise<Row[]> => read(["display_name", ...names]);
  return (await unlessDenied(attempt(known)) ?? await attempt(known.filter((name) => fields.get(name)?.store)))[0];
}

function entryOf(field: FormField, fields: Fields): Entry {
  const { name, element, isLabelled, group, tab } = field;
  const column = columnOf(name, fields, element);
  // A text or a list with no label goes by the heading above it.
  const isList = showsLines(column.type, element) && (listIn(element) || !element.attributes.widget);
  const heading = isList ? group ?? tab : ["text", "html"].includes(column.type) ? group : undefined;
  const label = field.label ?? (isLabelled ? undefined : heading) ?? columnOf(name, fields).label;
  const isUnit = (name: string): boolean => fields.has(name) && !isNumeric(columnOf(name, fields));
  const after = isNumeric(column) && fieldsIn(field.after).every(isUnit) ? field.after : [];
  return { ...field, after, column: { ...column, label, tab } };
}

/** Words that the form computes for itself, such as the label of another field. */
const isCaption = ({ type, store, readonly }: Partial<FieldInfo> = {}): boolean =>
  Boolean(type === "char" && readonly && !store);

/** Leaves out the unlabelled fields that are only a unit or a caption. */
function entriesOf(layout: FormLayout, fields: Fields): Entry[] {
  const all = layout.fields.filter(({ name }) => isReadable(fields.get(name))).map((field) => entryOf(field, fields));
  const units = all.flatMap(({ after }) => fieldsIn(after));
  return distinct(
    all.filter(({ name, isLabelled }) => isLabelled || !units.includes(name) && !isCaption(fields.get(name))),
  );
}

function leadingOf(arch: XmlElement, fields: Fields, listed: Column[]): Column[] {
  const onForm = readableColumns(fieldsEverShown(arch), fields)
    .filter(({ name, type }) => !["one2many", "html"].includes(type) && !isCaption(fields.get(name)));
  return distinct([...listed, ...onForm]).slice(0, MOST_LEADING);
}

/** `listed` are the columns of the model's list. @throws `not_found` */
export async function readForm(orm: Orm, model: string, id: number, listed: Column[]): Promise<Form> {
  const fields = await orm.fields(model);
  const kind = { model, method: "get_formview_id", args: [[id]] };
  const [own] = orm.capabilities.hasFormsByKind ? [await orm.attempt(kind)].flat(2) : [];
  const view = await orm.view(model, "form", typeof own === "number" ? own : undefined);
  const arch = parseArch(view.arch, orm.capabilities.widgetAliases);
  const deciding = await readAllowed(fields, namesDeciding(arch), (names) => orm.quiet.allRows(model, [id], names));
  const scope = { ...await scopeOf(orm), ...valuesOf(deciding, fields) };
  const layout = layoutOf(arch, scope);
  const { ribbons, alerts } = layout;
  const entries = entriesOf(layout, fields);
  const taxTotals = layout.fields.find(({ element }) => element.attributes.widget === TAX_TOTALS.widget);
  const amounts = readableColumns(taxTotals ? TAX_TOTALS.amounts : [], fields);
  const inPhrases = readableColumns([...alerts, ...entries.map(({ after }) => after)].flatMap(fieldsIn), fields);
  const leading = leadingOf(arch, fields, listed);
  const wanted = fieldsFor([...entries.map(({ column }) => column), ...amounts, ...inPhrases, ...leading]);
  // By `read`, which leaves archived records out of an x2many, as the form does.
  const read = (names: string[]): Promise<Row[]> => orm.quiet.read(model, [id], names);
  const row = await readAllowed(fields, taxTotals ? [...wanted, taxTotals.name] : wanted, read);
  const tabs = [...new Set(layout.fields.flatMap(({ tab }) => tab ?? []))];
  return { view, scope, row, entries, tabs, ribbons, alerts, taxTotals, amounts, inPhrases, leading };
}
