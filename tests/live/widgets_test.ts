// The widgets beyond the plain field types, written through the screen and read back over JSON-RPC.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import {
  asUser,
  create,
  idOf,
  installFrench,
  joining,
  linksOf,
  newUser,
  read,
  ref,
  rows,
  rpc,
  unique,
  VERSION,
} from "../support/odoo.ts";
import { newQuotation } from "../support/tasks.ts";
import { openInView } from "../support/views.ts";

const test = sharing(async () => {
  await installFrench();
  return asUser(await newUser({ [F.userGroups]: await joining("analytic.group_analytic_accounting") }));
});

/** Opens a record in a form that holds just these fields. `fill` saves values, and gives what Odoo then has. */
async function openForm(hands, model, id, fields) {
  await openInView(hands, model, id, `<form><sheet><group>${fields}</group></sheet></form>`);
  return filler(hands, model, id);
}

const filler = (hands, model, id) => async (values) => {
  await hands.ok("fill_form", { values, save: true });
  const { id: _, ...stored } = await read(model, id, ...Object.keys(values));
  return stored;
};

test("stars, switches, badges, colours, durations and percentages", async (hands) => {
  const id = await create("crm.lead", { name: unique("Widgets") });
  const fill = await openForm(
    hands,
    "crm.lead",
    id,
    `
    <field name="priority" widget="priority"/><field name="active" widget="boolean_toggle"/>
    <field name="type" widget="selection_badge"/><field name="color" widget="color_picker"/>
    <field name="probability" widget="float_time"/><field name="${F.revenue}" widget="monetary"/>
    <field name="company_currency" invisible="1"/><field name="function" widget="color"/>`,
  );
  const values = {
    priority: "2",
    type: "lead",
    color: 3,
    ...F.hasColorInput && { function: "#12ab34" },
    active: false,
  };
  assert.deepEqual(await fill(values), values);
  assert.deepEqual(await fill({ priority: F.lowestPriority, probability: "1:30" }), {
    priority: "0",
    probability: 1.5,
  });
  if (F.hasColorInput) {
    const { location } = await hands.fails("bad_argument", "set_field", { name: "function", value: "greenish" });
    assert.ok(!location.dirty);
    assert.deepEqual(await fill({ function: "#AB12CD" }), { function: "#ab12cd" });
  }
  if (!F.hasPercentages) return;

  const partner = await create("res.partner", { name: unique("Share") });
  const share = await openForm(hands, "res.partner", partner, `<field name="${F.partnerFloat}" widget="percentage"/>`);
  assert.deepEqual(await share({ [F.partnerFloat]: "12.5%" }), { [F.partnerFloat]: 0.125 });
  assert.deepEqual(await share({ [F.partnerFloat]: 0.07 }), { [F.partnerFloat]: 0.07 });
});

test("a list of checkboxes, and a many2many that is drawn as a list", async (hands) => {
  const id = await create("crm.lead", { name: unique("Boxes") });
  const [design, product] = [await idOf(F.leadTags, "Design"), await idOf(F.leadTags, "Product")];
  const name = F.leadTagsField;
  const linked = async (fill, value) => (await fill({ [name]: value }))[name].sort();
  const boxes = await openForm(
    hands,
    "crm.lead",
    id,
    `<field name="${name}" widget="many2many_checkboxes" domain="[]"/>`,
  );
  assert.deepEqual(await linked(boxes, ["Design", "Product"]), [design, product].sort());
  assert.deepEqual(await linked(boxes, { remove: ["Product"] }), [design]);
  const list = await openForm(hands, "crm.lead", id, `<field name="${name}" domain="[]"/>`);
  assert.deepEqual(await linked(list, ["Product"]), [design, product].sort());
  await hands.fails("not_found", "set_field", { name, value: ["Prodcut"] });
});

test("a range of dates", async (hands) => {
  const id = await create("project.project", { name: unique("Range") });
  if (F.rangeOfDates) await openForm(hands, "project.project", id, F.rangeOfDates);
  else await hands.ok("open_record", { model: "project.project", res_id: id });
  const fill = filler(hands, "project.project", id);
  for (const values of [{ date_start: "2031-03-04", date: "2031-04-05" }, { date: "2031-05-06" }]) {
    assert.deepEqual(await fill(values), values);
  }
});

test("a reference, a domain and a code editor", async (hands) => {
  const { model, field, values } = F.reference;
  const id = await create(model, { name: unique("Referring"), ...values, ...await linksOf(F.reference) });
  // Some versions load the web client again when a menu is saved.
  const referTo = async (value) =>
    (await (await openForm(hands, model, id, `<field name="${field}"/>`))({ [field]: value }))[field];
  const name = unique("Action");
  const action = await create("ir.actions.act_url", { name, url: "/web" });
  assert.equal(await referTo({ model: "ir.actions.act_url", name }), `ir.actions.act_url,${action}`);
  const other = `ir.actions.act_window,${await ref("base.action_country")}`;
  assert.equal(await referTo(other), other);
  assert.equal(await referTo(null), false);

  const filter = await create("ir.filters", {
    name: unique("Filter"),
    model_id: "res.country",
    ...VERSION < 19 && { user_id: false },
  });
  const fill = await openForm(
    hands,
    "ir.filters",
    filter,
    `<field name="model_id"/>
    <field name="domain" widget="domain" options="{'model': 'model_id'}"/><field name="context" widget="ace" options="{'mode': 'python'}"/>`,
  );
  const context = `{\n    "a": [1, (2)],\n}`;
  const terms = [["code", "=", "BE"], ["currency_id", "!=", false]];
  const stored = await fill({
    domain: F.hasDomainEditor ? terms : '[("code", "=", "BE"), ("currency_id", "!=", False)]',
    context,
  });
  assert.match(stored.domain, /"code", ?"=", ?"BE".*"currency_id", ?"!=", ?False/);
  assert.equal(stored.context, context);
  if (F.checksDomains) {
    assert.match(
      (await hands.call("set_field", { name: "domain", value: [["no_such_field", "=", 1]] })).error.message,
      /no_such_field/,
    );
  }
});

test("a text in another language", async (hands) => {
  const name = unique("Chair");
  const id = await create("product.template", { name });
  await hands.ok("open_record", { model: "product.template", res_id: id });
  const request = { name: "name", value: { translations: { fr_FR: "Chaise d'été" } } };
  if (F.translatesInDialog) {
    await hands.fails("not_found", "set_field", { name: "name", value: { translations: { xx_XX: "?" } } });
    await hands.ok("set_field", request);
  } else {
    assert.match((await hands.fails("unsupported", "set_field", request)).error.message, /list of the translations/);
    await hands.ok("set_field", { name: "value", value: "Chaise d'été", line: 0 });
    await hands.ok("save");
  }
  const inLanguage = async (lang) =>
    (await rpc("product.template", "read", [[id], ["name"]], { context: { lang } }))[0].name;
  assert.deepEqual([await inLanguage("fr_FR"), await inLanguage("en_US")], ["Chaise d'été", name]);
});

test("an image, a file and attachments", async (hands) => {
  const id = await create("res.partner", { name: unique("Face") });
  await hands.ok("open_record", { model: "res.partner", res_id: id });
  const { path } = await hands.ok("screenshot");
  const image = filler(hands, "res.partner", id);
  assert.ok((await image({ [F.image]: { file: path } }))[F.image].length > 5_000);
  assert.deepEqual(await image({ [F.image]: null }), { [F.image]: false });

  for (const name of ["a.txt", "b.txt"]) await Deno.writeTextFile(`${hands.folder}/${name}`, `text of ${name}`);
  const file = await openForm(
    hands,
    "ir.attachment",
    await create("ir.attachment", { name: "x" }),
    `<field name="datas"/>`,
  );
  assert.equal(atob((await file({ datas: { file: "a.txt" } })).datas), "text of a.txt");
  assert.equal(
    await Deno.readTextFile((await hands.ok("click_button", { name: "download" })).downloads[0].path),
    "text of a.txt",
  );
  await hands.fails("forbidden", "set_field", { name: "datas", value: { file: Deno.execPath() } });

  const template = await create(F.mailTemplate, {
    name: unique("Mail"),
    model_id: await ref("base.model_res_partner"),
  });
  const fill = await openForm(
    hands,
    F.mailTemplate,
    template,
    `<field name="attachment_ids" widget="many2many_binary"/>`,
  );
  const names = async (value) =>
    (await rpc("ir.attachment", "read", [(await fill({ attachment_ids: value })).attachment_ids, ["name"]])).map((
      { name },
    ) => name);
  assert.deepEqual((await names([{ file: "a.txt" }, { file: "b.txt" }])).sort(), ["a.txt", "b.txt"]);
  assert.deepEqual(await names({ remove: ["a.txt"] }), ["b.txt"]);
});

test("properties", async (hands) => {
  const definitions = [
    { name: "size", string: "Size", type: "integer" },
    { name: "remark", string: "Remark", type: "char" },
    { name: "urgent", string: "Urgent", type: "boolean" },
    { name: "due", string: "Due", type: "date" },
    { name: "shape", string: "Shape", type: "selection", selection: [["r", "Round"], ["s", "Square"]] },
    { name: "marks", string: "Marks", type: "tags", tags: [["a", "Alpha", 1], ["b", "Beta", 2]] },
    { name: "origin", string: "Origin", type: "many2one", comodel: "res.country" },
  ];
  const project_id = await create("project.project", {
    name: unique("Props"),
    task_properties_definition: definitions,
  });
  const id = await create("project.task", { name: unique("Task"), project_id });
  await hands.ok("open_record", { model: "project.task", res_id: id });
  const values = {
    Size: 1200,
    Remark: "Fine",
    Urgent: true,
    Due: "2031-03-04",
    Shape: "Square",
    Marks: ["Beta"],
    Origin: "Belgium",
  };
  await hands.ok("fill_form", { values, save: true });
  const { task_properties } = await read("project.task", id, "task_properties");
  assert.deepEqual(task_properties.map(({ value }) => value), [1200, "Fine", true, "2031-03-04", "s", ["b"], [
    await ref("base.be"),
    "Belgium",
  ]]);
}, { ignore: !F.hasProperties });

test("an analytic distribution", async (hands) => {
  const plan_id = await ref("analytic.analytic_plan_departments");
  const [north, south] = [unique("North"), unique("South")];
  const [first, second] = [
    await create("account.analytic.account", { name: north, plan_id }),
    await create("account.analytic.account", { name: south, plan_id }),
  ];
  const id = await newQuotation();
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  const stored = async (value) => {
    await hands.ok("set_field", { name: "analytic_distribution", value, line: 0, list_field: "order_line" });
    await hands.ok("save");
    return (await rows("sale.order.line", [["order_id", "=", id]], "analytic_distribution"))[0].analytic_distribution;
  };
  assert.deepEqual(await stored({ [north]: 62.5, [south]: 37.5 }), { [first]: 62.5, [second]: 37.5 });
  assert.deepEqual(await stored({ [south]: 100 }), { [second]: 100 });
}, { ignore: !F.hasDistributions });

test("sections and notes among the lines", async (hands) => {
  const id = await newQuotation({ order_line: [] });
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  const order_line = [{ display_type: "line_section", name: "Lights" }, { product_id: F.simpleProduct.name }, {
    display_type: "line_note",
    name: "Bulbs\nnot included",
  }, { display_type: "line_section", name: "Spare" }];
  await hands.ok("fill_form", { values: { order_line } });
  await hands.ok("delete_line", { field: "order_line", line: 3 });
  await hands.ok("save");
  const lines = await rows("sale.order.line", [["order_id", "=", id]], "display_type", "name");
  assert.deepEqual(lines.map(({ display_type, name }) => display_type && [display_type, name]), [
    ["line_section", "Lights"],
    false,
    ["line_note", "Bulbs\nnot included"],
  ]);
}, { ignore: !F.hasSections });

test("lines on several pages are counted through", async (hands) => {
  const child_ids = Array.from({ length: 7 }, (_, n) => [0, 0, { name: `Child ${n}` }]);
  const id = await create("res.partner.category", { name: unique("Parent"), child_ids });
  await openForm(
    hands,
    "res.partner.category",
    id,
    `<field name="child_ids"><${F.listTag} editable="bottom" limit="3" default_order="id"><field name="name"/></${F.listTag}></field>`,
  );
  const set = await hands.ok("set_field", { name: "name", value: "Fifth", line: 4, list_field: "child_ids" });
  assertHas(set.changes, "lines 3 to 5 of 7");
  await hands.ok("delete_line", { field: "child_ids", line: 0 });
  assert.equal((await hands.ok("add_line", { field: "child_ids", values: { name: "Last" } })).line, 6);
  await hands.fails("not_found", "delete_line", { field: "child_ids", line: 7 });
  await hands.ok("save");
  const names = (await rows("res.partner.category", [["parent_id", "=", id]], "name")).map(({ name }) => name);
  assert.deepEqual(names, ["Child 1", "Child 2", "Child 3", "Fifth", "Child 5", "Child 6", "Last"]);
  const { lists } = await hands.ok("list_view", { list_field: "child_ids", page: 2 });
  assert.deepEqual(lists[0].rows.map((row) => row[0]), [3, 4, 5]);
}, { ignore: !F.listTakesLimit });

test("a dialog within a dialog", async (hands) => {
  const id = await create("res.partner", { name: unique("Nest"), is_company: true });
  const needed = Object.keys(F.bank).map((name) => `<field name="${name}"/>`).join("");
  await openForm(
    hands,
    "res.partner",
    id,
    `<field name="child_ids"><${F.listTag}><field name="name"/></${F.listTag}><form><field name="name"/>
    <field name="bank_ids"><${F.listTag}><field name="acc_number"/></${F.listTag}><form><field name="acc_number"/>${needed}</form></field></form></field>`,
  );
  const acc_number = unique("Account");
  await hands.ok("fill_form", {
    values: { child_ids: [{ name: "Second", bank_ids: [{ acc_number, ...F.bank }] }] },
    save: true,
  });
  assertHas((await rows("res.partner.bank", [["acc_number", "=", acc_number]], "partner_id"))[0].partner_id, "Second");
});

test("a widget that offers no way to set it is unsupported by name", async (hands) => {
  const id = await create("res.partner", { name: unique("Odd") });
  await openForm(hands, "res.partner", id, `<field name="${F.partnerFloat}" widget="percentpie"/>`);
  assert.match(
    (await hands.fails("unsupported", "set_field", { name: F.partnerFloat, value: 5 })).error.message,
    /percentpie/,
  );
});

async function openUser(hands, { login }) {
  await hands.ok("open_menu", { path: "Settings > Users" });
  await hands.ok("search", { text: login });
  await hands.ok("click_row", { index_or_text: 0 });
}

test("a user's access rights", async (hands) => {
  const user = await newUser();
  await openUser(hands, user);
  await hands.ok("fill_form", { values: { [F.right.label]: "User", signature: "Regards" }, save: true });
  const stored = await read("res.users", user.id, F.userGroups, "signature");
  const has = async (xmlid) => stored[F.userGroups].includes(await ref(xmlid));
  assert.deepEqual([await has("purchase.group_purchase_user"), await has("purchase.group_purchase_manager")], [
    true,
    false,
  ]);
  assert.equal(stored.signature.replace(/<.*?>|\s/g, ""), "Regards");

  await hands.ok("click_button", { name: "Access Rights" });
  await hands.ok("fill_form", { values: { [F.right.label]: F.noAccess }, save: true });
  const groups = (await read("res.users", user.id, F.userGroups))[F.userGroups];
  assert.ok(!groups.includes(await ref("purchase.group_purchase_user")));
});

test("html with inlined styles is written again and again", async (hands) => {
  const user = await newUser();
  await openUser(hands, user);
  for (const value of ["First", null, "Third"]) await hands.ok("set_field", { name: "signature", value });
  await hands.ok("save");
  assert.equal((await read("res.users", user.id, "signature")).signature.replace(/<.*?>|\s/g, ""), "Third");
});

test("a text that is too long for its field is refused whole", async (hands) => {
  await hands.ok("open_record", { model: "res.country", res_id: await ref("base.be") });
  assert.equal(
    (await hands.fails("bad_argument", "set_field", { name: "code", value: "BEL" })).location.dirty,
    undefined,
  );
});
