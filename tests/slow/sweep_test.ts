import assert from "node:assert/strict";
import { summarize } from "../sweep/summary.ts";
import { menusOf, Sweep } from "../sweep/sweep.ts";
import { Witness } from "../sweep/witness/witness.ts";

const SAMPLE = [
  "Contacts > Configuration > Bank Accounts > Banks",
  "Purchase > Orders > Requests for Quotation",
  "CRM > Sales > My Pipeline",
];

Deno.test("the fields of three menus are set, and the database holds them", async () => {
  await using witness = await Witness.start();
  const sweep = new Sweep(witness, { clicks: false });
  for (const menu of (await menusOf()).filter(({ path }) => SAMPLE.includes(path))) await sweep.visit(menu);
  const { menus, failures, fields, saves } = summarize(sweep.findings);
  assert.deepEqual([menus, failures], [SAMPLE.length, []]);
  assert.ok(fields.settable > 30 && fields.share >= 0.95 && saves.held > 20, JSON.stringify(sweep.findings.fields));
});
