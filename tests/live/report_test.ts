// The report of a recording. How it is drawn is in tests/browser/report_test.ts.
import assert from "node:assert/strict";
import { basename } from "node:path";
import { asker, doomed, NO } from "../support/approvals.ts";
import { automation } from "../support/automations.ts";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { count, create, unique } from "../support/odoo.ts";
import { exportedScenario } from "../support/scenarios.ts";
import { newQuotation } from "../support/tasks.ts";

const person = asker();
const shared = sharing(() => ({ client: person }));
const test = (name, body, options) =>
  shared(name, async (hands) => {
    await hands.ok("recording", { clear: true });
    await body(hands);
  }, options);

const textOf = (html) =>
  html.replace(/<\/?(a|img)\b[^>]*>/g, "").replace(/(<[^>]+>\s*)+/g, "\n").trim()
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

async function report(hands, name = "Report") {
  const { files: [file] } = await hands.ok("export_tour", { name, format: "report" });
  const html = await Deno.readTextFile(file);
  const sections = html.match(/<section.*?<\/section>/gs);
  return {
    file,
    title: textOf(html.match(/<h1>.*<\/h1>/)[0]),
    errors: Number(html.match(/<dt>Errors<\/dt><dd>(\d+)/)[1]),
    overview: textOf(html.match(/<nav>.*<\/nav>/s)?.[0] ?? ""),
    steps: sections.map(textOf),
    pictures: sections.map((section) => section.includes("<img")),
  };
}

test("a report holds the refusals and the failed check that a scenario drops, in the screen's words", async (hands) => {
  await hands.ok("open_menu", { path: F.quotations });
  await hands.ok("click_button", { name: "new" });
  await hands.fails("invalid", "save");
  await hands.ok("click_button", { name: "discard" });
  const values = { partner_id: F.customer, order_line: [{ product_id: F.simpleProduct.name, product_uom_qty: 3 }] };
  await hands.ok("fill_form", { new: true, values, save: true });
  const { location: { res_id, name } } = await hands.ok("click_button", { name: F.confirm });
  await hands.fails("expectation_failed", "expect", { checks: { state: "cancel" } });
  await hands.ok("action_menu", { item: "Delete" });
  await hands.fails("odoo_error", "click_button", { name: "ok" });
  await hands.ok("orm_call", { model: "sale.order", method: "write", args: [[res_id], { client_order_ref: "x" }] });
  await hands.fails("not_found", "open_record", { model: "res.partner", name: "Nobody Of That Name" });

  const { errors, overview, steps, pictures } = await report(hands);
  assert.deepEqual(overview.match(/^Step .*/gm), [
    "Step 3: Odoo refused",
    "Step 9: Odoo refused",
    "Step 7: The check failed",
    "Step 11: Could not be done",
  ]);
  assert.equal(errors, 4);
  assert.match(steps[2], /Odoo refused\n.*Customer/);
  assert.match(steps[4], /^5\. Create a quotation and save it\. Customer: /);
  assert.match(steps[4], new RegExp(`^Created the quotation "${name}"$`, "m"));
  assert.match(steps[5], new RegExp(`^Status: ${F.statusLabels.draft} → ${F.statusLabels.confirmed}$`, "m"));
  assert.match(
    steps[6],
    new RegExp(`^7\\. Check that Status is "Cancelled"[^]*Status is "${F.statusLabels.confirmed}", not "Cancelled"`),
  );
  assert.match(steps[8], F.deleteRefusal);
  // Of the refused save, the failed check, the refused Delete, and the call past the screen.
  assert.deepEqual([2, 6, 8, 9].map((index) => pictures[index]), [true, true, true, false]);
  // The call past the screen has no other name than its technical one.
  assert.doesNotMatch(steps.toSpliced(9, 1).join("\n"), /[a-z]_[a-z]|sale\.order|res\.partner/);
  assert.equal(
    (await exportedScenario(hands, "dead ends")).steps.filter((step) => step.fails || step.expect).length,
    0,
  );
});

test("a refusal that a check asks for is no error, and a call that fails early shows no value", async (hands) => {
  await hands.ok("open_record", { model: "ir.mail_server" });
  await hands.fails("not_found", "fill_form", { values: { no_such_field: "a", smtp_pass: "pw12" } });
  await hands.fails("not_found", "set_field", { name: "smtp_pas", value: "pw12" });
  await hands.ok("set_field", { name: "smtp_host", value: "localhost" });
  await hands.fails("invalid", "save");
  await hands.ok("expect", { checks: { error: true } });
  await hands.fails("bad_argument", "click_button", {});
  await hands.ok("click_button", { name: "discard" });
  const { errors, overview, steps } = await report(hands);
  assert.deepEqual([errors, overview.match(/^Step .*/m)[0]], [3, "Step 5: Odoo refused, as expected"]);
  assert.ok(!steps.join().includes("pw12"), steps.join("\n"));
  assertHas(steps, "Discarded the unsaved changes");
});

test("a report says what Odoo made of a value, and that it stored another", async (hands) => {
  await using _rule = await automation("sale.order.line", "product_uom_qty", 777, 10);
  await hands.ok("open_record", { model: "sale.order", res_id: await newQuotation() });
  const quantity = (value) =>
    hands.ok("set_field", { name: "product_uom_qty", value, line: 0, list_field: "order_line" });
  await quantity(2.00049);
  await hands.ok("save");
  await quantity(777);
  await hands.fails("invalid", "save");
  const { errors, overview, steps } = await report(hands);
  assert.match(steps[2], /^(Quantity|Ordered Qty) on line 1 of Order Lines: Odoo rounded 2\.00049 to 2$/m);
  assert.match(
    overview,
    /Step 5: Odoo stored something else\n.* Odoo has 10 in (Quantity|Ordered Qty) on line 1 of Order Lines, not 777/,
  );
  assert.equal(errors, 1);
  assert.deepEqual((await exportedScenario(hands, "stored")).steps.at(-1), { save: {}, fails: "invalid" });
});

test("a report has a deletion that a person refused, and one that still waits", async (hands) => {
  const [refused, waiting] = [await doomed(), await doomed()];
  person.answers.push(NO, { action: "cancel" });
  await hands.fails("forbidden", "odoo_unlink", refused.request);
  await hands.call("odoo_unlink", waiting.request);
  const { errors, overview } = await report(hands);
  assert.deepEqual(overview.match(/^Step .*/gm), ["Step 1: Not allowed", "Step 2: Waiting for approval"]);
  assert.deepEqual([errors, await refused.exists(), await waiting.exists()], [1, true, true]);
});

test("a report can be made of refusals alone, and under any title", async (hands) => {
  const id = await create("res.partner.category", { name: unique("Kept") });
  await hands.fails("odoo_error", "orm_call", {
    model: "res.partner.category",
    method: "write",
    args: [[id], { parent_id: id }],
  });
  assert.equal(await count("res.partner.category", [["parent_id", "=", id]]), 0);
  const names = {
    "Ticket 47/11": /^ticket_47_11\.html$/,
    "Заявка 1": /^заявка_1\.html$/,
    "../../up": /^up\.html$/,
    "🎫": /^recording_\w{8}\.html$/,
    ["請求".repeat(200)]: /^(請求){25}_\w{8}\.html$/,
  };
  for (const [name, fileName] of Object.entries(names)) {
    const { file, title, errors } = await report(hands, name);
    assert.deepEqual([title, errors, file], [name, 1, `${hands.folder}/reports/${basename(file)}`]);
    assert.match(basename(file), fileName);
  }
});
