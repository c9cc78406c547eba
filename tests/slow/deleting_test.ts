// With --approve destructive, what deletes under another name than unlink waits for a yes too.
import assert from "node:assert/strict";
import { asker, doomed, NO, pending, YES } from "../support/approvals.ts";
import { automation } from "../support/automations.ts";
import { F } from "../support/fixture.ts";
import { sharing } from "../support/hands.ts";
import { count, create, idOf, read, ref, rpc, temporary, unique, VERSION } from "../support/odoo.ts";
import { newQuotation } from "../support/tasks.ts";

const client = asker();
const test = sharing(() => ({ client, args: ["--approve", "destructive"], env: { ODOO_MCP_ALLOW_JS: "1" } }));

/** Makes a call that the person first rejects, and then approves. @returns the question. */
async function rejectThenApprove(hands, call, isThere) {
  client.answers.push(NO, YES);
  await hands.fails("forbidden", ...await call());
  assert.ok(await isThere());
  await hands.tidy();
  await hands.ok(...await call());
  assert.deepEqual([client.answers, await isThere()], [[], false]);
  return client.asked.at(-1).message;
}

const script = (body) => ["evaluate_js", { expression: `(async () => { ${body} })()` }];

test("a save that was approved is read back like any other", async (hands) => {
  await using _ = await automation("sale.order", "client_order_ref", "Asked", "Altered");
  const res_id = await newQuotation();
  await hands.ok("open_record", { model: "sale.order", res_id });
  await hands.ok("delete_line", { field: "order_line", line: 0 });
  client.answers.push(YES);
  const { error } = await hands.fails("invalid", "fill_form", { values: { client_order_ref: "Asked" }, save: true });
  assert.match(error.message, /Altered/);
  assert.deepEqual(client.answers, []);
});

test("deleting a series of meetings", async (hands) => {
  const series = { recurrency: true, rrule_type: "daily", end_type: "count", count: 3, event_tz: "UTC" };
  const name = unique("Series");
  const id = await create("calendar.event", {
    name,
    start: "2031-03-04 09:00:00",
    stop: "2031-03-04 10:00:00",
    ...series,
  });
  const call =
    () => ["orm_call", { model: "calendar.event", method: "action_mass_deletion", args: [[id], "all_events"] }];
  const question = await rejectThenApprove(
    hands,
    call,
    async () => await count("calendar.event", [["name", "=", name]]) > 0,
  );
  assert.match(
    question,
    new RegExp(`^Run "mass deletion" on 1 Calendar Event record, which may delete data.\n- ${name}`),
  );
});

test("deleting a message in the chatter, but not editing it", async (hands) => {
  const { id: res_id } = await doomed();
  await hands.ok("open_record", { model: "res.partner", res_id });
  await hands.ok("chatter", { action: "note", text: "Keep this" });
  const [id] = await rpc("mail.message", "search", [[["res_id", "=", res_id], ["body", "ilike", "Keep this"]]]);
  const update = (body) => {
    const content = { body, attachment_ids: [] };
    const params = { message_id: id, ...VERSION < 19 ? content : { update_data: content } };
    const init = { method: "POST", headers: { "Content-Type": "application/json" } };
    const json = JSON.stringify({ ...init, body: JSON.stringify({ jsonrpc: "2.0", params }) });
    return script(`await fetch("/mail/message/update_content", ${json})`);
  };
  await hands.ok(...update("Keep that"));
  const isThere = async () => (await read("mail.message", id, "body")).body.includes("Keep that");
  assert.match(await rejectThenApprove(hands, () => update(""), isThere), /^Delete 1 Message record/);
});

test("merging leads by converting one, but not converting it alone", async (hands) => {
  const model = "crm.lead2opportunity.partner";
  const lead = () => create("crm.lead", { name: unique("Lead"), type: "lead" });
  const apply = async (name, ids) => {
    const context = { active_model: "crm.lead", active_id: ids[0], active_ids: [ids[0]] };
    const values = { name, action: "create", duplicated_lead_ids: [[6, 0, ids]] };
    const wizard = await rpc(model, "create", [values], { context });
    return ["orm_call", { model, method: "action_apply", args: [[wizard]], kwargs: { context } }];
  };
  await hands.ok(...await apply("convert", [await lead()]));
  const ids = [await lead(), await lead()];
  const isThere = async () => await count("crm.lead", [["id", "in", ids]]) === 2;
  assert.match(await rejectThenApprove(hands, () => apply("merge", ids), isThere), /\n- Lead/);
});

test("a server action in the menu whose code deletes, but no other", async (hands) => {
  const model_id = await ref("base.model_res_partner");
  const action = (name, code) =>
    temporary("ir.actions.server", { name, model_id, binding_model_id: model_id, state: "code", code });
  await using _tidy = await action("Tidy up", "records.unlink()");
  await using _mark = await action("Mark", "records.write({'ref': 'marked'})");
  const { id, exists } = await doomed();
  // The web client keeps the menus of a view that it has seen.
  await hands.ok("disconnect");
  await hands.ok("open_record", { model: "res.partner", res_id: id });
  await hands.ok("action_menu", { item: "Mark" });
  assert.equal((await read("res.partner", id, "ref")).ref, "marked");
  await hands.ok("open_record", { model: "res.partner", view_type: "list" });
  await hands.ok("search", { text: (await read("res.partner", id, "name")).name });
  await hands.ok("list_view", { select: "all" });
  const question = await rejectThenApprove(hands, () => ["action_menu", { item: "Tidy up" }], exists);
  assert.match(question, /^Run "Tidy up" on 1 Contact record/);
});

test("a server action that deletes, which Odoo runs to name a part of an address", async (hands) => {
  const { id, exists } = await doomed();
  const path = unique("sweep").replace(" ", "-");
  const [model_id, code] = [await ref("base.model_res_partner"), `model.browse(${id}).unlink()`];
  await using _ = await temporary("ir.actions.server", { name: "Sweep", path, model_id, state: "code", code });
  client.answers.push(NO);
  await hands.fails("forbidden", "open_url", { path: `/odoo/${path}/contacts` });
  assert.deepEqual([await exists(), client.asked.at(-1).message.split(",")[0]], [true, 'Run "Sweep"']);
}, { ignore: !F.hasActionPaths });

test("saving settings that would uninstall a module", async (hands) => {
  const { model, module } = F.uninstallingSetting;
  const execute = async (values) => ({ model, method: "execute", args: [[await create(model, values)]] });
  client.answers.push({ action: "cancel" });
  const { summary, records } = await pending(hands, "orm_call", await execute({ [`module_${module}`]: false }));
  assert.match(summary, /^Save the settings, which uninstalls /);
  const id = await idOf("ir.module.module", module);
  assert.deepEqual([records.map(({ id }) => id), (await read("ir.module.module", id, "state")).state], [
    [id],
    "installed",
  ]);
}, { ignore: !F.uninstallingSetting });

test("a page's form that posts to a route named as deleting", async (hands) => {
  const post =
    `const form = Object.assign(document.createElement("form"), { method: "post", action: "/post/3/delete" });
    form.append(Object.assign(document.createElement("input"), { name: "why", value: "old" }));
    document.body.append(form);
    form.submit();
    await new Promise((done) => setTimeout(done, 200));`;
  await hands.ok("open_menu", { path: F.contacts });
  client.answers.push(NO, YES);
  assert.equal((await hands.fails("forbidden", ...script(post))).location.model, "res.partner");
  // This Odoo has no such route, so its own answer shows that the form was sent.
  assert.match((await hands.fails("not_found", ...script(post))).error.message, /HTTP 404/);
});
