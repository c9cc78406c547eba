// What a person does in the window, as steps. A second driver stands in for the person.
import assert from "node:assert/strict";
import { parse } from "yaml";
import { app, MOVES } from "../bench/moves.ts";
import { browserFlags } from "../support/browser.ts";
import { F } from "../support/fixture.ts";
import { assertHas, eventually, Hands, RUN } from "../support/hands.ts";
import { count, create, read, rows, rpc, unique, VERSION } from "../support/odoo.ts";
import { Person } from "../support/person.ts";
import { exportedScenario, project } from "../support/scenarios.ts";
import { assertSold, linesOf, newQuotation } from "../support/tasks.ts";

/** The person's selectors are those of the OWL client. */
const OPTIONS = { ignore: VERSION < 16 };
const toolsOf = (steps) => steps.map((step) => Object.keys(step)[0]);

async function temporaryProfile(stack) {
  const profile = await Deno.makeTempDir();
  stack.defer(() =>
    eventually("the profile is removed", () => Deno.remove(profile, { recursive: true }).then(() => true, () => false))
  );
  return profile;
}

async function watching(stack, ...opening) {
  const profile = await temporaryProfile(stack);
  const hands = stack.use(await Hands.start({ args: ["--user-data-dir", profile] }));
  await hands.ok(...opening);
  await hands.ok("recording", { clear: true, watch: true });
  return { hands, person: stack.use(await Person.at(profile)) };
}

const lastOrder = async () =>
  (await rpc("sale.order", "search_read", [[], ["name", "state"]], { order: "id desc", limit: 1 }))[0];
const assertLastSold = async () => {
  const order = await lastOrder();
  return await assertSold({ location: { ...order, res_id: order.id } });
};

Deno.test(
  "a person's tasks A and B become steps by meaning, which replay as a tour and as a scenario",
  OPTIONS,
  async () => {
    await using stack = new AsyncDisposableStack();
    const { hands, person } = await watching(stack, "open_menu", { path: F.contacts });
    await person.play(MOVES.A);
    const first = await assertLastSold();
    const sale = await exportedScenario(hands, "sale");
    assert.deepEqual([toolsOf(sale.steps), sale.warnings], [
      ["open_menu", "click_button", "fill_form", "click_button"],
      undefined,
    ], sale.text);
    const { partner_id, order_line } = sale.steps[2].fill_form.values;
    assert.deepEqual([partner_id, order_line.map((line) => line.product_uom_qty)], [F.customer, [3, 2]]);
    assert.equal((await hands.ok("export_tour", { name: "sale" })).not_expressed, undefined);

    await person.play(MOVES.B);
    await eventually("the order is deleted", async () => !await count("sale.order", [["id", "=", first]]));
    const { file, steps, text } = await exportedScenario(hands, "both");
    assert.deepEqual(steps.slice(4, 6), [{ action_menu: { item: "delete" } }, {
      click_button: { name: "ok" },
      fails: "odoo_error",
    }], text);
    assert.deepEqual(toolsOf(steps.slice(6)), ["click_button", "click_button", "action_menu", "click_button"], text);
    const report = await Deno.readTextFile(
      (await hands.ok("export_tour", { name: "both", format: "report" })).files[0],
    );
    assert.match(report, F.deleteRefusal);
    assert.ok(report.match(/<img/g).length >= steps.length);

    await hands.ok("where_am_i");
    await hands.ok("run_tour", { name: "sale" });
    const toured = await assertLastSold();
    using folder = project({});
    await folder.run(0, [sale.file, file]);
    assert.deepEqual([
      toured > first,
      await assertLastSold() > toured,
      await count("sale.order", [["id", ">", toured]]),
    ], [true, true, 1]);
  },
);

Deno.test("corrections collapse, and a search, an old line, a refused save and a note are steps", OPTIONS, async () => {
  await using stack = new AsyncDisposableStack();
  const reference = unique("Watched");
  const id = await newQuotation({ client_order_ref: reference });
  const { hands, person } = await watching(stack, "open_menu", { path: F.quotations });
  await person.type(".o_searchview_input", reference, "Enter");
  await person.click(".o_data_row [name=partner_id]");
  await person.click(".o_data_row [name=product_uom_qty]");
  await person.type(".o_selected_row [name=product_uom_qty] input", "9", "Tab");
  await person.type(".o_selected_row [name=product_uom_qty] input", "4");
  await person.click(".nav-link", "Other Info");
  await person.type("[name=origin] input", "A slip", "Tab");
  await person.type("[name=origin] input", "Ticket 7");
  await person.click(".o_form_button_save");
  await person.click("button", "Log note");
  await person.type(".o_ComposerTextInput_textarea, .o-mail-Composer-input", "Seen");
  await person.click(".o_Composer_buttonSend, .o-mail-Composer-send");
  await person.type("[name=partner_id] input", "", "Backspace");
  await person.click(".o_form_sheet h1");
  await person.click(".o_form_button_save");
  const { file, steps, text } = await exportedScenario(hands, "corrected");
  assert.deepEqual(
    steps.slice(1).map(({ search, click_row, ...step }) => search?.text ?? click_row ? search?.text ?? "row" : step),
    [
      reference,
      "row",
      { fill_form: { values: { origin: "Ticket 7" } } },
      { set_field: { name: "product_uom_qty", value: 4, line: 0, list_field: "order_line" } },
      { save: {} },
      { chatter: { action: "note", text: "Seen" } },
      { fill_form: { values: { partner_id: null } } },
      { save: {}, fails: "invalid" },
    ],
    text,
  );
  await rpc("sale.order", "write", [[id], {
    origin: false,
    order_line: [[1, (await read("sale.order", id, "order_line")).order_line[0], { product_uom_qty: 1 }]],
  }]);
  using folder = project({});
  await folder.run(0, [file]);
  assert.deepEqual([(await read("sale.order", id, "origin")).origin, (await linesOf(id))[0].qty], ["Ticket 7", 4]);
});

Deno.test("a password becomes a variable, and what no tool does is marked", OPTIONS, async () => {
  await using stack = new AsyncDisposableStack();
  const password = `pw-${crypto.randomUUID()}`;
  const res_id = await create("ir.mail_server", { name: unique("Watched"), smtp_host: "invalid", active: false });
  const { hands, person } = await watching(stack, "open_record", { model: "ir.mail_server", res_id });
  await person.type("[name=smtp_pass] input", password);
  await person.click(".o_form_button_save");
  await person.drag({ css: ".o_form_button_create" }, { css: ".o_form_sheet .nav-tabs, .o_form_sheet label" });
  const { text, warnings } = await exportedScenario(hands, "secret");
  assert.match(text, /smtp_pass: "\$\{smtp_pass\}".*# NOT EXPRESSED: the person dragged "New"/is);
  assertHas(warnings, /dragged "New", which no step expresses/i);
  const { files } = await hands.ok("export_tour", { name: "secret" });
  assert.ok(![text, await Deno.readTextFile(files[0]), hands.transcript].join().includes(password.slice(0, 12)));
  assert.equal(
    (await rows("ir.mail_server", [["id", "=", res_id], ["active", "=", false]], "smtp_pass"))[0].smtp_pass,
    password,
  );
});

Deno.test("record writes a scenario as the person goes, and never over a file", OPTIONS, async () => {
  await using stack = new AsyncDisposableStack();
  using folder = project({ old: [] });
  const profile = await temporaryProfile(stack);
  const record = (file) =>
    new Deno.Command(Deno.execPath(), {
      args: [...RUN, "record", file, "--headless", ...browserFlags(), "--user-data-dir", profile],
      cwd: folder.cwd,
      stdout: "piped",
      stderr: "piped",
    }).spawn();
  assert.equal((await record("scenarios/old.yaml").output()).code, 2);
  const child = record("ticket.yaml");
  let said = "";
  const reading = child.stdout.pipeThrough(new TextDecoderStream()).pipeTo(
    new WritableStream({ write: (text) => void (said += text) }),
  );
  await eventually("it records", () => said.includes("Recording."), 60_000);
  const name = unique("Recorded");
  {
    await using person = await Person.at(profile);
    await person.play(app("Contacts", "contacts.menu_contacts"));
    await person.click(".o-kanban-button-new, .o_list_button_add");
    await person.type("[name=name] :is(input, textarea)", name);
    await person.click(".o_form_button_save");
    await eventually("the save is a step", () => /\d\. Save/.test(said));
    person.devtools.send("Page.close").catch(() => {});
    await reading;
  }
  assert.equal((await child.status).code, 0, said + await new Response(child.stderr).text());
  assert.deepEqual(parse(await Deno.readTextFile(`${folder.cwd}/ticket.yaml`)).steps[2], {
    fill_form: { values: { name } },
  });
  await folder.run(0, ["ticket.yaml"]);
  assert.equal(await count("res.partner", [["name", "=", name]]), 2);
});
