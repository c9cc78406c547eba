import assert from "node:assert/strict";
import { JOBS } from "../soak/jobs.ts";
import { Asked } from "../soak/oracle.ts";
import { openSite, SHEET } from "../soak/site.ts";
import { soak } from "../soak/soak.ts";
import { useFullBrowser } from "../support/browser.ts";
import { Hands } from "../support/hands.ts";
import { count, create, installModules, rpc } from "../support/odoo.ts";
import { taskA } from "../support/tasks.ts";

useFullBrowser();

Deno.test("task A passes 20 times in a row", async () => {
  await using hands = await Hands.start();
  const before = await rpc("sale.order", "search", [[]]);
  for (let run = 0; run < 20; run++) await taskA(hands);
  assert.equal(await count("sale.order"), before.length + 20);
});

const traces = () => Promise.all(["base.automation", "ir.model", "res.lang", "res.users"].map((model) => count(model)));

Deno.test("the soak", async (t) => {
  await installModules("base_automation");
  const before = await traces();
  await using site = await openSite();

  await t.step("finds nothing in one round of its jobs", async () => {
    const { findings, tallies } = await soak(site, { seed: 2, share: 0.1 });
    assert.deepEqual(Object.values(findings).flat(), []);
    assert.deepEqual([tallies.Job.size, tallies.User.size], [JOBS.length, site.users.length]);
    assert.ok([...tallies.Fault.values()].some(Boolean));
  });

  await t.step("finds a planted false success", async () => {
    const { findings } = await soak(site, { seed: 1, only: ["calling"], share: 0, plants: true });
    assert.match(findings["false success"][0], /orm_call.*"ok":true/);
  });

  await t.step("tells each untrue answer from the true one", async () => {
    const ask = async (value, more) => {
      const domain = [["id", "=", await create(SHEET, { x_amount: value })]];
      return new Asked({ type: "number", model: SHEET, field: "x_amount", domain, value, before: 5, ...more });
    };
    const kinds = async (findings) => (await findings).map(([kind]) => kind);
    const [kept, replaced, rounded] = [await ask(5), await ask(777), await ask(2.3456, { becomes: 2.35 })];
    assert.deepEqual(await kinds(kept.judgeSuccess()), []);
    assert.deepEqual(await kinds(kept.judgeRemains()), []);
    assert.deepEqual(await kinds(kept.judgeRefusal({ message: "It has 5." })), ["false refusal"]);
    assert.deepEqual(await kinds(replaced.judgeSuccess()), ["false success"]);
    assert.deepEqual(await kinds(replaced.judgeRemains()), ["failed write stored"]);
    assert.deepEqual(await kinds(replaced.judgeRefusal({ message: "It has 100." })), ["misstatement"]);
    assert.deepEqual(await kinds(replaced.judgeRefusal({ message: "It has 10." })), []);
    assert.deepEqual(await kinds(rounded.judgeSuccess()), ["silent alteration"]);
    rounded.hear({ changes: ["x_amount: 2.3456 → 2.35"] });
    assert.deepEqual(await kinds(rounded.judgeSuccess()), []);
  });

  await t.step("leaves no automation, model, language or active user", async () => {
    await site.disposeAsync();
    assert.deepEqual(await traces(), before);
  });
});
