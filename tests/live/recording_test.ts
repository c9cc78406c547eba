import assert from "node:assert/strict";
import { browserFlags } from "../support/browser.ts";
import { F, ORDER } from "../support/fixture.ts";
import { assertHas, RUN, sharing } from "../support/hands.ts";
import { count, create, idOf, newUser, read, rows, unique } from "../support/odoo.ts";
import { exportedScenario } from "../support/scenarios.ts";
import { linesOf, newQuotation } from "../support/tasks.ts";

const shared = sharing();
const test = (name, body) =>
  shared(name, async (hands) => {
    await hands.ok("recording", { clear: true });
    await body(hands);
  });

async function replay(hands, ...args) {
  const command = new Deno.Command(Deno.execPath(), {
    args: [...RUN, "--headless", ...browserFlags(), "run", ...args],
    cwd: hands.folder,
  });
  const { code, stdout, stderr } = await command.output();
  assert.equal(code, 0, new TextDecoder().decode(stdout) + new TextDecoder().decode(stderr));
}

test("expect checks fields, lines and messages, and shows what it found", async (hands) => {
  const reference = unique("Ref");
  const id = await newQuotation({ client_order_ref: reference });
  const { amount_untaxed, create_uid } = await read("sale.order", id, "amount_untaxed", "create_uid");
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  const right = {
    "state": "draft",
    "Customer": F.customer,
    "client_order_ref": { contains: reference.slice(4) },
    "origin": null,
    "create_uid": { id: create_uid[0] },
    "order_line": [{ product_uom_qty: 1 }],
    "order_line[0].price_unit": F.simpleProduct.price,
    "fields": { amount_untaxed },
    "dialog": false,
    "error": false,
    "text": F.customer,
  };
  assert.equal((await hands.ok("expect", { checks: right })).checked, 12);
  const wrong = {
    "state": "cancel",
    "Customer": F.customer.slice(0, -1),
    "client_order_ref": reference.slice(4),
    "origin": "x",
    "create_uid": { id: 99999 },
    "order_line": 2,
    "order_line[0].price_unit": F.simpleProduct.price + 0.01,
    "order_line[5].price_unit": 1,
    "dialog": true,
    "error": true,
    "notification": "Saved",
    "text": unique("Absent"),
  };
  const { error } = await hands.fails("expectation_failed", "expect", { checks: wrong });
  assert.equal(error.failed.length, 12);
  assert.deepEqual(error.failed[0], { check: "state", wanted: "cancel", found: "draft" });
  await hands.fails("not_found", "expect", { checks: { no_such_field: 1 } });
  for (const checks of [{}, { text: "" }, { origin: { contains: "" } }, { order_line: "many" }]) {
    await hands.fails("bad_argument", "expect", { checks });
  }
  await hands.ok("open_menu", { path: F.quotations });
  await hands.ok("search", { clear: true, text: reference });
  await hands.ok("expect", { checks: { rows: [{ partner_id: F.customer }] } });
  await hands.fails("expectation_failed", "expect", { checks: { rows: 0 } });
});

test("the recording keeps meaning, drops what failed, and replays", async (hands) => {
  const [first, second] = ORDER.order_line;
  await hands.ok("open_menu", { path: F.quotations });
  const partner = { id: await idOf("res.partner", F.customer) };
  const values = { Customer: partner, order_line: [first, { product_id: "No Such Product" }] };
  await hands.fails("not_found", "fill_form", { new: true, values, save: true });
  await hands.ok("add_line", { field: "order_line", values: second });
  await hands.ok("set_field", { name: "client_order_ref", value: "${not} a variable" });
  await hands.fails("not_found", "click_button", { name: "No Such Button" });
  await hands.ok("get_elements");
  const { location: { res_id, name } } = await hands.ok("click_button", { name: F.confirm });
  await hands.ok("action_menu", { item: "Delete" });
  await hands.fails("odoo_error", "click_button", { name: "ok" });
  await hands.ok("open_menu", { path: F.contacts });
  await hands.ok("open_record", { model: "sale.order", res_id });
  await hands.ok("expect", { checks: { name, state: F.confirmed } });
  await hands.ok("action_menu", { item: "Delete" });
  const refusal = await hands.fails("odoo_error", "click_button", { name: "ok" });
  await hands.ok("expect", { checks: { error: refusal.error.message.match(F.deleteRefusal)[0] } });

  const { file, steps } = await exportedScenario(hands, "meaning");
  assert.match(steps[0].open_menu.path, /^\w+\.\w+$/);
  assert.deepEqual(steps[1], { fill_form: { new: true, values: { partner_id: F.customer, order_line: [first] } } });
  assert.deepEqual(steps[4], { click_button: { name: F.confirm }, as: "order" });
  assert.deepEqual(steps.at(-5).open_record, { model: "sale.order", res_id: "${order.id}" });
  assert.deepEqual(steps.at(-4).expect.checks, { name: "${order.name}", state: F.confirmed });
  assert.deepEqual(steps.map((step) => step.fails).filter(Boolean), ["odoo_error"]);
  await replay(hands, file);
  const [again] = await rows("sale.order", [["id", ">", res_id]], "state", "client_order_ref");
  assert.deepEqual([again.state, again.client_order_ref], [F.confirmed, "${not} a variable"]);
  assert.deepEqual(await linesOf(again.id), await linesOf(res_id));
});

test("no export holds a password, and the scenario asks for it", async (hands) => {
  const user = await newUser();
  const secret = "pw12";
  const name = unique("Server");
  await hands.ok("open_record", { model: "ir.mail_server" });
  await hands.ok("connect", user);
  await hands.ok("open_record", { model: "ir.mail_server" });
  await hands.ok("fill_form", { values: { name, smtp_host: "localhost", smtp_pass: secret }, save: true });
  const results = [];
  for (const format of ["scenario", "report", ...F.hasTours ? ["tour"] : []]) {
    results.push(await hands.ok("export_tour", { name: "secrets", format }));
  }
  for (const file of results.flatMap(({ files }) => files)) {
    const text = (await Deno.readTextFile(file)).replace(/base64,[^"]+/g, "");
    assert.ok(!text.includes(user.password) && !text.includes(secret), file);
  }
  assert.deepEqual(results[0].variables, ["password", "smtp_pass"]);
  if (F.hasTours) assertHas(results[2].not_expressed, "a password is not written into a tour");
  await replay(hands, results[0].files[0], `--var=password=${user.password}`, "--var=smtp_pass=other");
  assert.equal(await count("ir.mail_server", [["name", "=", name], ["create_uid", "=", user.id]]), 2);
  await hands.ok("disconnect");
});

test("the report has each step with its picture, and a customer's name stays text", async (hands) => {
  const name = unique("<script>alert(1)</script>");
  await create("res.partner", { name, ...F.asCompany });
  await hands.ok("open_menu", { path: F.quotations });
  await hands.ok("fill_form", { new: true, values: { partner_id: name }, save: true });
  await hands.ok("disconnect");
  const { files: [file], steps } = await hands.ok("export_tour", { name: "Ticket 4711", format: "report" });
  const html = await Deno.readTextFile(file);
  assert.equal(steps, 2);
  assert.equal(html.match(/data:image\/jpeg;base64,\/9j\/[^"]{5000}/g).length, 2);
  assert.ok(!html.includes("<script") && html.includes(name.replaceAll("<", "&#60;").replaceAll(">", "&#62;")));
  assert.deepEqual((await hands.ok("recording", { clear: true })).steps, []);
});
