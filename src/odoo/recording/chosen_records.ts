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

/** For the record that a value of the field being set has turned out to mean. */
export async function nameChosenRecord(
  { field, history, screen, caveats }: StepRecorder,
  source: RecordSource,
  query: RecordQuery,
  link: Link,
): Promise<void> {
  if (!field) return;
  const made = history.names.idOf(source.model, link.id);
  const asked = query.index === undefined ? query.name : undefined;
  const name = made ? undefined : await uniqueName(screen.orm, source, link, asked);
  if (!made && !name) caveats.push(onlyById(source.model, link));
  const record = name ? { name } : { id: made ?? link.id };
  const isFor = (value: unknown): boolean => isDeepStrictEqual(unlessThrows(() => recordQueryOf("", value)), query);
  const { attributes } = query;
  field.chosenRecords.push({ isFor, name: link.name, value: attributes ? { ...record, attributes } : name ?? record });
  // An id belongs to the model of the field that it was picked in, which may be the twin of the one that was named.
  if (!name) field.name = field.driven ?? field.name;
}

async function wasMadeWhileRecording(step: StepRecorder, model: string, id: number): Promise<boolean> {
  const { history, screen: { orm } } = step;
  const since = new Date(history.since).toISOString().slice(0, 19).replace("T", " ");
  const domain = [["id", "=", id], ["create_date", ">=", since]];
  const fields = await orm.attempt<object>({ model, method: "fields_get", args: [["create_date"], ["type"]] });
  return "create_date" in fields && await orm.attempt({ model, method: "search_count", args: [domain] }) === 1;
}

/** For a record that was opened by its id. */
export async function nameOpenedRecord(step: StepRecorder, model: string, link: Link): Promise<void> {
  const made = step.history.names.idOf(model, link.id);
  const source = { model, domain: [], context: {} };
  const name = made || !link.name ? undefined : await uniqueName(step.screen.orm, source, link);
  step.setArgument("name", name, link.name);
  step.setArgument("res_id", name ? undefined : made ?? link.id);
  step.opensNewRecord = Boolean(made) || await wasMadeWhileRecording(step, model, link.id);
  const isNew = `"${link.name}" was made during the recording`;
  if (!made && !name) step.caveats.push(onlyById(model, link));
  else if (!made && step.opensNewRecord) step.caveats.push(`${isNew}, so another run may give it another name`);
  if (step.opensNewRecord) step.log?.gap(`${isNew}, and has another id in another run`);
  else step.log?.openView(model, link.id, "form");
}

/** For a row that is about to be opened: by its name, or by its number if Odoo made that name up in this run. */
export async function nameOpenedRow(step: StepRecorder, { model, rows }: Seen<Table>, line: number): Promise<void> {
  const { names } = step.history;
  const { id, title } = rows[line];
  step.opensNewRecord = Boolean(id && model && !names.idOf(model, id) && await wasMadeWhileRecording(step, model, id));
  const isGenerated = step.opensNewRecord && Boolean(title) && !names.wasTyped(title);
  if (isGenerated) names.generated.push(title);
  const isUnique = /\D/.test(title) && rows.filter((row) => fold(row.title) === fold(title)).length === 1;
  step.setArgument("index_or_text", isGenerated ? line : isUnique ? title : step.args.index_or_text, title);
}
