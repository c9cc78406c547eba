import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { Hands } from "../support/hands.ts";
import { APPS, menusOf, Sweep } from "../sweep/sweep.ts";

const SAMPLE = [
  "Contacts > Configuration > Bank Accounts > Banks",
  "Purchase > Orders > Requests for Quotation",
  "CRM > Sales > My Pipeline",
];

Deno.test("a sample of the sweep", { ignore: !F.isComplete }, async () => {
  await using hands = await Hands.start();
  const sweep = new Sweep(hands, (await hands.ok("screenshot")).path);
  for (const menu of (await menusOf(APPS)).filter(({ path }) => SAMPLE.includes(path))) await sweep.visit(menu);
  assert.deepEqual([sweep.menus, sweep.failures], [SAMPLE.length, []]);
  assert.ok(sweep.count("written") > 30 && sweep.share >= 0.95, JSON.stringify([...sweep.fields]));
});
