import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, Hands } from "../support/hands.ts";
import { count, create, newUser, ODOO, read, ref, rows, rpc, unique } from "../support/odoo.ts";
import { Proxy } from "../support/proxy.ts";
import { exportedScenario, project } from "../support/scenarios.ts";

Deno.test("an employee asks for leave, a manager approves, and the employee sees it; so does the scenario", async () => {
  const type = unique("Leave");
  const typeId = await create("hr.leave.type", {
    name: type,
    requires_allocation: F.timeOff.noAllocation,
    leave_validation_type: "manager",
  });
  const manager = await newUser();
  const employee = await newUser({ [F.userGroups]: [[6, 0, [await ref("base.group_user")]]] });
  await create("hr.employee", { name: unique("Employee"), user_id: employee.id, leave_manager_id: manager.id });
  const leaves = () => rows("hr.leave", [["holiday_status_id", "=", typeId]], "state", "create_uid", "write_uid");

  using proxy = new Proxy();
  await using hands = await Hands.start(proxy.options());
  await hands.ok("connect", employee);
  await hands.ok("open_record", { model: "hr.leave" });
  const values = { holiday_status_id: type, request_date_from: "2041-03-05", request_date_to: "2041-03-05" };
  const { location: own } = await hands.ok("fill_form", { values, save: true });
  await hands.ok("connect", manager);
  await hands.ok("open_record", { model: "hr.leave", res_id: own.res_id });
  await hands.ok("click_button", { name: "action_approve" });
  proxy.seen = [];
  const back = await hands.ok("connect", { login: employee.login });
  assert.deepEqual([back.login, back.location.res_id], [employee.login, own.res_id]);
  assert.deepEqual(proxy.seen.filter(({ path }) => /^\/(odoo|web$|web\/session|web\/assets)/.test(path)), []);
  await hands.ok("open_record", { model: "hr.leave", res_id: own.res_id });
  await hands.ok("expect", { checks: { state: "validate" } });
  await hands.ok("connect", manager);
  const [leave] = await leaves();
  assert.deepEqual([leave.state, leave.create_uid[0], leave.write_uid[0]], ["validate", employee.id, manager.id]);

  const { file, steps } = await exportedScenario(hands, "leave");
  const passwords = steps.filter(({ connect }) => connect).map(({ connect }) => connect.password);
  assert.deepEqual(passwords, ["${password}", "${password_2}", undefined, "${password_2}"]);
  await hands.ok("export_tour", { name: "leave", format: "report" });
  for (const { password } of [employee, manager]) assert.ok(!hands.transcript.includes(password));
  // It frees the day.
  await rpc("hr.leave", "action_refuse", [[leave.id]]);
  using folder = project({});
  await folder.run(0, [file, "--var", `password=${employee.password}`, "--var", `password_2=${manager.password}`]);
  assert.deepEqual((await leaves()).map(({ state }) => state), ["refuse", "validate"]);
});

Deno.test("each user keeps unsaved input, a failed login changes nothing, and deletions are held for all", async () => {
  const other = await newUser();
  const model = "res.partner.category";
  const res_id = await create(model, { name: unique("Tag") });
  await using hands = await Hands.start({ args: ["--approve", "destructive"] });
  await hands.ok("connect");
  await hands.ok("connect", other);
  await hands.ok("open_record", { model, res_id });
  await hands.ok("set_field", { name: "name", value: "Not saved yet" });
  assert.equal((await hands.ok("connect", { login: ODOO.login })).location.dirty, undefined);
  await hands.fails("login_failed", "connect", { login: unique("nobody"), password: "wrong" });
  await hands.fails("bad_argument", "connect", { anonymous: true, login: other.login });
  assert.equal((await hands.ok("connect", { login: other.login })).location.dirty, true);
  assert.notEqual((await read(model, res_id, "name")).name, "Not saved yet");
  await hands.ok("save");
  assert.equal((await read(model, res_id, "write_uid")).write_uid[0], other.id);
  await hands.ok("action_menu", { item: "Delete" });
  assertHas([(await hands.call("click_button", { name: "ok" })).next], /approv/);
  assert.equal(await count(model, [["id", "=", res_id]]), 1);
});
