/** What a run showed after each step, as named values that can be compared with another Odoo's. Ids are left out. */
import type { Table, Value } from "../../../profiles/profile.ts";
import { type Numbering, readNumberings } from "../../../profiles/sequences.ts";
import type { OrmCall } from "../../../profiles/wire.ts";
import type { Shown } from "../../core/change.ts";
import { isRecord } from "../../core/result.ts";
import { shownField, shownValue } from "../../odoo/screen/display.ts";
import type { Screen } from "../../odoo/screen/screen.ts";
import { type FormSnapshot, readForm } from "../../odoo/screen/snapshot.ts";
import type { Seen } from "../../page/protocol.ts";

/** By `state`, `partner_id` or `order_line[0].price_unit`. */
export type Values = Map<string, Shown>;

/** The page of a view of many records. A group is a row too. */
export interface Rows {
  total: number;
  columns: string[];
  rows: Values[];
}

export interface Snapshot {
  /** `ok`, or the refusal. */
  outcome: string;
  /** The step's other errors and warnings. */
  errors: string[];
  /** The model of the screen, and of the dialog over it. */
  screen: string;
  /** Of the open record, and of those that the step created. */
  ids: number[];
  /** Of the top form. */
  values: Values;
  rows?: Rows;
  /** What `orm_call` returned. */
  result: Values;
}

export interface Trace {
  /** What `${unique}` stood for. */
  unique: string;
  /** In milliseconds since 1970. */
  began: number;
  ended: number;
  /** One for each step that ran. */
  snapshots: Snapshot[];
  /** The sequences of its database. */
  numberings: Numbering[];
}

const isGenerated = (name: string, value: unknown): boolean =>
  typeof value === "number" ? /(^|_)u?id$/.test(name) : typeof value === "string" && /(^|_)token$/.test(name);

/** A result gives a record that has no name by its id. */
const withoutIds = (value: Value): Value =>
  Array.isArray(value) ? value.map((link) => ({ ...link, name: link.name || "(a record)" })) : value;

function fieldValues(field: FormSnapshot["fields"][number]): [string, Shown][] {
  // Values such as totals are only known by what is drawn, and nothing is drawn on a closed tab.
  const isUndrawn = field.offscreen && ["binary", "json"].includes(field.type);
  if (field.hidden === "invisible" || isUndrawn || isGenerated(field.name, field.value)) return [];
  return [[field.knownAs ?? field.name, shownField({ ...field, value: withoutIds(field.value) }, Infinity)]];
}

function cellValues(cells: Record<string, Value>, prefix = ""): [string, Shown][] {
  return Object.entries(cells).filter(([name, value]) => !isGenerated(name, value))
    .map(([name, value]) => [prefix + name, shownValue(withoutIds(value), Infinity)]);
}

function formValues({ fields, lists }: FormSnapshot): [string, Shown][] {
  const cells = [...lists].flatMap(([list, { rows, offset = 0 }]) =>
    rows.flatMap(({ cells }, index) => cellValues(cells, `${list}[${offset + index}].`))
  );
  return [...fields.flatMap(fieldValues), ...cells];
}

function rowsOf({ total, columns, rows, groups = [] }: Seen<Table>): Rows {
  const all = [
    ...groups.map(({ name, count, totals }) => ({ ...totals, group: `${name} (${count})` })),
    ...rows.map(({ cells, group = null }) => ({ ...cells, group })),
  ];
  const names = [...groups.length ? ["group"] : [], ...columns.map(({ name }) => name)];
  return { total, columns: names, rows: all.map((cells) => new Map(cellValues(cells))) };
}

/** The top form with its lines, or else the rows of the top view. */
export async function screenSnapshot(screen: Screen): Promise<Pick<Snapshot, "screen" | "values" | "rows">> {
  const { layer, tab, profile } = screen;
  const { model, state } = screen.scene.location;
  const form = tab.dialog ? undefined : await readForm(screen, layer);
  const table = tab.dialog || form?.model ? undefined : await profile.table(layer);
  const values: Values = new Map(form && formValues(form));
  if (state && !screen.dialog) values.set("state", state);
  const dialog = screen.dialog ? `, under a dialog${form?.model ? ` of ${form.model}` : ""}` : "";
  return { screen: (model ?? "a page") + dialog, values, rows: table && rowsOf(table) };
}

const isId = (value: unknown): boolean => Number.isInteger(value);

/** The parts of a method's result, by their paths. A linked record is its name, and a list of ids its length. */
function partsOf(value: unknown, path: string): [string, Shown][] {
  if (isRecord(value)) {
    return Object.entries(value).flatMap(([key, item]) =>
      isGenerated(key, item) ? [] : partsOf(item, `${path}.${key}`)
    );
  }
  if (!Array.isArray(value)) return [[path, value as Shown]];
  if (value.length === 2 && isId(value[0]) && typeof value[1] === "string") return [[path, value[1]]];
  const items = value.every(isId) ? [] : value.flatMap((item, index) => partsOf(item, `${path}[${index}]`));
  return [[`${path}.length`, value.length], ...items];
}

/** `created` are the ids that the call reported as new, one of which may be all that it returned. */
export function resultValues(result: unknown, created: number[]): Values {
  return new Map(result === undefined || created.includes(result as number) ? [] : partsOf(result, "result"));
}

export function numberingsOf({ orm }: Screen): Promise<Numbering[]> {
  const ask = <Row>(call: OrmCall): Promise<Row[]> =>
    orm.attempt<Row[]>(call).then((rows) => Array.isArray(rows) ? rows : []);
  return readNumberings(orm.capabilities, ask);
}
