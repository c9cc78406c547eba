/** The result of running a scenario file, in words for a person. */
import { clip } from "../../core/budget.ts";
import type { Shown } from "../../core/change.ts";
import { differences } from "./compare.ts";
import type { PlayResult, Stop } from "./play.ts";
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

export const indented = (text: string): string => text.replace(/^(?=.)/gm, "  ");

export function verdictOf(file: string, scenario: Scenario, runs: OdooRun[], seconds: number): Verdict {
  const masked = (text: string): string => runs.reduce((text, { masker }) => masker.text(text), text);
  const shown = (value: Shown): string => clip(masked(JSON.stringify(value)), 300);
  const stepAt = (index: number): string =>
    `${file}:${scenario.steps[index].line}: step ${index + 1}, ${scenario.steps[index].tool}`;
  const told = ({ step, cause, traceback, screenshot }: Stop, odoo: string): string[] => [
    `${stepAt(step)}${runs.length > 1 ? `, on ${odoo}` : ""}: ${cause}`,
    ...traceback ? [indented(traceback.trim())] : [],
    ...screenshot ? [`screenshot: ${screenshot}`] : [],
  ];
  const found = runs.length > 1 ? differences(runs[0].trace, runs[1].trace) : [];
  const problems = [
    ...runs.flatMap(({ stop, odoo }) => stop ? told(stop, odoo) : []),
    ...found.flatMap(({ step, what, values }) => [
      `${stepAt(step)}: ${what} differs`,
      ...values.map((value, index) => indented(`${runs[index].odoo}: ${shown(value)}`)),
    ]),
  ];
  const videos = runs.flatMap(({ video }) => video ? [`video: ${video}`] : []);
  const isBroken = runs.some(({ stop }) => stop && stop.kind !== "failed");
  return {
    file,
    name: scenario.name ?? file,
    status: isBroken ? "could not run" : problems.length ? "failed" : "passed",
    seconds,
    summary: masked(problems[0] ?? "").split("\n")[0],
    details: masked([...problems, ...videos].join("\n")),
  };
}
