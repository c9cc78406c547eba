// What an action did, and where its mail went.
import assert from "node:assert/strict";
import { watchRows, WITH_POSTGRES } from "../support/changed_rows.ts";
import { F, ORDER } from "../support/fixture.ts";
import { assertHas, Hands, sharing } from "../support/hands.ts";
import { asUser, create, joining, newUser, rows, rpc, temporary, unique } from "../support/odoo.ts";
import { REFUSAL, startSmtp } from "../support/smtp.ts";
import { newQuotation } from "../support/tasks.ts";

const test = sharing();
const traced = (trace) =>
  ["created", "changed"].flatMap((kind) =>
    Object.entries(trace[kind]).flatMap(([model, records]) =>
      records.flatMap(({ id, more = 1 }) => Array(more).fill(`${kind} ${model} ${id ?? "more"}`))
    )
  ).sort();

test("trace gives the rows that PostgreSQL has seen Confirm write, and not those of the save before", async (hands) => {
  await hands.ok("open_menu", { path: F.quotations });
  await hands.ok("fill_form", { new: true, values: ORDER, save: true });
  const written = await watchRows();
  const { location } = await hands.ok("click_button", { name: F.confirm });
  const trace = await hands.ok("trace");
  // The client tells of its presence at any time.
  const isListed = (row) => !/ (bus\.|mail\.(tracking|mail |presence)|im_chat\.)/.test(row);
  const byModel = Map.groupBy((await written()).filter(isListed), (row) => row.replace(/\d+$/, ""));
  // Ten of each model are named.
  const wanted = [...byModel].flatMap(([start, all]) => all.map((row, at) => at < 10 ? row : `${start}more`)).sort();
  assert.deepEqual(traced(trace).filter(isListed), wanted, trace.text_);

  const [delivery] = await rows("stock.picking", [["origin", "=", location.name]], "name");
  assert.deepEqual(trace.created["stock.picking"].map(({ id, name }) => [id, name.includes(delivery.name)]), [[
    delivery.id,
    true,
  ]]);
  assert.equal(trace.created["stock.move"].length, 2);
  const models = Object.keys(trace.created);
  assert.ok(models.indexOf("stock.picking") < models.indexOf("mail.message"), models.join());
  assert.equal(Object.keys(trace.changed)[0], "sale.order");
  if (F.storesTracking) assertHas(trace.changed["sale.order"][0].values, /^Status: .*Quotation → Sales? Order$/);
  assert.equal(trace.action, "click_button");
  assertHas(trace.requests.map(({ name }) => name), `sale.order.${F.confirm}`);
  assert.match(trace.unseen, /deletions.*same moment/);
}, WITH_POSTGRES);

test("trace tells the action of one user to another, and leaves wizards out", async (hands) => {
  const seller = await newUser();
  const name = unique("Traced");
  await hands.ok("connect", seller);
  await hands.ok("orm_call", { model: "res.partner", method: "create", args: [{ name }] });
  await hands.ok("connect", { login: "admin", password: "admin" });
  const { created, requests } = await hands.ok("trace");
  assert.deepEqual(created["res.partner"].map(({ name, by }) => [name, by]), [[name, undefined]]);
  assertHas(requests, "res.partner.create");
  await hands.ok("orm_call", { model: "base.module.update", method: "create", args: [{}] });
  assert.deepEqual((await hands.ok("trace")).created, {});
});

Deno.test("a user who is no administrator traces what they may read, and may not profile", async () => {
  const user = await newUser({ [F.userGroups]: [[5], ...await joining("base.group_user", F.salesGroup)] });
  await using hands = await Hands.start(asUser(user));
  await hands.fails("not_found", "trace");
  const id = await newQuotation({ user_id: user.id });
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  await hands.ok("click_button", { name: F.confirm });
  const { changed, unseen } = await hands.ok("trace");
  assert.equal(changed["sale.order"][0].id, id);
  assert.match(unseen, /this user may not/);
  await hands.fails(F.hasProfiler ? "forbidden" : "unsupported", "trace", { profile: true });
});

Deno.test("trace works under --read-only, and the profiler does not", async () => {
  await using hands = await Hands.start({ args: ["--read-only"] });
  await hands.ok("open_menu", { path: F.quotations });
  const { requests, changed, errors } = await hands.ok("trace");
  assert.deepEqual([requests.length > 0, changed["sale.order"], errors], [true, undefined, undefined]);
  await hands.fails(F.hasProfiler ? "forbidden" : "unsupported", "trace", { profile: true });
});

test("each recipient of a message has a status, and a failure its reason", async (hands) => {
  await using smtp = await startSmtp();
  await using _ = await temporary("ir.mail_server", {
    name: "Test",
    smtp_host: "127.0.0.1",
    smtp_port: smtp.port,
    sequence: 0,
  });
  const [reached, lost] = [unique("Reached"), unique("Lost")];
  const post = async (name, email) => {
    const res_id = await create("crm.lead", { name: unique("Thread"), type: "opportunity" });
    await rpc("crm.lead", "message_subscribe", [[res_id]], {
      partner_ids: [await create("res.partner", { name, email })],
    });
    await hands.ok("open_record", { model: "crm.lead", res_id });
    await hands.ok("chatter", { action: "message", text: "Where did it go?" });
    const { mails } = await hands.ok("trace");
    return [mails, (await hands.ok("chatter", { action: "read" })).messages[0].recipients];
  };
  const [[sent], recipients] = await post(reached, "reached@example.com");
  assert.deepEqual([sent.to, sent.status, recipients], [reached, "sent", [{
    name: reached,
    by: "email",
    status: "sent",
  }]]);
  const [[failed], [recipient]] = await post(lost, "nobody@example.com");
  assert.deepEqual([failed.to, failed.status, recipient.name, recipient.status], [lost, "failed", lost, "failed"]);
  for (const { reason } of [failed, recipient]) assert.ok(reason.includes(REFUSAL), reason);
  assert.deepEqual(smtp.mails.flatMap(({ to }) => to), ["reached@example.com"]);
}, { ignore: !F.tracksDelivery });
