// Writes in apps whose forms behave unlike the others.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { sharing } from "../support/hands.ts";
import { count, create, read, ref, unique } from "../support/odoo.ts";

const test = sharing();

test("a second request for the same days off is Odoo's refusal, in its words", async (hands) => {
  const type = unique("Leave");
  const holiday_status_id = await create("hr.leave.type", { name: type, requires_allocation: F.timeOff.noAllocation });
  const values = { holiday_status_id: type, request_date_from: "2031-03-04", request_date_to: "2031-03-05" };
  await hands.ok("open_menu", { path: "Time Off > Dashboard" });
  await hands.ok("click_button", { name: F.timeOff.add });
  await hands.ok("fill_form", { values, save: true });
  await hands.ok("click_button", { name: F.timeOff.add });
  const { error } = await hands.fails("odoo_error", "fill_form", { values, save: true });
  assert.match(error.message, /overlap/);
  assert.equal(await count("hr.leave", [["holiday_status_id", "=", holiday_status_id]]), 1);
});

const DESIGN = `<div class="o_layout o_default_theme" data-name="Mailing"><div class="container o_mail_wrapper">
  <div class="row"><div class="col o_mail_no_options o_mail_wrapper_td oe_structure o_editable">
  <div class="s_title o_mail_snippet_general" data-snippet="s_title"><div class="container"><h1>Spring sale</h1></div></div>
  <div class="s_text_block o_mail_snippet_general" data-snippet="s_text_block"><div class="container"><p>Until May</p></div></div>
  </div></div></div></div>`;

const model = "mailing.mailing";

async function openMailing(hands) {
  const mailing_model_id = await ref("base.model_res_partner");
  const res_id = await create(model, {
    subject: unique("Mailing"),
    mailing_model_id,
    body_arch: DESIGN,
    body_html: DESIGN,
  });
  await hands.ok("open_record", { model, res_id });
  return res_id;
}

const wordsIn = (html) => html.replace(/<style[^]*?<\/style>|<[^>]*>/g, " ").replace(/\s+/g, " ").trim();

test("the answer for the body of a designed mailing agrees with what a save stores", async (hands) => {
  const res_id = await openMailing(hands);
  const result = await hands.call("set_field", { name: "body_arch", value: "Hello there" });
  if (!result.ok) assert.equal(result.error.code, "invalid", result.text_);
  await hands.ok("fill_form", { values: { subject: "Saved" }, save: true });
  const { body_arch } = await read(model, res_id, "body_arch");
  assert.equal(wordsIn(body_arch), result.ok ? "Hello there" : "Spring sale Until May");
});

test("words are replaced in a designed mailing, and in the email that is made of it", async (hands) => {
  const res_id = await openMailing(hands);
  const replace = { Spring: "Autumn", May: "November" };
  await hands.ok("fill_form", { values: { body_arch: { replace } }, save: true });
  const { body_arch, body_html } = await read(model, res_id, "body_arch", "body_html");
  for (const html of [body_arch, body_html]) assert.equal(wordsIn(html), "Autumn sale Until November");
  assert.match(body_arch, /data-snippet="s_title"[^]*<h1[^]*data-snippet="s_text_block"/);
});

test("a boolean that is drawn as two radio buttons takes true and false", async (hands) => {
  const model = "hr.leave.accrual.plan";
  const res_id = await create(model, { name: unique("Plan") });
  await hands.ok("open_record", { model, res_id });
  for (const value of [true, false]) {
    await hands.ok("fill_form", { values: { is_based_on_worked_time: value }, save: true });
    assert.equal((await read(model, res_id, "is_based_on_worked_time")).is_based_on_worked_time, value);
  }
}, { ignore: !F.hasBooleanRadio });
