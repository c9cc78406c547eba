// What `call`, `run` and `trace` take, each beside a peer in the same run. See docs/benchmark.md.
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { F } from "../support/fixture.ts";
import { BUNDLE, Hands } from "../support/hands.ts";
import { count, unique, VERSION } from "../support/odoo.ts";
import { newTag, project } from "../support/scenarios.ts";
import { taskA } from "../support/tasks.ts";
import { median, table, target, whole } from "./figures.ts";

const { values } = parseArgs({ args: Deno.args, options: { bundle: { type: "string" }, apps: { type: "boolean" } } });
const FILES = 20;
using folder = project(Object.fromEntries(Array.from({ length: FILES }, (_, n) => [`file${n}`, newTag(n)])));
await Deno.writeTextFile(`${folder.cwd}/empty.js`, "");

async function timed(work) {
  const began = performance.now();
  await work();
  return performance.now() - began;
}

async function deno(program, ...args) {
  const { code, stdout, stderr } = await new Deno.Command(Deno.execPath(), {
    args: ["run", "-A", "--no-config", program, ...args],
    cwd: folder.cwd,
  }).output();
  assert.equal(code, 0, new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr));
}

/** The median time of each piece of work. They take turns, after one to warm up. */
async function inTurns(turns, ...works) {
  const times = works.map(() => []);
  for (let turn = 0; turn <= turns; turn++) for (const [at, work] of works.entries()) times[at].push(await work());
  return times.map((all) => median(all.slice(1)));
}

const rows = [];
const call = (tool) => deno(BUNDLE, "call", tool, "--headless", "--session", `bench-${Deno.pid}`);
const [called, empty] = await inTurns(20, () => timed(() => call("where_am_i")), () => timed(() => deno("empty.js")));
await call("disconnect");
rows.push(["`call where_am_i`", called, "An empty Deno program", empty]);

async function runAll(bundle) {
  const batch = unique("Bench");
  const ms = await timed(() => deno(bundle, "run", "scenarios", "--headless", "--var", `batch=${batch}`));
  assert.equal(await count("res.partner.category", [["name", "like", batch]]), FILES);
  return ms;
}
const [shared, apart] = values.bundle ? [await runAll(BUNDLE), await runAll(await Deno.realPath(values.bundle))] : [];
if (shared) rows.push([`\`run\` of ${FILES} short files`, shared, "The other build", apart]);

await using hands = await Hands.start();
const [sold, traced] = await inTurns(
  3,
  () => timed(() => taskA(hands)),
  () => timed(async () => assert.ok((await hands.ok("trace")).created["stock.picking"])),
);
rows.push([`\`trace\` after ${F.confirm}, ${await count("ir.model")} models`, traced, "Task A", sold]);

console.log(`Odoo ${VERSION}\n`);
table(
  ["What", "ms", "Beside", "ms", "Ratio"],
  rows.map(([what, ms, peer, its]) => [what, whole(ms), peer, whole(its), (ms / its).toFixed(2)]),
);
target("call, ms over an empty program", called - empty, 100);
if (shared) target("run against the other build", shared / apart, 0.5);
target("trace, ms", traced, 3000);
