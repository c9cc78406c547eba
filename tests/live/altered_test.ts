// What Odoo makes of a value is said, a value that has lost its meaning is invalid, and a failed write leaves no trace.
import assert from "node:assert/strict";
import { refusingOnchange } from "../support/automations.ts";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { asUser, create, linksOf, newUser, read, ref, rows, rpc, temporary, unique } from "../support/odoo.ts";
import { linesOf, newQuotation } from "../support/tasks.ts";

const user = await newUser({ tz: "Europe/Brussels" });
const test = sharing(() => asUser(user));
const [ORDER, CONTACT] = ["sale.order", "res.partner"];

async function openNew(hands, model, values = {}) {
  const res_id = await (model === ORDER ? newQuotation(values) : create(model, { name: unique("Altered"), ...values }));
  await hands.ok("open_record", { model, res_id });
  return { id: res_id, stored: async (name) => (await read(model, res_id, name))[name] };
}

test("rounding is said, and rounding to zero is invalid", async (hands) => {
  const { id } = await openNew(hands, ORDER);
  const quantity = (value) => ["set_field", { name: "product_uom_qty", value, line: 0, list_field: "order_line" }];
  const { error } = await hands.fails("invalid", ...quantity(0.0004));
  assert.match(error.message, /round 0\.0004 to 0/);
  await hands.ok("save");
  assert.equal((await linesOf(id))[0].qty, 1);
  // Some versions round on the screen, and others when they save.
  const changes = [await hands.ok(...quantity(2.34567)), await hands.ok("save")].flatMap(({ changes }) => changes);
  assertHas(changes, `order_line[0].product_uom_qty: Odoo rounded 2.34567 to ${(await linesOf(id))[0].qty}`);
});

test("trimming is said, and a long text has its real length", async (hands) => {
  const { stored } = await openNew(hands, ORDER);
  const { changes } = await hands.ok("fill_form", { values: { client_order_ref: " padded " }, save: true });
  const isTrimmed = await stored("client_order_ref") === "padded";
  assert.equal(changes.includes("client_order_ref: Odoo trimmed the text"), isTrimmed);
  const long = await hands.ok("set_field", { name: "client_order_ref", value: "x".repeat(20_003) });
  assertHas(long.changes, /client_order_ref: .*20,?003/);
});

test("a datetime is an instant, also in the hour that comes twice and the hour that is skipped", async (hands) => {
  const { stored } = await openNew(hands, ORDER);
  const outcomes = [];
  for (const time of ["2031-10-26 00:15:00", "2031-10-26 01:15:00"]) {
    const [before, value] = [await stored(F.datetime), `${time.replace(" ", "T")}Z`];
    const result = await hands.call("fill_form", { values: { [F.datetime]: value }, save: true });
    if (!result.ok) assert.match(result.error.message, /that time comes twice/);
    await hands.ok("save");
    assert.equal(await stored(F.datetime), result.ok ? time : before);
    assert.equal((await hands.call("expect", { checks: { fields: { [F.datetime]: value } } })).ok, result.ok);
    outcomes.push(result.ok);
  }
  assert.ok(outcomes.includes(true));
  const before = await stored(F.datetime);
  const { error } = await hands.fails("invalid", "set_field", { name: F.datetime, value: "2031-03-30T02:30:00" });
  assert.match(error.message, /that time is skipped/);
  await hands.ok("save");
  assert.equal(await stored(F.datetime), before);
});

const TABLE = '<p>Before</p><table class="table table-bordered o_table"><tbody>' +
  [1, 2, 3].map((n) => `<tr><td><p>Cell ${n}</p></td><td><p>Value ${n}</p></td></tr>`).join("") + "</tbody></table>";

test("html with a table is replaced whole", async (hands) => {
  const { model, field } = F.html;
  const { stored } = await openNew(hands, model, { [field]: TABLE, ...await linksOf(F.html) });
  await hands.ok("set_field", { name: field, value: "New" });
  await hands.ok("fill_form", { values: { name: unique("Renamed") }, save: true });
  assert.equal((await stored(field)).replace(/<\/?(p|div|br)\b[^>]*>/g, ""), "New");
});

test("html that the sanitiser empties is invalid, and the field stays as it was", async (hands) => {
  const { model, field } = F.html;
  const { stored } = await openNew(hands, model, { [field]: TABLE, ...await linksOf(F.html) });
  await hands.fails("invalid", "set_field", { name: field, value: "<script>alert(1)</script>" });
  await hands.ok("fill_form", { values: { name: unique("Renamed") }, save: true });
  const text = (html) => html.replace(/<[^>]*>|\s/g, "");
  assert.equal(text(await stored(field)), text(TABLE));
  if (F.html.isRaw) return;
  const value = '<p onclick="alert(1)">Kept</p><script>alert(1)</script>';
  const { changes } = await hands.ok("fill_form", { values: { [field]: value }, save: true });
  assertHas(changes, /: Odoo left out .*<script>/);
});

test("a failed write leaves the field as it was, beside other unsaved input", async (hands) => {
  const [vendor] = await rows("res.partner.category", [["name", "=", F.tags[0]]], "id");
  const { stored } = await openNew(hands, CONTACT, {
    category_id: [[6, 0, [vendor.id]]],
    country_id: await ref("base.be"),
  });
  await hands.ok("set_field", { name: "city", value: "Ghent" });
  await hands.fails("not_found", "set_field", { name: "category_id", value: [F.tags[1], "No such tag"] });
  await hands.fails("not_found", "set_field", { name: "country_id", value: "Atlantis" });
  await hands.ok("save");
  const now = [await stored("city"), await stored("category_id"), (await stored("country_id"))[1]];
  assert.deepEqual(now, ["Ghent", [vendor.id], "Belgium"]);
});

test("a value whose onchange Odoo refuses does not stay for the next save", async (hands) => {
  await using _ = await refusingOnchange(CONTACT, "city", "Atlantis");
  await hands.ok("disconnect");
  const { stored } = await openNew(hands, CONTACT, { city: "Ghent" });
  await hands.ok("set_field", { name: "zip", value: "9000" });
  const { error } = await hands.fails("odoo_error", "set_field", { name: "city", value: "Atlantis" });
  assert.match(error.message, /Not Atlantis/);
  await hands.ok("save");
  assert.deepEqual([await stored("city"), await stored("zip")], ["Ghent", "9000"]);
}, { ignore: !F.automatesOnchange });

test("a note says what became an emoji", async (hands) => {
  const { id } = await openNew(hands, CONTACT);
  const { changes } = await hands.ok("chatter", { action: "note", text: `Steps: 7) open ${F.smiley} close` });
  const [note] = await rows(
    "mail.message",
    [["res_id", "=", id], ["model", "=", CONTACT], ["body", "like", "Steps"]],
    "body",
  );
  const [emoji] = note.body.match(/\p{Extended_Pictographic}/u) ?? [];
  assert.ok(emoji, note.body);
  assertHas(changes, `text: Odoo made "${emoji}" of "${F.smiley}"`);
}, { ignore: !F.smiley });

test("an empty file is attached as it is", async (hands) => {
  const { id } = await openNew(hands, CONTACT);
  await Deno.writeTextFile(`${hands.folder}/empty.txt`, "");
  const result = await hands.call("chatter", { action: "attach", file: "empty.txt" });
  const files = await rows("ir.attachment", [["res_id", "=", id], ["res_model", "=", CONTACT]], "name");
  assert.equal(files.length, Number(result.ok || /attached all the same/.test(result.error.message)), result.text_);
});

test("someone else's red notification is reported, and fails nothing", async (hands) => {
  const { id } = await openNew(hands, ORDER);
  const { partner_id: [partner] } = await read("res.users", user.id, "partner_id");
  const code = F.push(partner, "The backup has failed");
  const model_id = await ref("base.model_res_partner");
  await using push = await temporary("ir.actions.server", { name: "Push", model_id, state: "code", code });
  const order_line = [2, 3].map((product_uom_qty) => ({ product_id: F.simpleProduct.name, product_uom_qty }));
  let pushed;
  const onprogress = ({ message }) =>
    /line 1 of/.test(message) && (pushed = rpc("ir.actions.server", "run", [[push.id]]));
  const { errors } = await hands.ok("fill_form", { values: { order_line }, save: true }, { onprogress });
  await pushed;
  assertHas(errors, "The backup has failed");
  assert.deepEqual((await linesOf(id)).map(({ qty }) => qty), [1, 2, 3]);
}, { ignore: !F.push });
