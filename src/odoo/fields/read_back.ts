/** Reading from the database all that was asked of some drafts, their lines included. */
import type { Value } from "../../../profiles/profile.ts";
import type { Row } from "../../core/cards.ts";
import { isEmpty } from "../screen/display.ts";
import type { Orm } from "../client/orm.ts";
import type { Screen } from "../screen/screen.ts";
import { type Asked, type Draft, linesOfDraft } from "./drafts.ts";
import { storedProperty, type StoredRecords, storedRecords, storedValue } from "./stored.ts";

/** What the database has for one value that was asked for. */
export interface Reading {
  draft: Draft;
  asked: Asked;
  value: Value;
  /** As `read` gave it, such as the markup of an html field. */
  raw: unknown;
  /** Set for a field that Odoo neither stores nor computes, so that it reads as empty whatever was written. */
  isUnreadable: boolean;
}

export interface ReadBack {
  readings: Reading[];
  /** Records and lines that are not where they should be, each as the end of a sentence that begins with "Odoo". */
  absences: string[];
}

/** The lines that each x2many field of a draft had before a save. A new record had none. */
export type EarlierLines = Map<Draft, Row | undefined>;

/** Such as `order_line[1]`, or nothing for a record that is no line. */
export function pathOf({ lineOf }: Draft): string {
  return lineOf ? `${[pathOf(lineOf.parent), lineOf.list].filter(Boolean).join(".")}[${lineOf.line}]` : "";
}

const listsOf = (lines: Draft[]): string[] => lines.flatMap(({ lineOf }) => lineOf?.list ?? []);
const idsIn = (row: Row | undefined, list: string): number[] => row?.[list] as number[] | undefined || [];
const holds = ({ asked, value, isUnreadable }: Reading): boolean => isUnreadable || asked.wanted.holds(value);

/** Call it before a save: a new line has no id, and is looked for among those that the save adds. */
export async function readEarlierLines(screen: Screen, orm: Orm, drafts: Draft[]): Promise<EarlierLines> {
  const earlier: EarlierLines = new Map();
  for (const draft of drafts) {
    const lines = linesOfDraft(screen, draft);
    const lists = listsOf(lines.filter(({ id }) => !id));
    const [row] = draft.id && lists.length ? await orm.read(draft.model, [draft.id], lists) : [];
    if (row || !draft.id) earlier.set(draft, row);
    for (const entry of await readEarlierLines(screen, orm, lines)) earlier.set(...entry);
  }
  return earlier;
}

class Reader implements ReadBack {
  readonly readings: Reading[] = [];
  readonly absences: string[] = [];

  constructor(readonly screen: Screen, readonly orm: Orm, readonly earlier: EarlierLines) {}

  #lines(draft: Draft): Draft[] {
    return linesOfDraft(this.screen, draft).filter((line) => this.hasAny(line));
  }

  hasAny(draft: Draft): boolean {
    return draft.asked.size + draft.memberships.length + this.#lines(draft).length > 0;
  }

  /** `drafts` are of one model. */
  #read(drafts: Draft[], ids: number[]): Promise<StoredRecords> {
    const names = drafts.flatMap((draft) => [
      ...[...draft.asked.values()].map(({ field }) => field.propertyOf ?? field.name),
      ...draft.memberships.map(({ list }) => list),
      ...listsOf(this.#lines(draft)),
    ]);
    return storedRecords(this.orm, drafts[0].model, ids, [...new Set(names)]);
  }

  #readingsOf(draft: Draft, row: Row, { descriptions }: StoredRecords): Promise<Reading[]> {
    const { screen, orm } = this;
    return Promise.all(
      [...draft.asked.values()].map(async (asked) => {
        const { name, type, propertyOf } = asked.field;
        const [description, raw] = [descriptions[name], row[name] ?? false];
        const value = propertyOf
          ? await storedProperty(screen, orm, row[propertyOf], name)
          : await storedValue(screen, orm, description ?? { type }, raw);
        const isKept = description?.store !== false || description.related || description.depends?.length;
        return { draft, asked, value, raw, isUnreadable: !isKept && (isEmpty(value) || !value) };
      }),
    );
  }

  async #take(draft: Draft, row: Row, readings: Reading[]): Promise<void> {
    this.readings.push(...readings);
    for (const { list, record, isMember } of draft.memberships) {
      if (idsIn(row, list).includes(record.id) === isMember) continue;
      this.absences.push(`${isMember ? "does not have" : "still has"} ${record.name || `#${record.id}`} in ${list}`);
    }
    for (const [list, lines] of Map.groupBy(this.#lines(draft), ({ lineOf }) => lineOf?.list ?? "")) {
      const taken = new Set([...idsIn(this.earlier.get(draft), list), ...lines.map(({ id }) => id)]);
      await this.readLines(lines, this.earlier.has(draft) ? idsIn(row, list).filter((id) => !taken.has(id)) : []);
    }
  }

  /**
   * Reads drafts of one model. One without an id takes the record among `newIds` that has most of its values, and of
   * equal ones the first made. Those that ask for more choose first, since they fit fewer.
   */
  async readLines(drafts: Draft[], newIds: number[] = []): Promise<void> {
    const stored = await this.#read(drafts, [...drafts.flatMap(({ id }) => id ?? []), ...newIds]);
    const free = new Set(newIds.toSorted((a, b) => a - b));
    const left = new Set(drafts.toSorted((a, b) => b.asked.size - a.asked.size));
    // Those that find all their values go first, so that an altered line does not take the record of another.
    for (const mustHoldAll of [true, false]) {
      for (const draft of left) {
        let best: { row: Row; readings: Reading[]; misses: number } | undefined;
        for (const id of draft.id ? [draft.id] : free) {
          const row = stored.rows.get(id);
          if (!row) continue;
          const readings = await this.#readingsOf(draft, row, stored);
          const misses = readings.filter((reading) => !holds(reading)).length;
          if (!best || misses < best.misses) best = { row, readings, misses };
          if (!misses) break;
        }
        if (!best || (mustHoldAll && best.misses && !draft.id)) continue;
        free.delete(best.row.id);
        left.delete(draft);
        await this.#take(draft, best.row, best.readings);
      }
    }
    for (const draft of left) this.absences.push(`does not have ${pathOf(draft) || `${draft.model} ${draft.id}`}`);
  }
}

/** `drafts` have ids, and are no lines. */
export async function readBack(
  screen: Screen,
  orm: Orm,
  drafts: Draft[],
  earlier: EarlierLines = new Map(),
): Promise<ReadBack> {
  const reader = new Reader(screen, orm, earlier);
  const byModel = Map.groupBy(drafts.filter((draft) => reader.hasAny(draft)), ({ model }) => model);
  for (const ofModel of byModel.values()) await reader.readLines(ofModel);
  return reader;
}
