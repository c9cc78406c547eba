/** Where two runs of one scenario differ, beyond what differs between any two runs. */
import type { Shown } from "../../core/change.ts";
import type { Snapshot } from "./snapshot.ts";

export interface Trace {
  /** What `${unique}` stood for. */
  unique: string;
  /** In milliseconds since 1970. */
  began: number;
  ended: number;
  /** One for each step that ran. */
  snapshots: Snapshot[];
}

export interface Difference {
  /** The index of the step after which it first shows. */
  step: number;
  what: string;
  values: [Shown, Shown];
}

const MOMENT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d$/;
/** Two servers' clocks may be this far apart. */
const CLOCK_SLACK_MS = 120_000;

/** Values that Odoo generates anew in each run, and the placeholders that they are compared as. */
const GENERATED: [RegExp, string][] = [
  [/\b\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(\.\d+)?/g, "<time>"],
  [/\b[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}\b/g, "<token>"],
  // WH/OUT/00012, INV/2026/00005 and S00024.
  [/\b([A-Z][A-Z\d]*(?:\/[A-Z\d]+)*\/|[A-Z]+(?=0\d{4}))\d{3,}\b/g, "$1#"],
  // sale.order(24,), id=24 and #24.
  [/\b([a-z_]+(?:\.[a-z_]+)+)\([\d, ]+\)/g, "$1(#)"],
  [/(\bid[=: ]+|#)\d+\b/gi, "$1#"],
];

function normalizer({ unique, snapshots }: Trace): (value: Shown) => string {
  // The records that the run opened show how this database numbers its documents.
  const numbered = [...new Set(snapshots.map(({ name = "" }) => name))].filter((name) =>
    /^\S*[^\s\d]\d{3,}$/.test(name)
  )
    .sort((a, b) => b.length - a.length);
  const plain = (text: string): string => {
    text = text.replace(new RegExp(unique, "gi"), "<unique>");
    for (const name of numbered) text = text.replaceAll(name, () => name.replace(/\d+$/, "#"));
    return GENERATED.reduce((text, [pattern, mark]) => text.replace(pattern, mark), text).replace(/\s+/g, " ").trim();
  };
  return (value) => Array.isArray(value) ? value.map(plain).sort().join("\n") : plain(String(value ?? ""));
}

function pairsOf(first: Snapshot, second: Snapshot): [string, Shown, Shown][] {
  if (first.outcome !== "ok" !== (second.outcome !== "ok")) return [["outcome", first.outcome, second.outcome]];
  const shared = [...first.values].flatMap(([key, value]): [string, Shown, Shown][] =>
    first.screen === second.screen && second.values.has(key) ? [[key, value, second.values.get(key) ?? null]] : []
  );
  return [
    ["outcome", first.outcome, second.outcome],
    ["errors", first.errors, second.errors],
    ["screen", first.screen, second.screen],
    ...shared,
  ];
}

/** Each difference is reported once, at the first step that shows it. */
export function differences(first: Trace, second: Trace): Difference[] {
  const [inFirst, inSecond] = [normalizer(first), normalizer(second)];
  const span = Math.max(first.ended, second.ended) - Math.min(first.began, second.began) + CLOCK_SLACK_MS;
  const agree = (a: Shown, b: Shown): boolean =>
    MOMENT.test(String(a)) && MOMENT.test(String(b))
      ? Math.abs(Date.parse(`${a}Z`) - Date.parse(`${b}Z`)) <= span
      : a === b || inFirst(a) === inSecond(b);
  const found = new Map<string, Difference>();
  first.snapshots.slice(0, second.snapshots.length).forEach((snapshot, step) => {
    for (const [what, a, b] of pairsOf(snapshot, second.snapshots[step])) {
      const key = JSON.stringify([snapshot.screen, what, inFirst(a), inSecond(b)]);
      if (!agree(a, b) && !found.has(key)) found.set(key, { step, what, values: [a, b] });
    }
  });
  return [...found.values()];
}
