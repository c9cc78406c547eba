/** A crawl as one HTML page with its pictures in it, and as JUnit. */
import { Buffer } from "node:buffer";
import { basename, join } from "node:path";
import { stampedPath, writeOutput } from "../core/output_path.ts";
import { capitalised, escapeHtml as escape } from "../core/values.ts";
import { pageOpening } from "../tour/report.ts";
import { junitText } from "../tour/scenario/junit.ts";
import type { Verdict } from "../tour/scenario/verdict.ts";
import { KINDS, type MenuResult, type Remark, verdictOf } from "./results.ts";

export const newFolder = (outputDir: string): string => stampedPath(join(outputDir, "crawls"), "");

async function section({ kind, where, text, finding }: Remark): Promise<string> {
  const { addon, scenario, traceback, picture } = finding ?? {};
  const png = picture && await Deno.readFile(picture).catch(() => undefined);
  const parts = [
    `<h2>${escape(where)}</h2>`,
    `<p class="${KINDS[kind] ? "error" : "warning"}"><strong>${capitalised(kind)}</strong>${escape(text)}</p>`,
    addon && `<p>Addon: <code>${escape(addon)}</code></p>`,
    scenario && `<p>Scenario: <code>${escape(basename(scenario))}</code></p>`,
    traceback && `<details><summary>Traceback</summary><pre>${escape(traceback)}</pre></details>`,
    png && `<img alt="The screen" src="data:image/png;base64,${Buffer.from(png).toString("base64")}">`,
  ];
  return `<section>\n${parts.filter(Boolean).join("\n")}\n</section>\n`;
}

async function* pageOf(results: MenuResult[], odoos: string[]): AsyncGenerator<string> {
  const remarks = results.flatMap(({ remarks }) => remarks);
  const groups = Object.keys(KINDS).map((wanted) => remarks.filter(({ kind }) => kind === wanted)).filter((
    { length },
  ) => length);
  yield pageOpening(odoos.length > 1 ? "Two Odoos compared" : "A check of Odoo's menus", [
    ["Odoo", odoos.join(" → ")],
    ["Date", new Date().toISOString().slice(0, 10)],
    ["Menus", String(results.length)],
    ["Screens", String(results.reduce((sum, { screens }) => sum + screens, 0))],
    ...groups.map((group): [string, string] => [capitalised(group[0].kind), String(group.length)]),
  ]);
  yield `<main>\n${remarks.length ? "" : "<p>Every screen opened.</p>\n"}`;
  for (const remark of groups.flat()) yield await section(remark);
  yield "</main>\n</body>\n</html>\n";
}

export const junitOf = (verdicts: Verdict[]): string =>
  junitText(verdicts, verdicts.reduce((sum, { seconds }) => sum + seconds, 0));

/** @returns the paths of the two files. */
export async function writeReports(
  folder: string,
  results: MenuResult[],
  odoos: string[],
  verdicts: Verdict[] = results.map(verdictOf),
): Promise<{ report: string; junit: string }> {
  const [report, junit] = ["report.html", "junit.xml"].map((name) => join(folder, name));
  await writeOutput(report, pageOf(results, odoos));
  await writeOutput(junit, junitOf(verdicts));
  return { report, junit };
}
