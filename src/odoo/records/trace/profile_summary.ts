/** What Odoo's profiles of some requests come to: their queries, and the addon functions that the time went to. */
import { addonFileOf, culpritAmong } from "../../../../profiles/addons.ts";
import { clip } from "../../../core/budget.ts";
import { squeezed } from "../../../core/difference.ts";
import { type Data, terse } from "../../../core/result.ts";

/** The innermost frame comes last. */
type Stack = [file: string, line: number, name: string][];

/** Times are in seconds. A query has its text without the values. */
export interface RequestProfile {
  queries: { query: string; time: number; stack: Stack }[];
  samples: { start: number; stack: Stack }[];
}

const MOST = 3;
const msOf = (seconds: number): number => Math.round(seconds * 1000);
const sum = (numbers: number[]): number => numbers.reduce((total, number) => total + number, 0);

/** The list of a query's columns says least about it. */
const shortSql = (query: string): string =>
  clip(squeezed(query).replace(/^SELECT (.{60}).*? FROM /i, "SELECT $1… FROM "), 300);

export function summarize(profiles: RequestProfile[], installed: string[]): Data {
  const files = new Map<string, ReturnType<typeof addonFileOf>>();
  const culpritOf = (stack: Stack) =>
    culpritAmong(
      stack.map(([path, line, name]) => (
        { ...files.getOrInsertComputed(path, () => addonFileOf(path, installed)), line, name }
      )),
    );
  const placeOf = (stack: Stack): string | undefined => {
    const culprit = culpritOf(stack);
    return culprit && `${culprit.name} (${culprit.file}:${culprit.line})`;
  };
  const queries = profiles.flatMap(({ queries }) => queries);
  const told = (same: typeof queries): Data => ({
    ms: msOf(sum(same.map(({ time }) => time))),
    sql: shortSql(same[0].query),
    ...terse({ from: placeOf(same[Math.floor(same.length / 2)].stack) }),
  });
  // Queries that differ only in their numbers are the same query.
  const repeated = [...Map.groupBy(queries, ({ query }) => query.replace(/\d+/g, "")).values()]
    .filter((same) => same.length > 1).sort((a, b) => b.length - a.length);
  // A sample stands for the time until the next one.
  const spent = profiles.flatMap(({ samples }) =>
    samples.slice(0, -1).flatMap(({ start, stack }, at) => {
      const culprit = culpritOf(stack);
      return culprit ? { ...culprit, time: samples[at + 1].start - start } : [];
    })
  );
  const functions = [...Map.groupBy(spent, ({ file, name }) => `${file} ${name}`).values()].map((same) => {
    const { name, addon, file, line } = same.toSorted((a, b) => b.time - a.time)[0];
    return { name, addon, at: `${file}:${line}`, ms: msOf(sum(same.map(({ time }) => time))) };
  });
  return {
    queries: queries.length,
    sql_ms: msOf(sum(queries.map(({ time }) => time))),
    slowest: queries.toSorted((a, b) => b.time - a.time).slice(0, MOST).map((query) => told([query])),
    repeated: repeated.slice(0, MOST).map((same) => ({ times: same.length, ...told(same) })),
    functions: functions.sort((a, b) => b.ms - a.ms).slice(0, MOST),
  };
}
