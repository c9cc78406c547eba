import type { Field, Link, Value } from "../../../profiles/profile.ts";
import { failedWith } from "../../core/failure.ts";
import { fold } from "../../core/matching.ts";
import { findRecord, type RecordQuery, recordQueryOf, type Search } from "../client/find_record.ts";
import { clearUnpickedText, createRecord, openSearchMore, pickRecord, suggest } from "./autocomplete.ts";
import { clears, EMPTY } from "./choice.ts";
import { configure } from "./configurator.ts";
import { fieldsOf } from "./locate.ts";
import type { Driver, Wanted, Write } from "./write.ts";

/** The record that a query means, or the name of one to create. */
export async function resolve(
  write: Write<"autocomplete" | "tags">,
  query: RecordQuery,
  search: Search,
): Promise<Link | string> {
  if (query.create) return query.create.trim();
  try {
    const record = await findRecord(write.screen.orm, write.control, query, search);
    await write.screen.emit("recordFound", write.control, query, record);
    return record;
  } catch (error) {
    if (write.create && query.name && failedWith(error, "not_found") && !error.details.indirect) {
      if (error.details.archived) write.screen.journal.note(`an archived record is also named "${query.name}"`);
      return query.name;
    }
    if (query.search_more !== undefined && failedWith(error, "ambiguous")) {
      if (!(await suggest(write, query.search_more))?.searchMore) await clearUnpickedText(write.screen);
      else await openSearchMore(write).then(() => error.message += " Search More is open: click_row picks one.");
    }
    throw error;
  }
}

export function isRecordOf(target: Link | string, stored: Value): boolean {
  const link = stored as Link | null;
  return typeof target === "string" ? fold(link?.name ?? "").includes(fold(target)) : link?.id === target.id;
}

export const many2one: Driver<"autocomplete"> = async (write) => {
  const { screen, field, value, control } = write;
  if (clears(value)) {
    if (field.value === null) return EMPTY;
    await suggest(write, "");
    await screen.commit(control.input);
    await clearUnpickedText(screen);
    return EMPTY;
  }
  const query = recordQueryOf(field.name, value);
  const target = await resolve(write, query, { byNameOnly: field.isBroaderTwin });
  if (typeof target === "string") await createRecord(write, target);
  else if (!isRecordOf(target, field.value) || query.attributes) await pickRecord(write, target, query);
  await configure(screen, write.ref, query.attributes);
  return { inWords: typeof target === "string" ? target : target.name, holds: (stored) => isRecordOf(target, stored) };
};

const linesIn = (fields: Field[]): number =>
  fields.reduce((sum, { role, value }) => sum + (role === "lines" ? Number(value) : 0), 0);

/** A many2one such as a bill's Auto-Complete is only a way to fetch lines: Odoo adds them, and empties it again. */
export const many2oneOrLineSource: Driver<"autocomplete", Wanted | undefined> = async (write) => {
  const { screen, ref, field } = write;
  if (!field.unstored || ref.row) return await many2one(write);
  const before = await fieldsOf(screen, ref);
  const wanted = await many2one(write);
  const after = await fieldsOf(screen, ref);
  if (after.find(({ name }) => name === field.name)?.value || linesIn(after) <= linesIn(before)) return wanted;
  screen.journal.note(`${field.name}: Odoo added its lines, and emptied the field again`);
};
