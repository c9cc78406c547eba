/** The result of running a scenario file, in words for a person. */
import { clip } from "../../core/budget.ts";
import type { Shown } from "../../core/change.ts";
import { type Difference, differences } from "./compare.ts";
import type { PlayResult } from "./play.ts";
import type { Stop } from "./player.ts";
import type { Scenario } from "./read.ts";

/** Holds no password. */
export interface Verdict {
  file: string;
  name: string;
  status: "passed" | "failed" | "could not run";
  seconds: number;
  /** One line on what went wrong. */
  summary: string;
  details: string;
}

/** One run of a scenario, and the Odoo that it ran on. `--compare` makes two. */
export type OdooRun = PlayResult & { odoo: string };

/** How many notes of a comparison are given for one step, and how many rows or fields for one side of such a note. */
const MOST_NOTED = 10;

export const indented = (text: string): string => text.replace(/^(?=.)/gm, "  ");

export function verdictOf(file: string, scenario: Scenario, runs: OdooRun[], seconds: number): Verdict {
  const masked = (text: string): string => runs.reduce((text, { masker }) => masker.text(text), text);
  const shown = (value: Shown): string => clip(masked(JSON.stringify(value)), 300);
  const stepAt = (index: number): string =>
    `${file}:${scenario.steps[index].line}: step ${index + 1}, ${scenario.steps[index].tool}`;
  const on = (odoo: string): string => runs.length > 1 ? `, on ${odoo}` : "";
  const told = ({ step, cause, traceback, screenshot }: Stop, odoo: string): string[] => [
    `${stepAt(step)}${on(odoo)}: ${cause}`,
    ...traceback ? [indented(traceback.trim())] : [],
    ...screenshot ? [`screenshot: ${screenshot}`] : [],
  ];
  const side = (value: Shown, odoo: string): string[] => {
    const items = [value].flat();
    const more = items.length > MOST_NOTED ? [`only on ${odoo}: ${items.length - MOST_NOTED} more`] : [];
    return [...items.slice(0, MOST_NOTED).map((item) => `only on ${odoo}: ${shown(item)}`), ...more];
  };
  const compared = ({ step, what, values, isOneSided }: Difference): string =>
    [
      `${stepAt(step)}: ${what} ${isOneSided ? "differ" : "differs"}`,
      ...values.flatMap((value, index) =>
        isOneSided ? side(value, runs[index].odoo) : `${runs[index].odoo}: ${shown(value)}`
      ).map(indented),
    ].join("\n");
  const found = runs.length > 1 ? differences(runs[0].trace, runs[1].trace) : [];
  const problems = [
    ...runs.flatMap(({ stop, odoo }) => stop ? told(stop, odoo) : []),
    ...found.filter(({ isNote }) => !isNote).map(compared),
  ];
  const notes = [
    ...runs.flatMap(({ notes, odoo }) => notes.map(({ step, text }) => `${stepAt(step)}${on(odoo)}: ${text}`)),
    ...[...Map.groupBy(found.filter(({ isNote }) => isNote), ({ step }) => step)].flatMap(([step, all]) => [
      ...all.slice(0, MOST_NOTED).map(compared),
      ...all.length > MOST_NOTED ? [`${stepAt(step)}: ${all.length - MOST_NOTED} more values differ`] : [],
    ]),
  ].map((note) => `note: ${note}`);
  const videos = runs.flatMap(({ video }) => video ? [`video: ${video}`] : []);
  const isBroken = runs.some(({ stop }) => stop && stop.kind !== "failed");
  return {
    file,
    name: scenario.name ?? file,
    status: isBroken ? "could not run" : problems.length ? "failed" : "passed",
    seconds,
    summary: masked(problems[0] ?? "").split("\n")[0],
    details: masked([...problems, ...notes, ...videos].join("\n")),
  };
}
