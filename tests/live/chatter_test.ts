import assert from "node:assert/strict";
import { DO_ACTION } from "../support/client.ts";
import { F } from "../support/fixture.ts";
import { assertHas, Hands, sharing } from "../support/hands.ts";
import { asUser, create, idOf, joining, logIn, newUser, ODOO, read, rows, rpc, unique } from "../support/odoo.ts";

const test = sharing(() => ({ env: { ODOO_MCP_ALLOW_JS: "1" } }));

async function openLead(hands, values = {}) {
  const id = await create("crm.lead", { name: unique("Thread"), type: "opportunity", ...values });
  await hands.ok("open_record", { model: "crm.lead", res_id: id });
  return { id, about: (field) => [[field, "=", "crm.lead"], ["res_id", "=", id]] };
}

test("a message and a note are posted as text, and read", async (hands) => {
  const { about } = await openLead(hands);
  await hands.ok("chatter", { action: "message", text: "Hello <b>all</b>\nand you" });
  await hands.ok("chatter", { action: "note", text: "Only for us" });
  const posted = await rows(
    "mail.message",
    [...about("model"), [F.messageType, "=", "comment"]],
    "body",
    "subtype_id",
  );
  assert.deepEqual(posted.map(({ subtype_id }) => subtype_id[1]), ["Discussions", F.noteSubtype]);
  assert.match(posted[0].body, /Hello &lt;b&gt;all&lt;\/b&gt;<br>and you/);
  const { messages } = await hands.ok("chatter", { action: "read" });
  assert.deepEqual(messages.slice(0, 2).map(({ text }) => text), ["Only for us", "Hello <b>all</b> and you"]);
  await hands.fails("bad_argument", "chatter", { action: "note", text: " " });
});

test("a tracked change is read with its field first", async (hands) => {
  const [from, to] = await rows(F.stages, [], "name");
  const { id } = await openLead(hands, { stage_id: from.id, email_from: "old@example.com" });
  await rpc("crm.lead", "write", [[id], { stage_id: to.id, email_from: "new$&@example.com" }]);
  await hands.ok("open_record", { model: "crm.lead", res_id: id });
  const [{ text }] = (await hands.ok("chatter", { action: "read" })).messages;
  assertHas([text], `Stage: ${from.name} → ${to.name}`);
  if (F.tracksEmail) assertHas([text], "Email: old@example.com → new$&@example.com");
  assert.doesNotMatch(text, /\(Stage\)/);
});

/** Makes the next click on "Send message" open the full composer, as some addons have every one do. */
function openFullComposerOnce(doAction, context) {
  document.addEventListener("click", (event) => {
    event.stopPropagation();
    const action = { type: "ir.actions.act_window", res_model: "mail.compose.message", views: [[false, "form"]] };
    doAction({ ...action, target: "new", context });
  }, { capture: true, once: true });
}

test("a message is posted through the full composer, where the button opens that", async (hands) => {
  const { id, about } = await openLead(hands, { partner_id: await idOf("res.partner", F.customer) });
  const partners = [await idOf("res.partner", F.customer)];
  const context = { default_model: "crm.lead", default_partner_ids: partners, ...F.composerFor(id) };
  await hands.ok("evaluate_js", { expression: `(${openFullComposerOnce})(${DO_ACTION}, ${JSON.stringify(context)})` });
  const { location } = await hands.ok("chatter", { action: "message", text: "Hello <b>all</b>\nand you" });
  assert.equal(location.dialog, undefined);
  const posted = await rows(
    "mail.message",
    [...about("model"), [F.messageType, "=", "comment"]],
    "body",
    "partner_ids",
  );
  assert.deepEqual(posted.map(({ partner_ids }) => partner_ids), [partners]);
  assert.match(posted[0].body, /Hello &lt;b&gt;all&lt;\/b&gt;<[^]*>and you/);
});

test("a file is attached and downloaded, but no dotfile", async (hands) => {
  const { about } = await openLead(hands);
  for (const name of ["proof é.txt", ".secret"]) await Deno.writeTextFile(`${hands.folder}/${name}`, "evidence");
  await hands.fails("forbidden", "chatter", { action: "attach", file: ".secret" });
  const picture = (await hands.ok("screenshot", { path: "screen.png" })).path;
  for (const file of ["proof é.txt", picture]) await hands.ok("chatter", { action: "attach", file });
  const stored = await rows("ir.attachment", about("res_model"), "name", "datas");
  assert.deepEqual([stored.map(({ name }) => name), atob(stored[0].datas)], [
    ["proof é.txt", "screen.png"],
    "evidence",
  ]);
  for (const { name, datas } of stored) {
    const [{ path }] = (await hands.ok("chatter", { action: "download", file: name })).downloads;
    assert.equal((await Deno.readFile(path)).toBase64(), datas);
  }
}, { ignore: !F.hasChatterFiles });

test("activities are scheduled, and one is marked as done", async (hands) => {
  const { about } = await openLead(hands);
  const open =
    async () => (await rows("mail.activity", about("res_model"), "summary", "date_deadline", "activity_type_id"));
  await hands.ok("chatter", {
    action: "activity",
    text: "Ring back",
    values: { activity_type_id: "Call", date_deadline: "2031-03-04" },
  });
  await hands.ok("chatter", { action: "activity", text: "Send the offer", values: F.plainActivity });
  const [call] = await open();
  assert.deepEqual([call.summary, call.date_deadline, call.activity_type_id[1]], ["Ring back", "2031-03-04", "Call"]);
  await hands.fails("ambiguous", "chatter", { action: "done" });
  await hands.ok("chatter", { action: "done", activity: "Ring back", text: "Nobody answered" });
  assert.deepEqual((await open()).map(({ summary }) => summary), ["Send the offer"]);
  assertHas((await rows("mail.message", about("model"), "body")).map(({ body }) => body), "Nobody answered");
}, { ignore: !F.hasActivities });

test("a chatter that has no activities says so", async (hands) => {
  await openLead(hands);
  for (const action of ["activity", "done"]) await hands.fails("unsupported", "chatter", { action, text: "Ring" });
}, { ignore: F.hasActivities });

test("a record is followed and unfollowed", async (hands) => {
  const { id } = await openLead(hands);
  for (const action of ["unfollow", "follow", "follow", "unfollow"]) {
    await hands.ok("chatter", { action });
    assert.equal((await read("crm.lead", id, "message_is_follower")).message_is_follower, action === "follow");
  }
});

Deno.test(
  "a record of another company says so, and opens after switch_company",
  { ignore: !F.hasCompanyMenu },
  async () => {
    const [{ company_id: [, home] }] = await rows("res.users", [["login", "=", ODOO.login]], "company_id");
    const other = "My Company (Chicago)";
    const company_id = await idOf("res.company", other).catch(() => create("res.company", { name: other }));
    const user = await newUser({
      company_ids: [[4, company_id]],
      [F.userGroups]: await joining("base.group_multi_company"),
    });
    const maker = await logIn(await newUser({ company_ids: [[4, company_id]], company_id }));
    const model = F.companyBound;
    const res_id = await maker(model, "create", [{ name: unique("Elsewhere"), company_id, team_id: false }]);
    await using hands = await Hands.start(asUser(user));
    await openLead(hands, { company_id: await idOf("res.company", home) });
    const { error } = await hands.fails("forbidden", "open_record", { model, res_id });
    assert.deepEqual([F.namesCompany ? error.company : error.candidates.at(-1), /switch_company/.test(error.message)], [
      other,
      true,
    ]);
    assertHas((await hands.fails("not_found", "switch_company", { name: "Chigago" })).error.candidates, other);
    const { location, errors } = await hands.ok("switch_company", { name: "Chicago" });
    assert.deepEqual([location.company, errors], [other, undefined]);
    assert.equal((await hands.ok("open_record", { model, res_id })).location.res_id, res_id);
    assert.equal((await hands.ok("switch_company", { name: home })).location.company, home);
  },
);
