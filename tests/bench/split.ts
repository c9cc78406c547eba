// Where the time of each task goes, by odoo-hands' own `trace`.
import { STEPS } from "../support/steps.ts";
import { median, table, whole } from "./figures.ts";

const PARTS = ["Odoo's replies", "Drawing", "Gestures, and reading for them", "Result and recording"];

/** `trace` follows each call, so every picture is taken off the clock. */
async function splitOf(server, task) {
  const sums = PARTS.map(() => 0);
  for (const { steps, fails } of STEPS[task]) {
    for (const step of steps) {
      const began = performance.now();
      await server.call(...Object.entries(step)[0], { fails: fails && step === steps.at(-1) });
      const call = performance.now() - began;
      const { ms, server_ms, drawing_ms } = JSON.parse(await server.call("trace"));
      [server_ms, drawing_ms, ms - server_ms - drawing_ms, call - ms].forEach((part, at) => sums[at] += part);
    }
  }
  return sums;
}

/** `floorOf` gives the floor's time for a task. */
export async function printSplit(server, floorOf) {
  const rounds = Object.fromEntries(Object.keys(STEPS).map((task) => [task, []]));
  for (let round = 0; round < 3; round++) for (const task in rounds) rounds[task].push(await splitOf(server, task));
  const rowOf = (
    [task, splits],
  ) => [task, ...[...PARTS.map((_, at) => median(splits.map((split) => split[at]))), floorOf(task)].map(whole)];
  table(["Task, in ms", ...PARTS, "The floor, in all"], Object.entries(rounds).map(rowOf));
}
