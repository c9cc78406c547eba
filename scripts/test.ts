/** Runs the quick tests, with `--slow` the slow ones, or those that the arguments name. It closes with the counts. */
import { withEnvironment } from "./setup/environment.ts";
import { TESTS } from "./setup/templates.ts";
import { type Outcome, runInLanes } from "./test/lanes.ts";
import { providePrograms, quickestBrowser } from "./test/programs.ts";
import { selectionOf } from "./test/selection.ts";

/** Each lane takes about 1.5 GB for its Odoo and its browsers. */
const MOST_LANES = 4;

function laneCount(): number {
  const asked = Deno.env.get("TEST_LANES");
  if (asked && !/^[1-9]\d*$/.test(asked)) throw new Error("TEST_LANES takes a whole number from 1 on.");
  return asked ? Number(asked) : Math.min(navigator.hardwareConcurrency, MOST_LANES);
}

/** @returns the exit code. A run in which nothing passed has proved nothing, and fails. */
function report(outcomes: Outcome[], isFiltered: boolean): number {
  // What a filter leaves out counts as skipped too, and needs no listing.
  for (const { file, skipped } of isFiltered ? [] : outcomes) if (skipped) console.log(`${skipped} skipped in ${file}`);
  const failed = outcomes.flatMap(({ file, failed }) => failed.map((name) => `FAILED in ${file}: ${name}`));
  for (const line of failed) console.log(line);
  const [passed, skipped] = (["passed", "skipped"] as const)
    .map((key) => outcomes.reduce((sum, outcome) => sum + outcome[key], 0));
  console.log(`${passed} passed, ${failed.length} failed${skipped ? `, ${skipped} skipped` : ""}`);
  return passed && !failed.length ? 0 : 1;
}

const { files, flags } = selectionOf(Deno.args);
await providePrograms();
await withEnvironment(async (odoos) => {
  const TEST_BROWSER = Deno.env.get("TEST_BROWSER") ?? await quickestBrowser();
  const outcomes = await runInLanes(files, flags, odoos.map((odoo) => ({ ...odoo, TEST_BROWSER })));
  return report(outcomes, flags.some((flag) => flag.startsWith("--filter")));
}, { template: TESTS, count: Math.min(laneCount(), files.length) });
