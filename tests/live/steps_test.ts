// run_steps: several calls in one.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, Hands, sharing } from "../support/hands.ts";
import { count, create, newUser, read, unique } from "../support/odoo.ts";
import { exportedScenario } from "../support/scenarios.ts";

const test = sharing();
const TAG = "res.partner.category";
const newTag = (
  name,
  more,
) => [{ open_record: { model: TAG } }, { fill_form: { values: { name }, save: true }, ...more }];

test("steps refer to variables and to records, and are recorded one by one", async (hands) => {
  const name = unique("Stepped");
  await hands.ok("recording", { clear: true });
  const { steps, location, screen } = await hands.ok("run_steps", {
    variables: { name },
    steps: [
      ...newTag("${name}", { as: "tag" }),
      { open_menu: { path: "No such menu" }, fails: "not_found" },
      { open_menu: { path: F.contacts } },
      { open_record: { model: TAG, res_id: "${tag.id}" } },
      { expect: { checks: { name: "${tag.name}" } } },
    ],
  });
  assert.equal((await read(TAG, location.res_id, "name")).name, name);
  assertHas(steps[1].changes, `created ${TAG} ${location.res_id}`);
  assert.match(steps[2].refused, /no menu/i);
  assert.deepEqual([steps.length, steps.some((step) => step.screen || step.location), screen.fields.name], [
    6,
    false,
    name,
  ]);
  const tools = (await exportedScenario(hands, "steps")).steps.map((step) => Object.keys(step)[0]);
  assert.deepEqual(tools, ["open_record", "fill_form", "open_menu", "open_record", "expect"]);
});

test("it stops at the first failure and says how far it came, and takes no step if one is malformed", async (hands) => {
  const [first, second] = [unique("Before"), unique("After")];
  const steps = [...newTag(first), { expect: { checks: { name: second } } }, ...newTag(second)];
  const malformed = await hands.fails("bad_argument", "run_steps", {
    steps: [...steps, { sav: {} }, { run_steps: {} }],
  });
  assert.match(malformed.error.message, /^Step 6: There is no tool "sav".* Step 7: .*Nothing was done\.$/);
  await hands.fails("bad_argument", "run_steps", {
    steps: newTag("${ODOO_PASSWORD}"),
    variables: { ODOO_PASSWORD: null },
  });
  const result = await hands.fails("expectation_failed", "run_steps", { steps: JSON.stringify(steps) });
  assert.deepEqual([result.error.step, result.error.steps_done, result.steps.length], [3, 2, 3]);
  assert.deepEqual([await count(TAG, [["name", "=", first]]), await count(TAG, [["name", "=", second]])], [1, 0]);
  const unrefused = await hands.fails("expectation_failed", "run_steps", {
    steps: [{ where_am_i: {}, fails: "invalid" }],
  });
  assert.match(unrefused.error.message, /meant to fail with invalid/);
});

test("after a cancel the next result says how far it came, and the same call does not begin again", async (hands) => {
  const [first, second] = [unique("Before"), unique("After")];
  const [cancel, args] = [new AbortController(), {
    steps: [...newTag(first), { open_menu: { path: F.contacts } }, ...newTag(second)],
  }];
  const onprogress = ({ message }) => message.startsWith("Step 2 of") && cancel.abort();
  await assert.rejects(hands.call("run_steps", args, { signal: cancel.signal, onprogress }));
  assertHas((await hands.ok("where_am_i")).changes, /cancelled run_steps.* [23] of 5 steps done/);
  assertHas((await hands.fails("timeout", "run_steps", args)).changes, "it was not repeated");
  assert.deepEqual([await count(TAG, [["name", "=", first]]), await count(TAG, [["name", "=", second]])], [1, 0]);
});

Deno.test("the guards hold for each step, and each has its line in the audit log, with no password", async () => {
  const [user, id] = [await newUser(), await create(TAG, { name: unique("Held") })];
  await using hands = await Hands.start({ args: ["--approve", "destructive", "--audit-log", "audit.jsonl"] });
  const deleting = { orm_call: { model: TAG, method: "unlink", args: [[id]] } };
  const held = await hands.call("run_steps", { steps: [{ connect: user }, deleting, { where_am_i: {} }] });
  assert.deepEqual(
    [held.ok, held.error, held.approval.status, held.steps_done],
    [false, undefined, "pending", 1],
    held.text_,
  );
  const log = await Deno.readTextFile(`${hands.folder}/audit.jsonl`);
  assert.deepEqual(log.trim().split("\n").map((line) => JSON.parse(line).tool), ["connect", "orm_call", "run_steps"]);
  assert.ok(!(log + hands.transcript).includes(user.password));

  await using reader = await Hands.start({ args: ["--read-only"] });
  await reader.fails("forbidden", "run_steps", { steps: [deleting] });
  assert.equal(await count(TAG, [["id", "=", id]]), 1);
});
