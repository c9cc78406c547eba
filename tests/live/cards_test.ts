// Each card, hosted through the AppBridge and used as a person would.
import assert from "node:assert/strict";
import { pending } from "../support/approvals.ts";
import { sharingChat, WIDE } from "../support/chat.ts";
import { F } from "../support/fixture.ts";
import { eventually } from "../support/hands.ts";
import { count, create, idOf, installFrench, linksOf, newUser, ODOO, read, rpc, unique } from "../support/odoo.ts";
import { newOrder, newQuotation } from "../support/tasks.ts";

const test = sharingChat();

const MARKUP = `<img src=x onerror="document.title='run'"> & </script>`;
const firstCells = (chat) => chat.texts("tbody td:first-child");

/** The first of the links, downloads or words that the card has handed to the chat. */
async function one(chat, what) {
  const seen = () => chat.top((what) => globalThis.seen[what][0], what);
  await eventually(what, seen);
  return await seen();
}

test("browse pages and sorts on the server, and a row opens its summary", async (chat) => {
  const orders = async (kwargs) =>
    (await rpc("sale.order", "search_read", [[], ["name"]], { limit: 5, ...kwargs })).map(({ name }) => name);
  const fields = ["name", "partner_id", "date_order", "amount_untaxed", "state"];
  await chat.call("odoo_search_read", { model: "sale.order", fields, limit: 5, order: "name", show_ui: true });
  assert.deepEqual(await firstCells(chat), await orders({ order: "name" }));
  await chat.shows(new RegExp(`1–5 of ${await count("sale.order")}`));
  await chat.shows(/Customer.*\d,?\d{3}\.\d\d.*Quotation/s);
  await chat.look("browse");

  chat.hold = Promise.withResolvers();
  await chat.click("Next");
  await chat.shows(/Loading/, "[role=status]");
  chat.hold.resolve();
  await chat.shows(/6–\d+ of/);
  assert.deepEqual(await firstCells(chat), await orders({ order: "name", offset: 5 }));

  const [heading] = await chat.texts("th button");
  await chat.key(heading);
  await chat.shows(/./, "[aria-sort=descending]");
  const last = await orders({ order: "name desc" });
  assert.deepEqual([await firstCells(chat), await chat.focused()], [last, heading]);

  await chat.key(last[1]);
  await chat.shows(new RegExp(`^${last[1]}$`), "h1");
  await chat.click("← Back");
  assert.deepEqual([await firstCells(chat), await chat.focused()], [last, last[1]]);
  const outline = () => chat.inCard((card) => getComputedStyle(card.activeElement).outlineStyle);
  assert.equal(await outline(), "none");
  await chat.key(last[2]);
  await chat.shows(new RegExp(`^${last[2]}$`), "h1");
  await chat.click("← Back");
  await chat.tabTo(last[3]);
  assert.equal(await outline(), "solid");
});

test("Odoo's text stays text, and a card has empty and error states", async (chat) => {
  const name = unique(MARKUP);
  const id = await create("res.partner", { name, comment: "<p>Dear <b>all</b></p>" });
  const request = { model: "res.partner", domain: [["id", "=", id]], fields: ["name", "comment"], show_ui: true };
  await chat.call("odoo_query", { action: "search_read", ...request });
  assert.deepEqual(await firstCells(chat), [name]);
  await chat.click(name);
  await chat.shows(/onerror/, "h1");
  assert.deepEqual([await chat.texts("h1"), await chat.texts("img, b")], [[name], []]);

  await chat.click("← Back");
  await rpc("res.partner", "unlink", [[id]]);
  await chat.click(name);
  await chat.shows(/There is no res.partner with id/, "tr.record + tr [role=alert]");
  await chat.call("odoo_search_read", request);
  await chat.shows(/No record matches/);
  await chat.call("odoo_search_read", { model: "no.such.model", show_ui: true });
  await chat.shows(/There is no model/, "[role=alert]");
  await chat.call("odoo_search_read", { model: "res.partner" });
  assert.equal(await chat.inCard((card) => card.body.offsetHeight), 0);
});

test("a summary shows the record and its lines, and links to Odoo", async (chat) => {
  const { record_url } = await chat.call("odoo_get_record_summary", {
    model: "sale.order",
    record_id: await newQuotation(),
  });
  await chat.shows(new RegExp(`Customer\\s+${F.customer}.*Order Lines.*${F.simpleProduct.name}`, "s"));
  await chat.look("summary");
  await chat.click("Open in Odoo");
  assert.deepEqual(await one(chat, "links"), { url: record_url });
});

test("the approval card rejects and approves", async (chat) => {
  const ids = [
    await create("res.partner", { name: "Azure Interior (copy)" }),
    await create("res.partner", { name: MARKUP }),
  ];
  const left = () => count("res.partner", [["id", "in", ids]]);
  const request = { model: "res.partner", ids, reason: "Both were made by mistake during the import." };
  const { card } = await chat.call("odoo_unlink", request);
  assert.deepEqual(await chat.texts("li a"), ["Azure Interior (copy)", MARKUP]);
  await chat.shows(new RegExp(`Delete 2 ${F.partnerTitle} records.*by mistake`, "s"));
  await chat.look("approval");
  await chat.resize(320);
  const [reject, approve] = await chat.boxes("footer button");
  assert.ok(reject.top === approve.top && approve.height < 40, "The buttons wrap.");
  await chat.resize(WIDE);
  await chat.click(MARKUP);
  assert.deepEqual(await one(chat, "links"), { url: card.records[1].url });
  await chat.key("Reject");
  await chat.shows(/Rejected/);
  assert.deepEqual([await left(), await chat.texts("button")], [2, []]);

  await chat.call("odoo_unlink", request);
  await chat.click("Approve");
  await chat.shows(/Done/);
  assert.equal(await left(), 0);
  assert.match((await one(chat, "told")).content[0].text, /"status":"done"/);
});

test("a report is previewed in a sandbox, and downloaded", async (chat) => {
  const id = await newQuotation();
  const { name } = await read("sale.order", id, "name");
  const request = { action: "render", report_id: F.orderReport, res_ids: [id], output_format: "html" };
  const { file } = await chat.call("odoo_report", request);
  await chat.click("Preview");
  await eventually("the preview", async () => (await chat.texts("main:not([aria-busy]) iframe")).length);
  const frame = await chat.inCard((card) =>
    ["sandbox", "srcdoc"].map((name) => card.querySelector("iframe").getAttribute(name))
  );
  assert.deepEqual([frame[0], frame[1].includes(name)], ["", true]);
  assert.doesNotMatch((await chat.texts("main"))[0], /PDF/);
  await chat.look("report");
  await chat.resize(320);
  const pageWidth = () => chat.inCard((card) => card.querySelector("iframe").offsetWidth);
  await eventually("the page is scaled down", async () => {
    const [pane, page] = await chat.boxes(".preview, iframe");
    return pane.right < 320 && page.right <= pane.right && await pageWidth() > 600;
  });
  await chat.resize(WIDE);
  await chat.key("Download");
  const [{ resource }] = (await one(chat, "downloads")).contents;
  assert.ok(resource.text === await Deno.readTextFile(file.path));
  assert.equal(decodeURIComponent(resource.uri), `file:///${file.name}`);
});

test("the dashboard draws its figures, refreshes, and leads to a pending approval", async (chat, hands) => {
  const id = await create("res.partner", { name: unique("Waiting") });
  await pending(hands, "odoo_unlink", { model: "res.partner", ids: [id] });
  await chat.call("odoo_dashboard", {});
  await chat.shows(new RegExp(`Overview\\s+${ODOO.db} · refreshed.*Pending approvals.*Sales.*Orders by status`, "s"));
  await chat.look("dashboard");
  const [{ count: quotations }] = (await chat.call("odoo_dashboard", { name: "Sales" })).boards[0].figures;
  await newQuotation();
  await chat.click("Refresh");
  await chat.shows(new RegExp(`^${quotations + 1}\\n`), "strong");
  await chat.click(`Delete 1 ${F.partnerTitle} record`);
  await chat.shows(/Waiting for you/);
  await chat.click("Approve");
  await chat.shows(/Done/);
  assert.equal(await count("res.partner", [["id", "=", id]]), 0);
  await chat.shows(/Done/, "main:not([aria-busy])");
  chat.hold = Promise.withResolvers();
  await chat.click("← Back");
  await chat.shows(/^Sales$/, "h1");
  assert.deepEqual(await chat.texts(".records li"), []);
  chat.hold.resolve();
  await chat.shows(/Quotations/, "main:not([aria-busy])");
});

const summary = async (chat, model, record_id) => {
  const result = await chat.call("odoo_get_record_summary", { model, record_id });
  assert.ok(result.ok, result.text_);
  return {
    result,
    facts: new Map(await chat.facts()),
    rows: await chat.rows(),
    totals: await chat.facts(".totals > div"),
  };
};
const newInvoice = async (type, partner_id) => {
  const context = { [`default_${F.invoices.type}`]: type, type };
  const values = { [F.invoices.type]: type, partner_id, ...await linksOf(F.invoices) };
  return [await rpc(F.invoices.model, "create", [values], { context })].flat()[0];
};

test("an order's summary has its sections, notes, percentages and totals", async (chat) => {
  const [[product_id]] = await rpc("product.product", "name_search", [F.simpleProduct.name]);
  const partner_id = await idOf("res.partner", F.customer);
  const tax = await create("account.tax", { name: unique("Tax"), amount: 10, type_tax_use: "none" });
  const orders = [["sale.order", "product_uom_qty"], ["purchase.order", "product_qty"]];
  for (const [model, quantity] of orders.slice(0, F.hasPurchaseSections ? 2 : 1)) {
    const fields = await rpc(`${model}.line`, "fields_get", [["tax_id", "taxes_id", "tax_ids"]]);
    const [taxes] = Object.keys(fields);
    const needed = model === "purchase.order" && F.purchaseLine && { ...F.purchaseLine, name: F.simpleProduct.name };
    const lines = [
      { display_type: "line_section", name: "Lights", [quantity]: 0 },
      { ...needed, product_id, [quantity]: 2, price_unit: 1234.5, [taxes]: [[6, 0, [tax]]] },
      { display_type: "line_note", name: "Handle with care", [quantity]: 0 },
    ];
    const id = await create(model, { partner_id, order_line: lines.map((line) => [0, 0, line]) });
    const { result, rows: [, section, line, note], totals } = await summary(chat, model, id);
    assert.deepEqual([section, note], [["Lights"], ["Handle with care"]]);
    assert.ok(
      line[0].includes(F.simpleProduct.name) && line.includes(F.twoUnits) && line.includes("1,234.50"),
      `${line}`,
    );
    assert.deepEqual(totals.map(([, amount]) => amount), ["$ 2,469.00", "$ 246.90", "$ 2,715.90"]);
    assert.deepEqual([totals[0][0], totals[2][0]], ["Untaxed Amount", "Total"]);
    assert.deepEqual([result.fields.amount_total, result.related[0].records[0].section], [2715.9, "Lights"]);
  }
  if (!F.hasPrepayment) return;
  const id = await newQuotation({ require_payment: true, prepayment_percent: 1 });
  assert.ok([...(await summary(chat, "sale.order", id)).facts.values()].includes("100%"));
}, { ignore: !F.hasSections });

test("a summary has no field that the form hides, and its text keeps the leading ones", async (chat) => {
  const partner_id = await create("res.partner", { name: unique("Helped"), is_company: true, city: "Ghent" });
  const invoice = await newInvoice("out_invoice", partner_id);
  for (const [model, id, label] of [["res.partner", partner_id, "City"], [F.invoices.model, invoice, "Customer"]]) {
    const labels = [...(await summary(chat, model, id)).facts.keys()];
    assert.ok(labels.includes(label), `${labels}`);
    assert.doesNotMatch(labels.join(), /Highest Name|Label|Display Name/);
  }
  if (F.date.model === "sale.order") {
    const { facts, result } = await summary(chat, "sale.order", await newOrder({ validity_date: "2031-01-02" }));
    assert.deepEqual([facts.has("Expiration"), result.fields.validity_date], [false, "2031-01-02"]);
  }

  const seller_ids = [[0, 0, { [F.vendor]: partner_id, price: 5 }]];
  const product = await create("product.template", { name: unique("Bought"), seller_ids });
  const { rows } = await summary(chat, "product.template", product);
  assert.equal(rows.filter(([vendor]) => vendor.startsWith("Helped")).length, 1);
});

test("a many2many that is cut says how many more it has", async (chat) => {
  const tags = Array.from({ length: 23 }, () => [0, 0, { name: unique("Tag") }]);
  const id = await create("res.partner", { name: unique("Tagged"), category_id: tags });
  const { category_id } = await read("res.partner", id, "category_id");
  try {
    const { facts, result } = await summary(chat, "res.partner", id);
    assert.match(facts.get("Tags"), /^(Tag \w+, ){19}Tag \w+ and 3 more$/);
    assert.equal(result.fields.category_id.at(-1), "… 3 more");
    const request = { model: "res.partner", domain: [["id", "=", id]], fields: ["category_id"], show_ui: true };
    await chat.call("odoo_search_read", request);
    assert.match((await chat.rows())[1].join("|"), /^Tagged \w+\|(Tag \w+, ){3}Tag \w+ and 19 more$/);
  } finally {
    await rpc("res.partner.category", "unlink", [category_id]);
  }
});

test("browse has the list's labels and currencies, no empty icons, and the name as its link", async (chat) => {
  const browse = async (model, id, fields) => {
    await chat.call("odoo_search_read", { model, domain: [["id", "=", id]], fields, show_ui: true });
    const [heads, cells] = await chat.rows();
    return Object.fromEntries(heads.map((head, index) => [head, cells[index]]));
  };
  const name = unique("Priced");
  const id = await create("product.template", { name, list_price: 1234.5 });
  for (const fields of [...F.listsPrices ? [undefined] : [], ["sale_ok", "list_price"]]) {
    const row = await browse("product.template", id, fields);
    assert.deepEqual([await chat.texts("td button"), row[F.priceLabel]], [
      [name],
      F.listedPrice,
    ]);
    assert.doesNotMatch(Object.keys(row).join(), /Favorite|Activity/);
  }
  const partner_id = await idOf("res.partner", F.customer);
  for (
    const [move_type, label] of [
      ["in_invoice", F.vendorLabel],
      ...F.listsBothKinds ? [["out_invoice", "Customer"]] : [],
    ]
  ) {
    const row = await browse(F.invoices.model, await newInvoice(move_type, partner_id));
    assert.equal(row[label], F.customer, JSON.stringify(row));
    assert.doesNotMatch(Object.keys(row).join(), /Display Name|Activity/);
  }
});

test("numbers, dates and labels are those of the user's language and time zone", async (chat, hands) => {
  await installFrench();
  const { login, password } = await newUser({ lang: "fr_FR", tz: "Asia/Tokyo" });
  const id = await newQuotation({ [F.datetime]: "2031-01-02 20:30:00" });
  await rpc("sale.order.line", "write", [(await read("sale.order", id, "order_line")).order_line, {
    price_unit: 1234.5,
  }]);
  await hands.ok("connect", { login, password });
  try {
    const fields = ["partner_id", "amount_untaxed", F.datetime];
    await chat.call("odoo_search_read", { model: "sale.order", domain: [["id", "=", id]], fields, show_ui: true });
    const [heads, [, , amount, date]] = await chat.rows();
    assert.equal(heads[1], "Client");
    assert.match(amount, /1\s?234,50/);
    assert.match(date, /^(03\/01\/|3 janv\. )2031,? 0?5:30/);
  } finally {
    await hands.ok("connect", { login: ODOO.login, password: ODOO.password });
  }
});

test("a host that drops the card's data gets a card drawn from the text", async (chat) => {
  const name = unique(MARKUP);
  await create("res.partner", { name });
  const args = { model: "res.partner", domain: [["name", "=", name]], fields: ["name"], show_ui: true };
  await chat.call("odoo_search_read", args, { dropsMeta: true });
  assert.ok((await chat.texts("td")).includes(name));
  await chat.look("plain");
});
