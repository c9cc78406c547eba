import assert from "node:assert/strict";
import { Hands } from "../support/hands.ts";
import { count, rpc, unique } from "../support/odoo.ts";
import { project } from "../support/scenarios.ts";

Deno.test('select "matching" replays as a tour and as a scenario', async () => {
  const [model, word] = ["res.partner.category", unique("Replayed")];
  const ids = await rpc(model, "create", [Array.from({ length: 90 }, (_, n) => ({ name: `${word} ${n}` }))]);
  async function assertArchivesAll(work) {
    await rpc(model, "write", [ids, { active: true }]);
    await work();
    assert.equal(await count(model, [["id", "in", ids]]), 0);
  }
  await using hands = await Hands.start();
  await assertArchivesAll(async () => {
    await hands.ok("open_record", { model, view_type: "list" });
    await hands.ok("search", { text: word });
    await hands.ok("list_view", { select: "matching" });
    await hands.ok("action_menu", { item: "Archive" });
    await hands.ok("click_button", { name: "ok" });
    await hands.ok("expect", { checks: { rows: 0 } });
  });
  const { files: [scenario] } = await hands.ok("export_tour", { name: "matching", format: "scenario" });
  await assertArchivesAll(() => hands.ok("run_tour"));
  using folder = project({});
  await assertArchivesAll(() => folder.run(0, [scenario]));
});
