/** Runs the quick tests, with `--slow` the slow ones, or those that the arguments name. It closes with the counts. */
import { withEnvironment } from "./setup/environment.ts";
import { say } from "./setup/shell.ts";
import { ODOO_14 } from "./setup/templates.ts";
import { type Lane, type Outcome, runInLanes } from "./test/lanes.ts";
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

const { jobs, flags } = selectionOf(Deno.args);
/** Each lane has an Odoo for each of these. */
const templates = [...new Set(jobs.map(({ template }) => template))];
const count = Math.min(laneCount(), jobs.length);
let TEST_BROWSER = "";
await withEnvironment(
  async (odoos) => {
    const lanes = Array.from({ length: odoos.length > 1 ? count : 1 }, (_, lane): Lane => {
      const own = odoos.length > 1 ? odoos.slice(lane * templates.length, (lane + 1) * templates.length) : odoos;
      const ready = own.map((odoo) => odoo.then((variables) => ({ ...variables, TEST_BROWSER })));
      return ({ template }) => ready[templates.indexOf(template)] ?? ready[0];
    });
    const isDebians = "TEST_ODOO_COMMAND" in await Promise.race(odoos);
    const possible = jobs.filter(({ template }) => isDebians || template !== ODOO_14);
    if (possible.length < jobs.length) say("The tests on Odoo 14 are left out: only Debian's set-up starts one.");
    return report(await runInLanes(possible, flags, lanes), flags.some((flag) => flag.startsWith("--filter")));
  },
  Array(count).fill(templates).flat(),
  async () => {
    await providePrograms();
    TEST_BROWSER = Deno.env.get("TEST_BROWSER") ?? await quickestBrowser();
  },
);
