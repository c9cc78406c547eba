// Tasks A to C, or with --apps D and E, for odoo-hands and its peers, in turns against one Odoo. See docs/benchmark.md.
import assert from "node:assert/strict";
import { parseArgs } from "node:util";
import { run } from "../../scripts/setup/shell.ts";
import { findBrowser } from "../../src/browser/find.ts";
import { tokens } from "../support/hands.ts";
import { VERSION } from "../support/odoo.ts";
import { memoryOf } from "../support/processes.ts";
import { devtools } from "./devtools.ts";
import { median, table, target, whole } from "./figures.ts";
import { startFloor } from "./floor.ts";
import { ours, oursSingly } from "./ours.ts";
import { outcomes } from "./outcomes.ts";
import { playwright } from "./playwright.ts";
import { Server } from "./server.ts";
import { printSplit } from "./split.ts";

const { values } = parseArgs({
  args: Deno.args,
  options: {
    apps: { type: "boolean" },
    rounds: { type: "string", default: "5" },
    peers: { type: "string", default: "playwright,devtools" },
  },
});
const ROUNDS = Number(values.rounds);
assert.ok(Number.isInteger(ROUNDS) && ROUNDS > 0, "--rounds takes a whole number.");
assert.ok(
  VERSION === 19 || (VERSION === 16 && !values.apps),
  "The peers' selectors are those of Odoo 19, and for A to C of 16.",
);
const apps = values.apps && await import("./apps.ts");
const TARGETS = apps
  ? { D: { calls: 6 }, E: { calls: 12 } }
  : { A: { calls: 1, tokens: 450 }, B: { calls: 2, tokens: 500 }, C: { calls: 1, tokens: 500 } };
const TASKS = Object.keys(TARGETS);
const PEERS = Object.entries(apps ? { playwright } : { playwright, devtools }).flatMap(([key, peer]) =>
  values.peers.includes(key) ? peer : []
);

await using stack = new AsyncDisposableStack();
const cwd = await Deno.makeTempDir();
stack.defer(() => Deno.remove(cwd, { recursive: true }));
if (PEERS.length) await run(["npm", "install", "--prefix", cwd, ...PEERS.map((peer) => peer.package)]);
const place = { browser: findBrowser(), programs: `${cwd}/node_modules/.bin` };
const start = (contender) => Server.start({ ...contender.launch(place), cwd });

const entries = [ours, ...apps ? [] : [oursSingly], ...PEERS].map((contender) => ({
  ...contender,
  startUps: [],
  runs: [],
}));
// The first round of each kind fills the caches, and is not counted.
for (let round = 0; round <= ROUNDS; round++) {
  for (const entry of entries) {
    await using server = await start(entry);
    if (round) entry.startUps.push(server.startUp);
  }
}
for (const entry of entries) {
  const server = entry.server = stack.use(await start(entry));
  entry.listed = tokens(JSON.stringify((await server.client.listTools()).tools));
  await entry.logIn(server);
}
const script = !apps && stack.use(await startFloor(place.browser));
const floor = { name: "The floor", runs: [], run: (_, task) => script.run(task) };
const all = apps ? entries : [...entries, floor];

for (let round = 0; round <= ROUNDS; round++) {
  for (const { name, server, runs, run } of [...all.slice(round % all.length), ...all.slice(0, round % all.length)]) {
    const check = !apps && await outcomes();
    for (const task of TASKS) {
      const job = apps && await apps.prepare(task, server, name === ours.name);
      const said = server && (server.said = []);
      const began = performance.now();
      await (job ? job.run() : run(server, task));
      const ms = performance.now() - began;
      await (job ? job.check : check[task])(said?.join("\n"));
      console.error(`round ${round}, ${name}, ${task}: ${whole(ms)} ms`);
      if (round) runs.push({ task, ms, calls: said?.length, tokens: said?.reduce((sum, t) => sum + tokens(t), 0) });
    }
  }
}

const each = ({ runs }, task, measure) => runs.filter((run) => run.task === task).map((run) => run[measure]);
const mid = (...args) => median(each(...args));
const seconds = (ms) => (ms / 1000).toFixed(2);

console.log(`Odoo ${VERSION}, ${ROUNDS} rounds, ${navigator.hardwareConcurrency} cores\n`);
table(
  ["Task", "Who", "Calls", "Tokens", "Median (s)", "Spread (s)", apps ? "× odoo-hands" : "× floor"],
  TASKS.flatMap((task) =>
    all.map((entry) => [
      task,
      entry.name,
      ...["calls", "tokens"].map((measure) => entry.server ? whole(mid(entry, task, measure)) : ""),
      seconds(mid(entry, task, "ms")),
      [Math.min, Math.max].map((end) => seconds(end(...each(entry, task, "ms")))).join(" to "),
      (mid(entry, task, "ms") / mid(apps ? entries[0] : floor, task, "ms")).toFixed(2),
    ])
  ),
);
table(
  ["Server", "Start to `initialize` (ms)", "Tokens of `tools/list`", "Peak memory (MB)"],
  await Promise.all(entries.map(async ({ name, startUps, listed, server }) => [
    name,
    ...[median(startUps), listed, await memoryOf(server.pid, "VmHWM")].map(whole),
  ])),
);

if (!apps) await printSplit(entries[0].server, (task) => mid(floor, task, "ms"));

const [[us], peers] = [entries, entries.slice(entries.length - PEERS.length)];
const ofFastest = (figure) => figure(us) / Math.min(...peers.map(figure));
for (const task of TASKS) {
  for (const [measure, most] of Object.entries(TARGETS[task])) {
    target(`${task}, ${measure}`, Math.max(...each(us, task, measure)), most);
  }
  for (const measure of peers.length ? ["calls", "tokens", "ms"] : []) {
    target(`${task}, ${measure} against the better peer`, ofFastest((entry) => mid(entry, task, measure)), 1);
  }
}
if (!apps) target("A, time against the floor", mid(us, "A", "ms") / mid(floor, "A", "ms"), 1.3);
target("tools/list, tokens", us.listed, 4300);
if (peers.length) target("start-up against the faster peer", ofFastest(({ startUps }) => median(startUps)), 0.5);
