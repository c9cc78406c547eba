import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { count, create, logIn, newUser, ODOO, read, rows, unique } from "../support/odoo.ts";
import { exportedScenario, project, step } from "../support/scenarios.ts";

const test = sharing();
const partnerOf = async (id) => (await read("res.users", id, "partner_id")).partner_id[0];
const colleague = await newUser({ name: unique("Ines Col") });
const { name } = await read("res.users", colleague.id, "name");
const [{ id: me }] = await rows("res.users", [["login", "=", ODOO.login]], "id");
const lastOf = async (model, res_id) =>
  (await rows(
    "mail.message",
    [["model", "=", model], ["res_id", "=", res_id], ["message_type", "=", "comment"]],
    "body",
    "partner_ids",
  )).at(-1);

test("a channel is read and written to with a mention, a direct message is answered, and the scenario does so again", async (hands) => {
  const room = unique("room");
  const channel = await create(F.channel, { name: room });
  await create(`${F.channel}.member`, { channel_id: channel, partner_id: await partnerOf(colleague.id) });
  const asColleague = await logIn(colleague);
  const post = { message_type: "comment", subtype_xmlid: "mail.mt_comment" };
  await asColleague(F.channel, "message_post", [[channel]], { body: "First", ...post });
  await asColleague(F.channel, "message_post", [[channel]], { body: "Second", ...post });
  const members = await Promise.all([me, colleague.id].map(partnerOf));
  await asColleague(F.channel, ...F.newChat(members));
  const between = members.map((id) => ["channel_member_ids.partner_id", "=", id]);
  const [chat] = await asColleague(F.channel, "search", [[["channel_type", "=", "chat"], ...between]]);
  await asColleague(F.channel, "message_post", [[chat]], { body: "Lunch?", ...post });

  await hands.ok("open_menu", { path: "Discuss" });
  await hands.ok("click_button", { name: room });
  const { messages } = await hands.ok("chatter", { action: "read" });
  assert.deepEqual(messages.slice(0, 2).map(({ author, text }) => [author, text]), [[name, "Second"], [name, "First"]]);
  await hands.ok("chatter", { action: "message", text: `Thanks @${name}, noted`, mention: [name] });
  const posted = await lastOf(F.channel, channel);
  assert.deepEqual(posted.partner_ids, [members[1]]);
  assert.match(posted.body, /Thanks <a [^>]*o_mail_redirect[^>]*>@Ines Col \w+<\/a>, noted/);
  await hands.fails("bad_argument", "chatter", { action: "message", text: "/leave" });
  await hands.fails("unsupported", "chatter", { action: "note", text: "No notes here" });
  await hands.ok("click_button", { name });
  await hands.ok("chatter", { action: "message", text: "At noon" });
  assert.match((await lastOf(F.channel, chat)).body, /At noon/);

  using folder = project({});
  await folder.run(0, [(await exportedScenario(hands, "discuss")).file]);
  assert.equal(
    await count("mail.message", [["model", "=", F.channel], ["res_id", "=", chat], ["body", "like", "At noon"]]),
    2,
  );
});

test("a record's chatter takes mentions, and says when an @ is only text", async (hands) => {
  const res_id = await create("res.partner", { name: unique("Subject") });
  const other = await newUser({ name: unique("Omar") });
  const { name: otherName } = await read("res.users", other.id, "name");
  await hands.ok("open_record", { model: "res.partner", res_id });
  await hands.ok("chatter", { action: "note", text: "look at this", mention: [name, otherName] });
  const { partner_ids } = await lastOf("res.partner", res_id);
  assert.deepEqual(partner_ids.toSorted(), [await partnerOf(colleague.id), await partnerOf(other.id)].sort());
  for (const text of [`@${name} look at this`, "Ask @Ines", "See #general"]) {
    const { changes } = await hands.ok("chatter", { action: "note", text });
    if (text.includes("@")) assertHas(changes, "@Ines is plain text");
    const { body, partner_ids } = await lastOf("res.partner", res_id);
    assert.deepEqual([body.includes(text), partner_ids], [true, []]);
  }
  await hands.fails("not_found", "chatter", { action: "note", text: "Hello", mention: ["Nobody Zzz"] });
});

const startsOf = async (name) =>
  (await rows("calendar.event", [["name", "=", name]], "start", "duration")).map((
    { start, duration },
  ) => [start, duration]);

/** The UTC time that the database has for a time on the administrator's clock. */
async function utc(time) {
  const { tz } = await read("res.users", me, "tz");
  return Temporal.PlainDateTime.from(time).toZonedDateTime(tz || "UTC").toInstant().toString().slice(0, 19).replace(
    "T",
    " ",
  );
}

test("a meeting is made in the calendar and moved in three calls, by a drag or through its form", async (hands) => {
  const name = unique("Meeting");
  const year = 2031 + Math.floor(Math.random() * 40);
  const wednesday = Array.from({ length: 7 }, (_, day) => new Temporal.PlainDate(year, 7, 8 + day)).find((day) =>
    day.dayOfWeek === 3
  );
  const at = (days, time) => `${wednesday.add({ days })}T${time}`;
  await hands.ok("open_menu", { path: "calendar.mail_menu_calendar" });
  await hands.ok("list_view", { add: at(0, "09:15") });
  await hands.ok("fill_form", { values: { [F.meetingTitle]: name }, save: true });
  const [[start, duration]] = await startsOf(name);
  assert.equal(start, await utc(at(0, "09:15")));
  for (const [to, time] of [[at(1, "20:30")], [`${wednesday}`, at(0, "20:30")], [at(9, "08:10")]]) {
    await hands.ok("list_view", { move: { card: name, to } });
    assert.deepEqual(await startsOf(name), [[await utc(time ?? to), duration]]);
  }
  await hands.fails("bad_argument", "list_view", { add: "Tuesday" });
  await hands.fails("bad_argument", "list_view", { add: at(0, "09:10") });
  await hands.ok("list_view", { add: at(10, "").slice(0, 10) });
  await hands.ok("fill_form", { values: { [F.meetingTitle]: `Whole day ${name}` }, save: true });
  await hands.ok("list_view", { move: { card: `Whole day ${name}`, to: at(8, "").slice(0, 10) } });
  const [day] = await rows("calendar.event", [["name", "=", `Whole day ${name}`]], "start_date", "allday");
  assert.deepEqual([day.start_date, day.allday], [`${wednesday.add({ days: 8 })}`, true]);
});

test("a scenario counts its days from today", async () => {
  const name = unique("Meeting");
  using folder = project({
    meeting: [
      "steps:",
      step("open_menu", { path: "calendar.mail_menu_calendar" }),
      step("list_view", { add: "${today+300}T07:00" }),
      step("fill_form", { values: { [F.meetingTitle]: name }, save: true }),
      step("list_view", { move: { card: name, to: "${today-300}T11:00" } }),
    ],
  });
  await folder.run(0, ["scenarios"]);
  const today = Temporal.Now.plainDateISO((await read("res.users", me, "tz")).tz || "UTC");
  assert.equal((await startsOf(name))[0][0], await utc(`${today.subtract({ days: 300 })}T11:00`));
});
