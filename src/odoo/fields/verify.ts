/** Holding what was asked for against the database, and saying what Odoo made of it. */
import { inWords } from "../../core/change.ts";
import { Failure } from "../../core/failure.ts";
import { capitalised } from "../../core/values.ts";
import { isDenial } from "../client/rpc.ts";
import type { Orm } from "../client/orm.ts";
import { shownValue } from "../screen/display.ts";
import type { Screen } from "../screen/screen.ts";
import { type Draft, forget, linesOfDraft, rootDrafts, rootOf } from "./drafts.ts";
import { type EarlierLines, pathOf, type ReadBack, readBack, type Reading } from "./read_back.ts";

/** The database does not hold what was asked for, though the screen has nothing left to save. */
export class NotStored extends Failure {}

const MOST_NAMED = 5;

export function nameOfReading({ draft, asked }: Reading): string {
  return [pathOf(draft), asked.field.knownAs ?? asked.field.name].filter(Boolean).join(".");
}

/** `hasMany` tells records apart by their ids. */
function faultIn(reading: Reading, hasMany: boolean): string {
  const { draft, asked: { wanted }, value } = reading;
  const place = nameOfReading(reading) + (hasMany ? ` of ${rootOf(draft).model} ${rootOf(draft).id}` : "");
  return `has ${inWords(shownValue(value, Infinity))} in ${place}, not ${wanted.inWords}`;
}

/** Adds to `changes` what Odoo altered without losing its meaning. @returns the failure for all that it did lose. */
async function judge(
  screen: Screen,
  { readings, absences }: ReadBack,
  hasMany: boolean,
  preface: string,
): Promise<NotStored | undefined> {
  const wrong: Reading[] = [];
  for (const reading of readings) {
    const { asked: { wanted, field }, value, raw, isUnreadable } = reading;
    const name = nameOfReading(reading);
    const holds = wanted.holds(value) && (await wanted.holdsStored?.(raw) ?? true);
    const text = holds && await wanted.alteration?.(value, raw);
    if (text) screen.journal.addChange({ kind: "altered", name, text, label: field.label });
    if (holds) continue;
    if (isUnreadable) screen.journal.note(`${name} is not stored, so it could not be read back`);
    else wrong.push(reading);
  }
  const faults = [...wrong.map((reading) => faultIn(reading, hasMany)), ...absences];
  if (!faults.length) return undefined;
  const more = faults.length > MOST_NAMED ? `; and ${faults.length - MOST_NAMED} more` : "";
  const cause = wrong.some(({ asked }) => asked.wasShown)
    ? ": it was changed after the form was opened. Open the record again, and set it once more."
    : ".";
  return new NotStored("invalid", `${preface}Odoo ${faults.slice(0, MOST_NAMED).join("; ")}${more}${cause}`);
}

export interface Verification {
  readings: Reading[];
  failure?: Failure;
}

interface Occasion {
  /** What the failure's message begins with. */
  preface: string;
  earlier?: EarlierLines;
}

export const AFTER_SAVE = "The record was saved, but ";

/** Forgets what was asked of a record. */
export function clear(screen: Screen, draft: Draft): void {
  draft.asked.clear();
  draft.memberships = [];
  for (const line of linesOfDraft(screen, draft)) forget(screen, line);
}

/** Reads back records that have ids. It throws only when the call has ended. */
export async function verify(screen: Screen, orm: Orm, drafts: Draft[], occasion: Occasion): Promise<Verification> {
  const { preface, earlier } = occasion;
  try {
    const found = await readBack(screen, orm, drafts, earlier);
    return { readings: found.readings, failure: await judge(screen, found, drafts.length > 1, preface) };
  } catch (error) {
    if (!(error instanceof Failure) || screen.signal.aborted || error.code === "login_failed") throw error;
    // A user may hand a record to someone else, and then no longer see it.
    if (isDenial(error)) screen.journal.note("this user may not read the values back");
    const message = `${preface}reading it back failed, so what Odoo holds is unknown. ${error.message}`;
    return { readings: [], failure: isDenial(error) ? undefined : new NotStored(error.code, capitalised(message)) };
  }
}

/** Reads back records that Odoo has saved. @throws unless it holds all that was asked of them. */
export async function verifySaved(screen: Screen, drafts: Draft[], preface = AFTER_SAVE): Promise<void> {
  const { failure } = await verify(screen, screen.orm.quiet, drafts, { preface });
  for (const draft of drafts) clear(screen, draft);
  if (failure) throw failure;
}

/**
 * Reads back records for which Odoo has found nothing to save. It does not write a value that the form showed already,
 * though someone else may have changed it since. A record that fails is kept, and marked as reported.
 */
export async function verifyUnwritten(screen: Screen, drafts: Draft[], preface: string): Promise<Verification> {
  const stored = drafts.filter(({ id }) => id);
  const verification = await verify(screen, screen.orm.quiet, stored, { preface });
  for (const draft of stored) verification.failure ? draft.isReported = true : clear(screen, draft);
  return verification;
}

/** The same before a clean screen is left or a button of it is pressed. It fails once, so that the caller can go on. */
export async function verifyClean(screen: Screen): Promise<void> {
  if (screen.layer || screen.scene.location.dirty) return;
  const drafts = rootDrafts(screen).filter(({ layer, isReported }) => !layer && !isReported);
  const { failure } = await verifyUnwritten(screen, drafts, "Nothing was done, since ");
  if (failure) throw failure;
}
