/** How a step names a record, so that another run and another database find the same one. */
import { isDeepStrictEqual } from "node:util";
import type { Link, Table } from "../../../profiles/profile.ts";
import { unlessThrows } from "../../core/failure.ts";
import { fold, rankByName } from "../../core/matching.ts";
import type { Seen } from "../../page/protocol.ts";
import {
  NAME_SEARCH_LIMIT,
  type RecordQuery,
  recordQueryOf,
  type RecordSource,
  searchable,
} from "../client/find_record.ts";
import type { Orm } from "../client/orm.ts";
import { Reference } from "./names.ts";
import type { StepRecorder } from "./step_recorder.ts";

/** The shortest name that finds this record and no other. `asked` is a text that is known to. */
async function uniqueName(orm: Orm, source: RecordSource, link: Link, asked?: string): Promise<string | undefined> {
  const { model, domain, context } = source;
  for (const name of new Set([link.name.replace(/^\[.*?\] /, ""), link.name])) {
    if (asked !== undefined && fold(asked) === fold(name)) return name;
    const [args, kwargs] = [[searchable(name), domain], { limit: NAME_SEARCH_LIMIT, context }];
    const found = await orm.attempt<[number, string][]>({ model, method: "name_search", args, kwargs });
    const best = Array.isArray(found) ? rankByName(name, found, ([, name]) => String(name).split("\n")[0]) : [];
    if (best.length === 1 && best[0][0] === link.id) return name;
  }
  return asked;
}

const onlyById = (model: string, { name, id }: Link): string =>
  `"${name}" has no name of its own, so it is given by its id in this database (${model} ${id})`;

/** What stands for the id of a record, if the recording has made it. `name` is the one that the screen gives it. */
export async function referenceTo(
  { history, screen }: StepRecorder,
  model: string,
  id: number,
  name?: string,
): Promise<Reference | undefined> {
  if (!history.names.idOf(model, id)) await history.made.addIfMade(screen.orm, model, id, name);
  return history.names.idOf(model, id);
}

/** For the record that a value of the field being set has turned out to mean. */
export async function nameChosenRecord(
  step: StepRecorder,
  source: RecordSource,
  query: RecordQuery,
  link: Link,
): Promise<void> {
  const { field, screen, caveats } = step;
  if (!field) return;
  const made = await referenceTo(step, source.model, link.id);
  const asked = query.index === undefined ? query.name : undefined;
  const name = made ? undefined : await uniqueName(screen.orm, source, link, asked);
  if (!made && !name) caveats.push(onlyById(source.model, link));
  const record = name ? { name } : { id: made ?? link.id };
  if (field.isReference) {
    return void field.chosenRecords.push({
      isFor: () => true,
      name: link.name,
      value: { model: source.model, ...record },
    });
  }
  const isFor = (value: unknown): boolean => isDeepStrictEqual(unlessThrows(() => recordQueryOf("", value)), query);
  const { attributes } = query;
  field.chosenRecords.push({ isFor, name: link.name, value: attributes ? { ...record, attributes } : name ?? record });
  // An id belongs to the model of the field that it was picked in, which may be the twin of the one that was named.
  if (!name) field.name = field.driven ?? field.name;
}

/** For a record that was opened by its id or name. */
export async function nameOpenedRecord(step: StepRecorder, model: string, link: Link): Promise<void> {
  const made = await referenceTo(step, model, link.id, link.name);
  const source = { model, domain: [], context: {} };
  const name = made || !link.name ? undefined : await uniqueName(step.screen.orm, source, link);
  step.setArgument("name", name, link.name);
  step.setArgument("res_id", name ? undefined : made ?? link.id);
  if (!made && !name) step.caveats.push(onlyById(model, link));
  if (made) step.log?.gap(`"${link.name}" was made during the recording, and has another id in another run`);
  else step.log?.openView(model, link.id, "form");
}

/** What finds a row again: its record's id if the recording made that, else its name if no other row has it. */
async function nameOfRow(
  step: StepRecorder,
  { model, rows }: Seen<Table>,
  line: number,
  given: unknown,
): Promise<unknown> {
  const { id, title } = rows[line];
  const made = model && id && await referenceTo(step, model, id, title);
  if (made) return Reference.joining(["id:", made]);
  if (/\D/.test(title) && rows.filter((row) => fold(row.title) === fold(title)).length === 1) return title;
  if (model && id && given === `id:${id}`) step.caveats.push(onlyById(model, { id, name: title }));
  return given;
}

/** For a row that is about to be opened. */
export async function nameOpenedRow(step: StepRecorder, table: Seen<Table>, line: number): Promise<void> {
  step.setArgument(
    "index_or_text",
    await nameOfRow(step, table, line, step.args.index_or_text),
    table.rows[line].title,
  );
}

/** For the rows that `list_view` is about to select, or the card that it is about to move. */
export async function nameChosenRows(
  step: StepRecorder,
  argument: "select" | "move",
  table: Seen<Table>,
  lines: number[],
): Promise<void> {
  const given = step.args[argument];
  if (step.tool !== "list_view" || !given) return;
  const [asked, names] = [argument === "move" ? [Object(given).card] : given as unknown[], [] as unknown[]];
  for (const [index, line] of lines.entries()) names.push(await nameOfRow(step, table, line, asked[index]));
  const titles = lines.map((line) => `"${table.rows[line].title}"`).join(", ");
  step.setArgument(argument, argument === "move" ? { ...given, card: names[0] } : names, titles);
}

/** How many of the rows that a search has found are looked at. */
const MOST_FOUND = 5;

/** After a search for the name that Odoo gave to a record of the recording, or for a part of it. */
export async function nameSoughtRecord(step: StepRecorder): Promise<void> {
  const { screen, history: { names } } = step;
  const text = fold(String(step.args.text ?? ""));
  const { model, rows = [] } = /\d/.test(text) && !screen.tab.dialog && await screen.profile.table(screen.layer) || {};
  const found = rows.filter(({ title }) => fold(title).includes(text));
  for (const { id, title } of found.slice(0, MOST_FOUND)) {
    const isGenerated = model && id && await referenceTo(step, model, id, title) && names.hasGenerated(title);
    if (isGenerated && found.length === 1) step.setArgument("text", title, String(step.args.text));
  }
}
