import assert from "node:assert/strict";
import { shortfalls, summarize } from "../sweep/summary.ts";
import { menusOf, sampleOf, Sweep } from "../sweep/sweep.ts";
import { Witness } from "../sweep/witness/witness.ts";

const [SEED, MENUS] = [15, 8];

Deno.test("on a sample of all menus, the witness sees nothing that odoo-hands does not", async () => {
  await using witness = await Witness.start();
  const sweep = new Sweep(witness, { seed: SEED, fields: 0 });
  for (const menu of sampleOf(await menusOf(), MENUS, SEED)) await sweep.visit(menu);
  const summary = summarize(sweep.findings);
  assert.deepEqual(shortfalls(summary), [], JSON.stringify([summary.text.kinds, summary.controls.kinds]));
  assert.ok(summary.screens > MENUS && summary.viewsWithRecords && summary.clicks.seen, JSON.stringify(summary));
});
