import assert from "node:assert/strict";
import { soak } from "../soak/soak.ts";
import { useFullBrowser } from "../support/browser.ts";
import { F } from "../support/fixture.ts";
import { Hands } from "../support/hands.ts";
import { count, rpc } from "../support/odoo.ts";
import { taskA } from "../support/tasks.ts";

useFullBrowser();

Deno.test("task A passes 20 times in a row", async () => {
  await using hands = await Hands.start();
  const before = await rpc("sale.order", "search", [[]]);
  for (let run = 0; run < 20; run++) await taskA(hands);
  assert.equal(await count("sale.order"), before.length + 20);
});

Deno.test("a short soak finds nothing", { ignore: !F.isComplete }, async () => {
  const { findings, struck } = await soak({ actions: 40, seed: 2, share: 0.2 });
  assert.deepEqual(Object.values(findings).flat(), []);
  assert.ok([...struck.values()].some(Boolean));
});

Deno.test("the soak finds a planted false success", { ignore: !F.isComplete }, async () => {
  // This seed begins with orm_call.
  const { findings } = await soak({ actions: 1, seed: 3, share: 0, plants: true });
  assert.match(findings["false success"][0], /orm_call.*"ok":true/);
});
