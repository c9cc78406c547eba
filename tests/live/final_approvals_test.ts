// A decision is final, and after a person's no nothing is deleted, by whatever route the answers come.
import assert from "node:assert/strict";
import { appsHost, asker, atTerminal, byCard, doomed, NO, pending } from "../support/approvals.ts";
import { F } from "../support/fixture.ts";
import { Hands, sharing } from "../support/hands.ts";
import { asUser, joining, newUser, ref, rpc, temporary, unique } from "../support/odoo.ts";

const test = sharing(() => ({ client: appsHost(), args: ["--approve", "none"] }));
/** With no password, `approve` stores the yes and leaves the work to the agent's server. */
const approveForLater = (hands, id) => atTerminal(hands, id, "y", { ODOO_PASSWORD: "" });

const LOSSES = {
  gone: (id) => rpc("res.partner", "unlink", [[id]]).then(() => undefined),
  "out of reach": async (id) =>
    temporary("ir.rule", {
      name: unique("Hidden"),
      model_id: await ref("base.model_res_partner"),
      domain_force: `[("id", "!=", ${id})]`,
    }),
};

for (const [how, lose] of Object.entries(LOSSES)) {
  // Up to 11 the administrator is above every rule.
  const ignore = how !== "gone" && !F.rulesBindAdmin;
  test(`an approval fails for good if one of its records is ${how}`, async (hands) => {
    const [kept, lost] = [await doomed(), await doomed()];
    const asked = await pending(hands, "odoo_unlink", { model: "res.partner", ids: [kept.id, lost.id] });
    assert.equal(asked.summary, `Delete 2 ${F.partnerTitle} records`);
    {
      await using _ = await lose(lost.id);
      const { card } = await hands.fails("not_found", ...byCard(asked, true));
      assert.equal(card.approval.status, "failed");
      assert.match(card.outcome, new RegExp(`Nothing was done. "${lost.name}": gone, or out of`));
    }
    for (const approve of [false, true]) {
      assert.equal((await hands.fails("forbidden", ...byCard(asked, approve))).card.approval.status, "failed");
    }
    assert.equal((await hands.fails("not_found", "odoo_approval", { id: asked.id })).approval.status, "failed");
    assert.deepEqual([await kept.exists(), await lost.exists()], [true, how !== "gone"]);
  }, { ignore });
}

test("a no on the card or at a terminal stops an earlier yes that has not been carried out", async (hands) => {
  const [one, two] = [await doomed(), await doomed()];
  const first = await pending(hands, "odoo_unlink", one.request);
  await approveForLater(hands, first.id);
  assert.equal((await hands.fails("forbidden", ...byCard(first, false))).card.approval.status, "rejected");
  const second = await pending(hands, "odoo_unlink", two.request);
  const { code, out } = await atTerminal(hands, second.id, () => approveForLater(hands, second.id).then(() => "n"));
  assert.deepEqual([code, /Rejected/.test(out)], [0, true]);
  for (const { id } of [first, second]) {
    assert.equal((await hands.fails("forbidden", "odoo_approval", { id })).approval.status, "rejected");
  }
  assert.deepEqual([await one.exists(), await two.exists()], [true, true]);
});

test("a no stops an earlier yes to another request for the same record, and holds orm_call and the screen", async (hands) => {
  const [one, two, other] = [await doomed(), await doomed(), await doomed()];
  const both = await pending(hands, "odoo_unlink", { model: "res.partner", ids: [one.id, two.id] });
  await approveForLater(hands, both.id);
  await hands.fails("forbidden", ...byCard(await pending(hands, "odoo_unlink", one.request), false));
  await hands.fails("forbidden", "odoo_approval", { id: both.id });
  const unlink = ({ id }) => ({ model: "res.partner", method: "unlink", args: [[id]] });
  await pending(hands, "orm_call", unlink(one));
  await hands.ok("open_record", { model: "res.partner", res_id: one.id });
  await hands.ok("action_menu", { item: "Delete" });
  await pending(hands, "click_button", { name: "ok" });
  await hands.ok("orm_call", unlink(other));
  assert.deepEqual([await one.exists(), await two.exists(), await other.exists()], [true, true, false]);
});

test("a no by elicitation counts after a yes elsewhere, in another process, and for another login", async (hands) => {
  const client = asker();
  const rights = await joining("base.group_user", "base.group_partner_manager");
  const user = await newUser({ [F.userGroups]: [[5], ...rights] });
  await using other = await Hands.start({ client, env: { ...hands.env, ...asUser(user).env } });
  const { request, exists } = await doomed();
  const asked = await pending(hands, "odoo_unlink", request);
  await approveForLater(hands, asked.id);
  client.answers.push({ action: "cancel" });
  const own = await pending(other, "odoo_unlink", request);
  assert.equal(own.summary, F.hidesModelTitles ? "Delete 1 res.partner record" : asked.summary);
  client.answers.push(() => approveForLater(hands, own.id).then(() => NO));
  await other.fails("forbidden", "odoo_unlink", request);
  await hands.fails("forbidden", "odoo_approval", { id: asked.id });
  assert.ok(await exists());
});
