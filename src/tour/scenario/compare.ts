/** Where two runs of one scenario differ, beyond what differs between any two runs. */
import type { Shown } from "../../core/change.ts";
import { Likeness } from "./generated.ts";
import type { Rows, Snapshot, Trace, Values } from "./snapshot.ts";

export interface Difference {
  /** The index of the step after which it first shows. */
  step: number;
  what: string;
  values: [Shown, Shown];
  /** Set where it may come of the databases' other records, or of the versions' views. It then fails nothing. */
  isNote?: boolean;
  /** Set where `values` are what each side has and the other lacks. */
  isOneSided?: boolean;
}

type Found = Omit<Difference, "step">;

const shared = (first: Values, second: Values): Found[] =>
  [...first].flatMap(([what, value]): Found[] =>
    second.has(what) ? [{ what, values: [value, second.get(what) ?? null] }] : []
  );

function oneSided(what: string, first: string[], second: string[]): Found[] {
  const values: [string[], string[]] = [[...new Set(first)], [...new Set(second)]];
  return first.length || second.length ? [{ what, values, isNote: true, isOneSided: true }] : [];
}

/** The keys that one side lacks. A column is named once, and not for each of its lines. */
function lacking(what: string, first: Values, second: Values): Found[] {
  const only = (values: Values, others: Values): string[] => {
    const column = (key: string): string => key.replace(/\[\d+\]/g, "[]");
    const known = new Set(others.keys().map(column));
    return [...values.keys()].map(column).filter((key) => !known.has(key));
  };
  return oneSided(what, only(first, second), only(second, first));
}

/** Rows are paired by their cells, so that one more row is one difference and does not shift all the others. */
function rowDifferences(first: Rows, second: Rows, likeness: Likeness): Found[] {
  const [columns, otherColumns] = [first, second].map(({ columns }) => new Map(columns.map((name) => [name, null])));
  const names = first.columns.filter((name) => otherColumns.has(name));
  const cells = (row: Values): Shown[] => names.map((name) => row.get(name) ?? null);
  const left = second.rows.map(cells);
  const unmatched = first.rows.map(cells).filter((row) => {
    const twin = left.findIndex((other) => row.every((cell, index) => likeness.agree(cell, other[index])));
    if (twin >= 0) left.splice(twin, 1);
    return twin < 0;
  });
  const inWords = (row: Shown[]): string => row.filter((cell) => String(cell ?? "")).join(" | ");
  return [
    { what: "the number of rows", values: [first.total, second.total], isNote: true },
    ...lacking("columns", columns, otherColumns),
    ...oneSided("rows", unmatched.map(inWords), left.map(inWords)),
  ];
}

/** All that may differ. Those that are not one-sided have yet to be compared. */
function candidates(first: Snapshot, second: Snapshot, likeness: Likeness): Found[] {
  const outcome: Found = { what: "outcome", values: [first.outcome, second.outcome] };
  if (first.outcome !== "ok" !== (second.outcome !== "ok")) return [outcome];
  const always: Found[] = [
    outcome,
    { what: "errors", values: [first.errors, second.errors] },
    { what: "screen", values: [first.screen, second.screen] },
    ...shared(first.result, second.result).map((found) => ({ ...found, isNote: true })),
    ...lacking("parts of the result", first.result, second.result),
  ];
  if (first.screen !== second.screen) return always;
  return [
    ...always,
    ...shared(first.values, second.values),
    ...lacking("fields", first.values, second.values),
    ...first.rows && second.rows ? rowDifferences(first.rows, second.rows, likeness) : [],
  ];
}

/** Each difference is reported once, at the first step that shows it. */
export function differences(first: Trace, second: Trace): Difference[] {
  const likeness = new Likeness(first, second);
  const all = new Map<string, Difference>();
  first.snapshots.slice(0, second.snapshots.length).forEach((snapshot, step) => {
    for (const found of candidates(snapshot, second.snapshots[step], likeness)) {
      const key = JSON.stringify([snapshot.screen, found.what, found.values.map((value) => likeness.plain(value))]);
      if (!all.has(key) && (found.isOneSided || !likeness.agree(...found.values))) all.set(key, { step, ...found });
    }
  });
  return [...all.values()];
}
