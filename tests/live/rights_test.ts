// A user's rights, and the menus that follow from them.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, Hands, sharing } from "../support/hands.ts";
import { asUser, joining, newUser, read, ref, rpc } from "../support/odoo.ts";
import { exportedScenario } from "../support/scenarios.ts";

const test = sharing();

const employee = async () => await newUser({ [F.userGroups]: [[6, 0, [await ref("base.group_user")]]] });

test("a right is set, shown and recorded by its labels while its tab is closed", async (hands) => {
  const { id, login } = await employee();
  const { label, other } = F.right;
  await hands.ok("open_menu", { path: "Settings > Users" });
  await hands.ok("search", { text: login });
  await hands.ok("click_row", { index_or_text: 0 });
  await hands.ok("click_button", { name: "Preferences" });
  await hands.ok("recording", { clear: true });
  const { value, changes } = await hands.ok("set_field", { name: label, value: "User" });
  assert.equal(value, "User");
  assertHas(changes, `${label}: (empty) → User`);
  assert.doesNotMatch(changes.join(), /(field|groups?)_\d/);

  await hands.ok("click_button", { name: "Preferences" });
  await hands.ok("save");
  const groups = (await read("res.users", id, F.userGroups))[F.userGroups];
  assert.ok(groups.includes(await ref(F.right.group)));
  await hands.ok("expect", { checks: { [label]: "User" } });
  const { fields } = await hands.ok("get_elements", { scope: "Access Rights" });
  const right = fields.find(({ name }) => name === label);
  assert.deepEqual([right.value, right.options[other]], ["User", other]);
  const { steps } = await exportedScenario(hands, "rights");
  assertHas(steps, JSON.stringify({ name: label, value: "User" }));
  assertHas(steps, JSON.stringify({ [label]: "User" }));
});

Deno.test("a menu that was granted after the login opens, and a wrong name leaves the screen as it is", async () => {
  const user = await employee();
  await using hands = await Hands.start(asUser(user));
  const { location } = await hands.ok("open_record", { model: "res.partner", view_type: "kanban" });
  const path = F.right.menu;
  assert.deepEqual((await hands.fails("not_found", "open_menu", { path })).location, location);
  await rpc("res.users", "write", [[user.id], { [F.userGroups]: await joining(F.right.group) }]);
  assert.equal((await hands.ok("open_menu", { path })).location.model, F.right.model);
});
