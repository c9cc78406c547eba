import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { quickestBrowser } from "../../scripts/test/programs.ts";
import { median, table, whole } from "../bench/figures.ts";
import { VERSION } from "../support/odoo.ts";
import { JOBS } from "./jobs.ts";
import { openSite } from "./site.ts";
import { soak } from "./soak.ts";

const number = (byDefault) => ({ type: "string", default: String(byDefault) });
const { values } = parseArgs({
  args: Deno.args,
  options: {
    actions: number(3000),
    seed: number(1),
    job: { type: "string", multiple: true },
    bundle: { type: "string" },
    faults: number(0.08),
    full: { type: "boolean" },
    plant: { type: "boolean" },
  },
});
const [actions, seed] = [Number(values.actions), Number(values.seed)];
assert.ok([actions, seed].every((n) => Number.isInteger(n) && n > 0), "--actions and --seed take whole numbers.");

assert.ok(values.faults >= 0 && values.faults <= 1, "--faults takes a share from 0 to 1.");
const names = JOBS.map(([{ name }]) => name);
assert.ok(values.job?.every((name) => names.includes(name)) ?? true, `--job takes one of ${names.join(", ")}.`);

Deno.env.set("TEST_BROWSER", Deno.env.get("TEST_BROWSER") ?? await quickestBrowser());
await using site = await openSite();
const run = await soak(site, {
  actions,
  seed,
  only: values.job,
  share: Number(values.faults),
  bundle: values.bundle && await Deno.realPath(values.bundle),
  isFull: values.full,
  plants: values.plant,
  say: console.error,
});
console.log(`Odoo ${VERSION}, seed ${seed}, ${run.actions} calls\n`);
for (const [heading, times] of Object.entries(run.tallies)) table([heading, "Times"], [...times].toSorted());
table(["Finding", "Times"], Object.entries(run.findings).map(([kind, found]) => [kind, found.length]));

// The tenths have different mixes of calls, so each kind of call is compared with itself.
const tenth = Math.ceil(run.calm.length / 10);
const [first, last] = [run.calm.slice(0, tenth), run.calm.slice(-tenth)];
const [early, late] = [first, last].map((calls) => Map.groupBy(calls, ({ kind }) => kind));
const mid = (calls, measure) => median(calls.map((call) => call[measure]));
const growth = (measure) =>
  median(
    [...early.keys()].filter((kind) => late.has(kind) && mid(early.get(kind), measure))
      .map((kind) => mid(late.get(kind), measure) / mid(early.get(kind), measure)),
  ).toFixed(2);
table(["Last tenth against the first", "Figure"], [
  ["Time of a call", `${growth("ms")} ×`],
  ["Odoo's own time in it", `${growth("odooMs")} ×`],
  ["Our memory", `${whole(mid(first, "mb"))} MB, then ${whole(mid(last, "mb"))} MB`],
]);
Deno.exitCode = Object.values(run.findings).flat().length ? 1 : 0;
