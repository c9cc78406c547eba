import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { Hands } from "../support/hands.ts";
import { create, rows, rpc, unique } from "../support/odoo.ts";
import { exportedScenario, project } from "../support/scenarios.ts";

Deno.test("a replay checks the time off that it asked for in a dialog, and not the recording's", async () => {
  const type = unique("Leave");
  const typeId = await create("hr.leave.type", { name: type, requires_allocation: F.timeOff.noAllocation });
  const leaves = () => rows("hr.leave", [["holiday_status_id", "=", typeId]], "state");
  await using hands = await Hands.start();
  await hands.ok("open_menu", { path: "hr_holidays.hr_leave_menu_new_request" });
  await hands.ok("click_button", { name: F.timeOff.add });
  const values = { holiday_status_id: type, request_date_from: "2041-03-05", request_date_to: "2041-03-05" };
  await hands.ok("fill_form", { values, save: true });
  const [first] = await leaves();
  await hands.ok("open_record", { model: "hr.leave", res_id: first.id });
  await hands.ok("expect", { checks: { state: "confirm" } });
  const { file, steps } = await exportedScenario(hands, "time off");
  assert.equal(steps.at(-2).open_record.res_id, "${leave.id}");
  // It frees the day, and would fail a replay that checked it.
  await rpc("hr.leave", "action_refuse", [[first.id]]);
  using folder = project({});
  await folder.run(0, [file]);
  const all = await leaves();
  assert.deepEqual(all.map(({ state }) => state), ["refuse", "confirm"]);
  await rpc("hr.leave", "action_refuse", [[all[1].id]]);
});
