/** How a step names a record, so that another run and another database find the same one. */
import type { Link, Table } from "../../../profiles/profile.ts";
import { fold, rankByName } from "../../core/matching.ts";
import type { Seen } from "../../page/protocol.ts";
import { LIMIT, type RecordQuery, recordQueryOf, type RecordSource, searchable } from "../client/find_record.ts";
import { attempt } from "../records/orm_call.ts";
import type { Screen } from "../screen/screen.ts";
import type { StepRecorder } from "./step_recorder.ts";

/** The shortest name that finds this record and no other. `asked` is a text that is known to. */
async function nameOf(screen: Screen, source: RecordSource, link: Link, asked?: string): Promise<string | undefined> {
  for (const name of new Set([link.name.replace(/^\[.*?\] /, ""), link.name])) {
    if (asked !== undefined && fold(asked) === fold(name)) return name;
    const options = { limit: LIMIT, context: source.context };
    const found = await attempt<[number, string][]>(
      screen,
      source.model,
      "name_search",
      [searchable(name), source.domain],
      options,
    );
    const best = Array.isArray(found) ? rankByName(name, found, ([, name]) => String(name).split("\n")[0]) : [];
    if (best.length === 1 && best[0][0] === link.id) return name;
  }
  return asked;
}

const onlyById = (model: string, { name, id }: Link): string =>
  `"${name}" has no name of its own, so it is given by its id in this database (${model} ${id})`;

/** Tells the take which record a value of the field being set has turned out to mean. */
export async function notePick(screen: Screen, source: RecordSource, query: RecordQuery, link: Link): Promise<void> {
  const { take } = screen;
  const field = take?.field;
  if (!take || !field) return;
  const made = take.recording.names.idOf(source.model, link.id);
  const name = made
    ? undefined
    : await nameOf(screen, source, link, query.index === undefined ? query.name : undefined);
  if (!made && !name) take.caveats.push(onlyById(source.model, link));
  const record = name ? { name } : { id: made ?? link.id };
  const isFor = (value: unknown): boolean => {
    try {
      return JSON.stringify(recordQueryOf("", value)) === JSON.stringify(query);
    } catch {
      return false;
    }
  };
  const { attributes } = query;
  field.chosenRecords.push({ isFor, name: link.name, value: attributes ? { ...record, attributes } : name ?? record });
  // An id belongs to the model of the field that it was picked in, which may be the twin of the one that was named.
  if (!name) field.name = field.driven ?? field.name;
}

async function isFresh(screen: Screen, { recording }: StepRecorder, model: string, id: number): Promise<boolean> {
  const since = new Date(recording.since).toISOString().slice(0, 19).replace("T", " ");
  const domain = [["id", "=", id], ["create_date", ">=", since]];
  const fields = await attempt<object>(screen, model, "fields_get", [["create_date"], ["type"]]);
  return "create_date" in fields && await attempt(screen, model, "search_count", [domain]) === 1;
}

/** Tells the take of a record that is opened by its id. */
export async function noteRecord(screen: Screen, take: StepRecorder, model: string, link: Link): Promise<void> {
  const made = take.recording.names.idOf(model, link.id);
  const name = made || !link.name ? undefined : await nameOf(screen, { model, domain: [], context: {} }, link);
  take.meant("name", name, link.name);
  take.meant("res_id", name ? undefined : made ?? link.id);
  take.isFresh = Boolean(made) || await isFresh(screen, take, model, link.id);
  if (!made && !name) take.caveats.push(onlyById(model, link));
  else if (!made && take.isFresh) {
    take.caveats.push(`"${link.name}" was made during the recording, so another run may give it another name`);
  }
  if (take.isFresh) take.trail?.gap(`"${link.name}" was made during the recording, and has another id in another run`);
  else take.trail?.view(screen, model, link.id, "form");
}

/** Tells the take of the row that is about to be opened: by its name, unless that is another in another run. */
export async function noteRow(screen: Screen, table: Seen<Table>, line: number): Promise<void> {
  const { take } = screen;
  const { id, title } = table.rows[line];
  if (!take) return;
  const isKnown = table.model && take.recording.names.idOf(table.model, id);
  take.isFresh = Boolean(id && table.model && !isKnown && await isFresh(screen, take, table.model, id));
  const isMadeUp = take.isFresh && Boolean(title) && !take.recording.wasTyped(title);
  if (isMadeUp) take.recording.names.generated.push(title);
  const isOnly = /\D/.test(title) && table.rows.filter((row) => fold(row.title) === fold(title)).length === 1;
  take.meant("index_or_text", isMadeUp ? line : isOnly ? title : take.args.index_or_text, title);
}
