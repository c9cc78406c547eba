import assert from "node:assert/strict";
import { menuScreen } from "../read_only/screens.ts";
import { Survey } from "../read_only/survey.ts";
import { watchDatabase } from "../read_only/watch.ts";
import { dice } from "../soak/dice.ts";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { create, ODOO, read, ref, rpc, temporary, unique } from "../support/odoo.ts";
import { sql } from "../support/server.ts";
import { menusOf } from "../sweep/sweep.ts";

Deno.test("a sample of the survey of --read-only", async () => {
  const { pick } = dice(14);
  const menus = await menusOf();
  const sample = [...new Set(Array.from({ length: 15 }, () => pick(menus)))];
  const { findings, opened } = await new Survey().run(sample.map(menuScreen), { most: 5, pick });
  assert.deepEqual(findings, []);
  assert.ok(opened.records >= 5 && opened.buttons > 0 && opened.pages === 10, JSON.stringify(opened));
});

Deno.test("the survey finds a write that passes, and a reading screen that is refused", async () => {
  await using stack = new AsyncDisposableStack();
  const [model_id, parent_id] = [await ref("base.model_res_partner"), await ref("contacts.menu_contacts")];
  const menuRunning = async (code) => {
    const name = unique("Planted");
    const shows = 'action = {"type": "ir.actions.act_window", "res_model": "res.country", "views": [[False, "form"]]}';
    const { id } = stack.use(
      await temporary("ir.actions.server", { name, model_id, state: "code", code: `${code}\n${shows}` }),
    );
    stack.use(await temporary("ir.ui.menu", { name, parent_id, action: `ir.actions.server,${id}` }));
    return { id, ...menuScreen({ path: name }) };
  };
  const write = `model.browse(${await create("res.partner", {
    name: unique("Written"),
  })}).write({"ref": str(time.time())})`;
  const [passing, reading, writing] = [await menuRunning(write), await menuRunning(""), await menuRunning(write)];
  const survey = await new Survey({ args: ["--allow-read", `${passing.id}`] }).run([passing, reading, writing]);
  assert.equal(survey.findings.length, 2, survey.findings.join("\n"));
  assertHas(survey.findings, new RegExp(`^${passing.name} wrote with the flag: .*update res_partner: ref\\b`));
  assertHas(survey.findings, `${reading.name} writes nothing, and does not open with the flag`);
  assertHas(survey.rightlyRefused, writing.name);
});

const test = sharing(() => ({ args: ["--read-only"] }));

/** The business data that `work` changes. */
async function writesOf(work) {
  await using watch = await watchDatabase();
  await work();
  return (await watch.take()).business;
}

test("a payment provider opens without the journal that reading it would give it", async (hands) => {
  const [model, id] = ["payment.provider", await ref("payment.payment_provider_demo")];
  const readJournal = () => read(model, id, "journal_id");
  await readJournal();
  await sql(
    ODOO.db,
    `UPDATE account_payment_method_line SET payment_provider_id = NULL WHERE payment_provider_id = ${id}`,
  );
  const call = { model, method: "read", args: [[id], ["journal_id"]] };
  const looking = async () => {
    assertHas((await hands.ok("open_record", { model, res_id: id })).changes, "shows journal_id empty");
    await hands.ok("get_elements", { scope: "Configuration" });
    await hands.fails("forbidden", "orm_call", call);
  };
  assert.deepEqual(await writesOf(looking), []);
  assertHas(await writesOf(readJournal), "account_payment_method_line");
  assert.deepEqual((await hands.ok("orm_call", call)).result, [await readJournal()]);
}, { ignore: !F.writingReads.includes("provider's journal") });

test("a new shop's form makes no payment method where there is none", async (hands) => {
  const ids = await rpc("pos.payment.method", "search", [[]]);
  const activate = (active) => sql(ODOO.db, `UPDATE pos_payment_method SET active = ${active} WHERE id IN (${ids})`);
  await activate(false);
  try {
    const call = { model: "pos.config", method: "default_get", args: [["payment_method_ids"]] };
    assert.deepEqual(await writesOf(() => hands.ok("orm_call", call)), []);
    assertHas(await writesOf(() => rpc(call.model, call.method, call.args)), "insert pos_payment_method");
  } finally {
    await activate(true);
  }
}, { ignore: !F.writingReads.includes("shop defaults") });

test("a website's page records no visit, and its address makes no campaign", async (hands) => {
  const looking = async () => {
    await hands.ok("open_url", { path: `/contactus?utm_campaign=${unique("Spring").replace(" ", "")}` });
    await hands.ok("open_url", { path: "/shop" });
    await hands.ok("open_record", { model: "crm.lead" });
  };
  assert.deepEqual(await writesOf(looking), []);
});
