import type { Link, Value } from "../../../profiles/profile.ts";
import { failedWith } from "../../core/failure.ts";
import { fold } from "../../core/matching.ts";
import { notePick } from "../recording/picks.ts";
import { clears, EMPTY } from "./choice.ts";
import { configure } from "./configurator.ts";
import { createRecord, dropStrayText, openSearchMore, pickRecord, suggest } from "./lookup.ts";
import { findRecord, type Search, type Wish, wishOf } from "./records.ts";
import type { Driver, Write } from "./write.ts";

/** The record that a wish means, or the name of one to create. */
export async function resolve(write: Write<"lookup" | "tags">, wish: Wish, search: Search): Promise<Link | string> {
  if (wish.create) return wish.create.trim();
  try {
    const record = await findRecord(write.screen, write.control, wish, search);
    await notePick(write.screen, write.control, wish, record);
    return record;
  } catch (error) {
    if (write.create && wish.name && failedWith(error, "not_found") && !error.details.indirect) return wish.name;
    if (wish.search_more !== undefined && failedWith(error, "ambiguous")) {
      if (!(await suggest(write, wish.search_more))?.searchMore) await dropStrayText(write.screen);
      else await openSearchMore(write).then(() => error.message += " Search More is open: click_row picks one.");
    }
    throw error;
  }
}

export function isRecordOf(target: Link | string, stored: Value): boolean {
  const link = stored as Link | null;
  return typeof target === "string" ? fold(link?.name ?? "").includes(fold(target)) : link?.id === target.id;
}

export const many2one: Driver<"lookup"> = async (write) => {
  const { screen, field, value, control } = write;
  if (clears(value)) {
    if (field.value === null) return EMPTY;
    await suggest(write, "");
    await screen.commit(control.input);
    await dropStrayText(screen);
    return EMPTY;
  }
  const wish = wishOf(field.name, value);
  const target = await resolve(write, wish, { byNameOnly: field.isBroaderTwin });
  if (typeof target === "string") await createRecord(write, target);
  else if (!isRecordOf(target, field.value) || wish.attributes) await pickRecord(write, target, wish);
  await configure(write, wish.attributes);
  return { inWords: typeof target === "string" ? target : target.name, holds: (stored) => isRecordOf(target, stored) };
};
