// Each field type, written through the screen and read back over JSON-RPC.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import {
  count,
  create,
  idOf,
  installFrench,
  linksOf,
  newUser,
  read,
  ref,
  rows,
  rpc,
  temporary,
  unique,
} from "../support/odoo.ts";
import { linesOf, newQuotation } from "../support/tasks.ts";

await installFrench();

const USERS = {
  English: { lang: "en_US", tz: "Asia/Kolkata", nineThirty: "04:00:00", customerLabel: "customer", country: "Germany" },
  French: {
    lang: "fr_FR",
    tz: "America/New_York",
    nineThirty: "14:30:00",
    customerLabel: "CLIENT",
    country: "Allemagne",
  },
};

for (const [language, { lang, tz, nineThirty, customerLabel, country }] of Object.entries(USERS)) {
  const test = sharing(async () => {
    const { login, password } = await newUser({ lang, tz });
    return { env: { ODOO_LOGIN: login, ODOO_PASSWORD: password } };
  });

  test(`${language}: text, radio, selection, many2one, tags and popup lines`, async (hands) => {
    const name = unique(`L'"Étoile" <b>&`);
    const tags = [unique("Tag"), unique("Tag")];
    const tagIds = [
      await create("res.partner.category", { name: tags[0] }),
      await create("res.partner.category", { name: tags[1] }),
    ];
    await hands.ok("open_record", { model: "res.partner" });
    const values = {
      ...F.asCompany,
      ...F.radio,
      name,
      lang: "fr_FR",
      country_id: country,
      category_id: tags,
      child_ids: [{ name: "First Child", email: "first@example.com" }, { name: "Second Child" }],
    };
    const id = (await hands.ok("fill_form", { values, save: true })).location.res_id;
    const stored = await read("res.partner", id, "name", "is_company", "lang", "country_id", "category_id");
    assert.deepEqual(await read("res.partner", id, ...Object.keys(F.radio)), { id, ...F.radio });
    assert.deepEqual([stored.name, stored.is_company, stored.lang], [name, true, "fr_FR"]);
    assert.equal(stored.country_id[0], await ref("base.de"));
    assert.deepEqual(stored.category_id.toSorted(), tagIds.toSorted());
    const children = () => rows("res.partner", [["parent_id", "=", id]], "name", "email");
    assert.deepEqual((await children()).map((c) => [c.name, c.email]), [["First Child", "first@example.com"], [
      "Second Child",
      false,
    ]]);

    await hands.ok("set_field", { name: "category_id", value: { remove: [tags[0]] } });
    await hands.ok("set_field", { name: "country_id", value: null });
    await hands.ok("delete_line", { field: "child_ids", line: 0 });
    await hands.ok("save");
    const changed = await read("res.partner", id, "country_id", "category_id");
    assert.deepEqual([changed.country_id, changed.category_id], [false, [tagIds[1]]]);
    assert.equal((await children()).length, 1);
  });

  test(`${language}: html, as text and as markup`, async (hands) => {
    const { model, field } = F.html;
    const id = await create(model, { name: unique("Rich"), ...await linksOf(F.html) });
    await hands.ok("open_record", { model, res_id: id });
    const stored = async (value) => {
      await hands.ok("fill_form", { values: { [field]: value }, save: true });
      return (await rpc(model, "read", [[id], [field]], { context: { lang } }))[0][field];
    };
    assert.match(
      await stored("a < b & c\nAnn <ann@example.com>"),
      /a &lt; b &amp; c[\s\S]*Ann &lt;ann@example.com&gt;/,
    );
    const markup = await stored("<p>Now <b>bold</b></p>");
    assert.match(markup, /Now(&nbsp;|\s)<(b|strong)\b[^>]*>bold<\/(b|strong)>/);
    assert.doesNotMatch(markup, /Ann/);
  });

  test(`${language}: a date is set and cleared`, async (hands) => {
    const { model, field } = F.date;
    const id = await (model === "sale.order" ? newQuotation() : create(model, { name: unique("Dated") }));
    await hands.ok("open_record", { model, res_id: id });
    for (const value of ["2031-03-04", null]) {
      await hands.ok("fill_form", { values: { [field]: value }, save: true });
      assert.equal((await read(model, id, field))[field], value ?? false);
    }
    await hands.fails("bad_argument", "set_field", { name: field, value: "04/03/2031" });
  });

  test(`${language}: numbers, money, booleans and long text`, async (hands) => {
    await hands.ok("open_record", { model: "product.template" });
    const values = {
      name: unique("Product"),
      list_price: 1234.5,
      [F.cost]: "0.75",
      weight: 1200.25,
      sale_delay: 1500,
    };
    Object.assign(values, { description_sale: "one\ntwo", [F.productBoolean]: false });
    const id = (await hands.ok("fill_form", { values, save: true })).location.res_id;
    assert.deepEqual(await read("product.template", id, ...Object.keys(values)), {
      ...values,
      id,
      [F.cost]: 0.75,
    });
    const { fields } = await hands.ok("get_elements", { scope: "page", include: ["fields"] });
    assert.equal(fields.find((field) => field.name === F.productBoolean).value, false);
    await hands.fails("bad_argument", "set_field", { name: "list_price", value: "1,5" });
  });

  test(`${language}: times and inline lines`, async (hands) => {
    const id = await newQuotation();
    await hands.ok("open_record", { model: "sale.order", res_id: id });
    await hands.ok("set_field", { name: customerLabel, value: { id: await idOf("res.partner", F.otherCustomer) } });
    await hands.ok("set_field", { name: F.datetime, value: "2031-03-04T09:30" });
    await hands.ok("set_field", { name: "picking_policy", value: "one" });
    await hands.ok("set_field", { name: "product_uom_qty", value: 1002.5, line: 0, list_field: "order_line" });
    await hands.ok("set_field", { name: "price_unit", value: -0.25, line: 0, list_field: "order_line" });
    await hands.ok("save");
    const stored = await read("sale.order", id, "partner_id", F.datetime, "picking_policy");
    assert.deepEqual(
      [stored.partner_id[1], stored[F.datetime], stored.picking_policy],
      [F.otherCustomer, `2031-03-04 ${nineThirty}`, "one"],
    );
    assert.deepEqual((await linesOf(id)).map(({ qty, price }) => [qty, price]), [[1002.5, -0.25]]);

    await hands.ok("fill_form", { values: { [F.datetime]: "2031-07-01T23:15:00+02:00" }, save: true });
    assert.equal((await read("sale.order", id, F.datetime))[F.datetime], "2031-07-01 21:15:00");
  });
}

const test = sharing();

test("existing tags are linked, none is created, and a tie is ambiguous", async (hands) => {
  const stem = unique("Shared");
  for (const end of ["North", "South"]) await create("res.partner.category", { name: `${stem} ${end}` });
  const before = await count("res.partner.category");
  await hands.ok("open_record", {
    model: "res.partner",
    res_id: await create("res.partner", { name: unique("Tagged") }),
  });
  await hands.ok("set_field", { name: "category_id", value: F.tags });
  const tie = await hands.fails("ambiguous", "set_field", { name: "category_id", value: [stem] });
  assert.deepEqual(tie.error.candidates.map(({ name }) => name).sort(), [`${stem} North`, `${stem} South`]);
  await hands.ok("set_field", { name: "category_id", value: { add: [`${stem} North`] } });
  const { category_id } = await read("res.partner", (await hands.ok("save")).location.res_id, "category_id");
  const linked = await rows("res.partner.category", [["id", "in", category_id]], "name");
  assert.deepEqual(linked.map(({ name }) => name).sort(), [...F.tags, `${stem} North`].sort());
  assert.equal(await count("res.partner.category"), before);
});

test("a many2one finds a record beyond its suggestions, by index and by Search More, and creates on request", async (hands) => {
  const stem = unique("Crowd");
  const customer = (name) => create("res.partner", { name, is_company: true });
  for (let n = 0; n < 12; n++) await customer(`A ${stem} ${n}`);
  const exact = await customer(stem);
  const id = await newQuotation();
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  const stored = async (value) => {
    await hands.ok("fill_form", { values: { partner_id: value }, save: true });
    return (await read("sale.order", id, "partner_id")).partner_id;
  };
  assert.equal((await stored(stem))[0], exact);
  assert.equal((await stored({ name: `A ${stem}`, index: 0 }))[1], `A ${stem} 0`);
  assert.equal((await stored({ search_more: `A ${stem} 7` }))[1], `A ${stem} 7`);
  const open = await hands.fails("ambiguous", "set_field", { name: "partner_id", value: { search_more: `A ${stem}` } });
  assert.ok(open.location.dialog);
  assertHas((await hands.ok("click_row", { index_or_text: `A ${stem} 3` })).changes, `→ A ${stem} 3`);
  const fresh = unique("Fresh");
  assert.equal((await stored({ create: fresh }))[1], fresh);
});

test("a variant is chosen by attribute or by its code", async (hands) => {
  const id = await newQuotation({ order_line: [] });
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  const black = { name: "Customizable Desk", attributes: { Color: "Black" } };
  await hands.ok("add_line", { field: "order_line", values: { product_id: black, product_uom_qty: 4 } });
  const byDefault = await hands.ok("add_line", { field: "order_line", values: { product_id: "Customizable Desk" } });
  assertHas(byDefault.changes, /default.*Color: White/);
  const wrong = { ...black, attributes: { Color: "Blck" } };
  assertHas(
    (await hands.fails("not_found", "add_line", { field: "order_line", values: { product_id: wrong } })).error
      .candidates,
    "Black",
  );
  await hands.ok("add_line", { field: "order_line", values: { product_id: "FURN_0097" } });
  await hands.ok("save");
  const lines = await linesOf(id);
  assert.deepEqual(lines.map(({ product, qty }) => [product.match(/\[(.*)\]/)[1], qty]), [["FURN_0097", 4], [
    "FURN_0096",
    1,
  ], ["FURN_0097", 1]]);
  await hands.ok("disconnect");
}, { ignore: !F.hasConfigurator });

test("a line lacks a cell, and is deleted", async (hands) => {
  const id = await newQuotation();
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  const invalid = await hands.fails("invalid", "add_line", { field: "order_line", values: { product_uom_qty: 3 } });
  assert.ok(invalid.invalid_cells.includes("name"), invalid.text_);
  assertHas((await hands.fails("invalid", "save")).error.fields, "order_line[1].name");
  await hands.ok("delete_line", { field: "order_line", line: "editing" });
  await hands.fails("not_found", "delete_line", { field: "order_line", line: 5 });

  await hands.ok("set_field", { name: "name", value: "With a ribbon", line: 0, list_field: "order_line" });
  await hands.ok("save");
  const [line, ...others] = await rows("sale.order.line", [["order_id", "=", id]], "name");
  assert.deepEqual([line.name.split("\n").at(-1), others], ["With a ribbon", []]);
});

test("a hidden optional column is shown and set", async (hands) => {
  const id = await newQuotation();
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  await hands.ok("set_field", { name: F.optionalColumn, value: 6, line: 0, list_field: "Order Lines" });
  await hands.ok("save");
  assert.equal((await rows("sale.order.line", [["order_id", "=", id]], F.optionalColumn))[0][F.optionalColumn], 6);
}, { ignore: !F.optionalColumn });

test("a cell of an editable list view is set and saved", async (hands) => {
  const name = unique("Region");
  const { model, hasCode } = F.editableList;
  const id = await create(model, { name, ...hasCode && { code: name.slice(-8) }, ...await linksOf(F.editableList) });
  await hands.ok("open_record", { model, view_type: "list" });
  await hands.ok("search", { text: name });
  assert.equal((await hands.ok("set_field", { name: "name", value: `${name} East`, line: 0 })).location.dirty, true);
  await hands.ok("save");
  assert.equal((await read(model, id, "name")).name, `${name} East`);
});

test("a new row of an editable list view is filled as a form is", async (hands) => {
  const [model, name] = ["res.partner.category", unique("Listed")];
  const arch = `<${F.listTag} editable="top"><field name="name"/><field name="parent_id"/></${F.listTag}>`;
  await using _view = await temporary("ir.ui.view", { name: "Tags", model, arch, priority: 1 });
  await hands.ok("open_record", { model, view_type: "list" });
  await hands.ok("fill_form", { new: true, values: { name, parent_id: F.tags[1] }, save: true });
  const stored = await rows(model, [["name", "=", name]], "parent_id");
  assert.deepEqual(stored.map(({ parent_id }) => parent_id[0]), [await idOf(model, F.tags[1])]);
});

test("a date in a list view's row neither saves nor discards the row", async (hands) => {
  const model = "res.currency.rate";
  const arch = `<${F.listTag} editable="bottom"><field name="rate"/><field name="name"/></${F.listTag}>`;
  await using _view = await temporary("ir.ui.view", { name: "Rates", model, arch, priority: 1 });
  // The latest rate is the first row.
  await using rate = await temporary(model, { name: "2090-01-02", rate: 2, currency_id: await ref("base.CHF") });
  await hands.ok("open_record", { model, view_type: "list" });
  await hands.ok("set_field", { name: "rate", value: 3, line: 0 });
  assert.equal((await hands.ok("set_field", { name: "name", value: F.rateDay[0], line: 0 })).location.dirty, true);
  await hands.ok("save");
  assert.deepEqual(await read(model, rate.id, "name", "rate"), { id: rate.id, name: F.rateDay[1], rate: 3 });
});

test("an object sent as JSON text acts as the object, and text that looks like JSON stays text", async (hands) => {
  const id = await newQuotation({ order_line: [] });
  await hands.ok("open_record", { model: "sale.order", res_id: String(id) });
  await hands.ok("add_line", { field: "order_line", values: JSON.stringify({ product_id: F.simpleProduct.name }) });
  await hands.ok("set_field", { name: "client_order_ref", value: "[1]" });
  await hands.ok("save");
  assert.equal((await read("sale.order", id, "client_order_ref")).client_order_ref, "[1]");
  assert.equal((await linesOf(id)).length, 1);
});
