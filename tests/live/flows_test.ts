// Whole business flows, through the screen alone.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { count, create, idOf, linksOf, read, ref, rows, rpc, unique } from "../support/odoo.ts";
import { assertPrints } from "../support/pdf.ts";
import { newQuotation } from "../support/tasks.ts";

const test = sharing();

// Odoo would ask once about the report's layout, and about telling customers of a delivery by text message.
if (F.asksForLayout) {
  await rpc("res.company", "write", [[await ref("base.main_company")], {
    external_report_layout_id: await ref("web.external_layout_standard"),
    ...F.textsOfDelivery && { [F.textsOfDelivery]: false },
  }]);
}

const click = async (hands, ...names) => {
  let result;
  for (const name of names) result = await hands.ok("click_button", { name });
  return result;
};

test("a sale is delivered in part with a backorder, invoiced and paid", async (hands) => {
  const customer = unique("Buyer");
  await rpc("product.template", "write", [[await idOf("product.template", F.stockedProduct)], {
    invoice_policy: "delivery",
  }]);
  await create("res.partner", { name: customer });
  await hands.ok("open_menu", { path: F.quotations });
  const order_line = [{ product_id: F.stockedProduct, product_uom_qty: 5 }];
  const { res_id } =
    (await hands.ok("fill_form", { new: true, values: { partner_id: customer, order_line }, save: true })).location;
  await click(hands, F.confirm, "action_view_delivery");
  await hands.ok("set_field", { name: F.doneQuantity, value: 2, line: 0, list_field: F.operations });
  await click(hands, F.receive[0], "Create Backorder");
  const [first, rest] = await rows("stock.picking", [["sale_id", "=", res_id]], "state", "backorder_id");
  assert.deepEqual([first.state, rest.backorder_id[0]], ["done", first.id]);

  await hands.ok("open_record", { model: "sale.order", res_id });
  const { location } = await click(hands, "Create Invoice", F.invoice, F.invoices.post);
  const [register, validate] = F.invoices.pay;
  await click(hands, register);
  if (F.invoices.journal) await hands.ok("set_field", { name: "journal_id", value: F.invoices.journal });
  await click(hands, validate);
  const { model, payment } = F.invoices;
  assert.equal((await read(model, location.res_id, payment))[payment], "paid");
  const [line] = await rows("sale.order.line", [["order_id", "=", res_id]], "qty_delivered", "qty_invoiced");
  assert.deepEqual([line.qty_delivered, line.qty_invoiced], [2, 2]);
}, { ignore: F.hasWorkflows });

test("a purchase is received and billed", async (hands) => {
  await hands.ok("open_menu", { path: "purchase.menu_purchase_rfq" });
  const values = {
    partner_id: F.supplier,
    order_line: [{ product_id: F.stockedProduct, product_qty: 4, price_unit: 10 }],
  };
  const { res_id } = (await hands.ok("fill_form", { new: true, values, save: true })).location;
  const { name } = await read("purchase.order", res_id, "name");
  assert.equal((await click(hands, "button_confirm", "action_view_picking", ...F.receive)).location.state, "done");
  await hands.ok("open_menu", { path: "purchase.menu_purchase_form_action" });
  if (F.billsFromList) await hands.ok("list_view", { select: [name] });
  else await hands.ok("click_row", { index_or_text: name });
  await click(hands, ...F.bill);
  const { model, type, date, post, posted } = F.invoices;
  await hands.ok("set_field", { name: date, value: new Date().toISOString().slice(0, 10) });
  const { location } = await click(hands, post);
  const bill = await read(model, location.res_id, "state", type, "amount_untaxed");
  assert.deepEqual([bill.state, bill[type], bill.amount_untaxed], [posted, "in_invoice", 40]);
  const [line] = await rows("purchase.order.line", [["order_id", "=", res_id]], "qty_received", "qty_invoiced");
  assert.deepEqual([line.qty_received, line.qty_invoiced], [4, 4]);
}, { ignore: F.hasWorkflows });

test("a bill is filled from a purchase by Auto-Complete, which Odoo empties again", async (hands) => {
  await hands.ok("open_menu", { path: "purchase.menu_purchase_rfq" });
  const order = { partner_id: F.supplier, order_line: [{ product_id: F.stockedProduct }] };
  const { res_id } = (await hands.ok("fill_form", { new: true, values: order, save: true })).location;
  const { name } = await read("purchase.order", res_id, "name");
  await click(hands, "button_confirm", ...F.billsWhatIsReceived ? ["action_view_picking", ...F.receive] : []);
  await hands.ok("open_menu", { path: F.invoices.bills });
  await click(hands, "new");
  const { model, picker, date, origin } = F.invoices;
  const values = { partner_id: order.partner_id, [picker]: name, [date]: "2031-03-04" };
  const { location, changes } = await hands.ok("fill_form", { values, save: true });
  assertHas(changes, `${picker}: Odoo added its lines`);
  assert.equal((await read(model, location.res_id, origin))[origin], name);
}, { ignore: F.hasWorkflows });

test("by workflows, a sale is delivered in part, invoiced whole and paid", async (hands) => {
  await hands.ok("open_menu", { path: F.quotations });
  const values = { partner_id: F.customer, order_line: [{ product_id: F.stockedProduct, product_uom_qty: 5 }] };
  const { res_id, name } = (await hands.ok("fill_form", { new: true, values, save: true })).location;
  await click(hands, F.confirm, "action_view_delivery", "force_assign", "do_enter_transfer_details");
  await hands.ok("set_field", { name: "quantity", value: 2, line: 0, list_field: "item_ids" });
  await click(hands, "do_detailed_transfer");
  const moves = await rows("stock.move", [["origin", "=", name]], "state", "product_uom_qty");
  assert.deepEqual(moves.map(({ state, product_uom_qty }) => [state === "done", product_uom_qty]), [[true, 2], [
    false,
    3,
  ]]);

  await hands.ok("open_record", { model: "sale.order", res_id });
  const { location } = await click(hands, "Create Invoice", "Create and View Invoice", "invoice_open");
  await click(hands, "invoice_pay_customer");
  await hands.ok("set_field", { name: "journal_id", value: "Bank Journal" });
  await click(hands, "button_proforma_voucher");
  assert.equal((await read("account.invoice", location.res_id, "state")).state, "paid");
}, { ignore: !F.hasWorkflows });

test("by workflows, a purchase is received and its bill validated", async (hands) => {
  await hands.ok("open_menu", { path: "purchase.menu_purchase_rfq" });
  const values = {
    partner_id: F.supplier,
    order_line: [{ product_id: F.stockedProduct, product_qty: 4, price_unit: 10 }],
  };
  const { res_id } = (await hands.ok("fill_form", { new: true, values, save: true })).location;
  await click(hands, "purchase_confirm", "Receive Products", "do_enter_transfer_details", "do_detailed_transfer");
  await hands.ok("open_record", { model: "purchase.order", res_id });
  const { location } = await click(hands, "view_invoice", "invoice_open");
  const bill = await read("account.invoice", location.res_id, "state", "type", "amount_untaxed");
  assert.deepEqual([bill.state, bill.type, bill.amount_untaxed], ["open", "in_invoice", 40]);
  assert.equal((await read("purchase.order", res_id, "shipped")).shipped, true);
}, { ignore: !F.hasWorkflows });

test("a card that is started and discarded leaves nothing unsaved", async (hands) => {
  const name = unique("Dropped");
  await hands.ok("open_menu", { path: F.pipeline });
  await hands.ok("list_view", { add: F.qualified });
  assert.equal((await hands.ok("set_field", { name: "name", value: name })).location.dirty, true);
  assert.equal((await hands.ok("click_button", { name: "discard" })).location.dirty, undefined);
  assert.equal(await count("crm.lead", [["name", "=", name]]), 0);
});

test("a lead is made in a column, dragged to another stage and won", async (hands) => {
  const name = unique("Deal");
  const lead = async () => (await rows("crm.lead", [["name", "=", name]], "stage_id", "probability"))[0];
  await hands.ok("open_menu", { path: F.pipeline });
  await hands.ok("list_view", { add: F.qualified });
  await hands.ok("fill_form", { values: { name, ...F.hasQuickCreateForm && { [F.revenue]: 1234 } }, save: true });
  assert.equal((await lead()).stage_id[1], F.qualified);
  await hands.fails("not_found", "list_view", { move: { card: name, to: "Propsition" } });
  assertHas(
    (await hands.ok("list_view", { move: { card: name, to: "Proposition" } })).changes,
    `${F.qualified} → Proposition`,
  );
  assert.equal((await lead()).stage_id[1], "Proposition");
  const { groups, rows: cards } = await hands.ok("get_elements", { include: ["rows"] });
  const inColumn = await rows("crm.lead", [[
    "id",
    "in",
    cards.filter((card) => card[2] === "Proposition").map((card) => card[1]),
  ]], F.revenue);
  const { count, totals } = groups.find((group) => group.name === "Proposition");
  assert.deepEqual([count, totals?.[F.revenue]], [
    inColumn.length,
    F.sumsColumns ? inColumn.reduce((sum, it) => sum + it[F.revenue], 0) : undefined,
  ]);
  if (F.team) await rpc("crm.lead", "write", [[(await lead()).id], await linksOf(F.team)]);
  await hands.ok("click_row", { index_or_text: name });
  await click(hands, F.qualified);
  assert.equal((await lead()).stage_id[1], F.qualified);
  await click(hands, F.win);
  assert.deepEqual([(await lead()).stage_id[1], (await lead()).probability], ["Won", 100]);
});

test("a setting is switched on, and the field that it reveals is filled in", async (hands) => {
  const id = await create("crm.lead", { name: unique("Subscription"), type: "opportunity" });
  const revenue = { recurring_revenue: 50, recurring_plan: "Monthly" };
  const switchTo = async (value) => {
    await hands.ok("open_menu", { path: "CRM > Configuration > Settings" });
    await hands.ok("fill_form", { values: { "Recurring Revenues": value }, save: true });
    await hands.ok("open_record", { model: "crm.lead", res_id: id });
  };
  await switchTo(true);
  await hands.ok("fill_form", { values: revenue, save: true });
  const stored = await read("crm.lead", id, "recurring_revenue", "recurring_plan");
  assert.deepEqual([stored.recurring_revenue, stored.recurring_plan[1]], [50, "Monthly"]);
  await switchTo(false);
  await hands.fails("not_found", "set_field", { name: "recurring_revenue", value: 1 });
}, { ignore: !F.hasRecurringRevenue });

test("settings are read by section, and are not left with unsaved changes", async (hands) => {
  const { screen } = await hands.ok("open_menu", { path: "Sales > Configuration > Settings" });
  assertHas(screen.sections, "Product Catalog");
  const names = (await hands.ok("get_elements", { scope: "Product Catalog" })).fields.map(({ name }) => name);
  assert.ok(names.includes("group_product_variant") && !names.includes("group_proforma_sales"), String(names));
  await hands.ok("set_field", { name: "group_use_lead", value: true });
  await hands.fails("unsaved_changes", "open_menu", { path: F.quotations });
  await click(hands, "discard");
  assert.equal(await count("res.groups", [["implied_ids", "in", [await ref("crm.group_use_lead")]]]), 0);
}, { ignore: !F.hasSettingsSections });

async function startImport(hands, text) {
  await Deno.writeTextFile(`${hands.folder}/contacts.csv`, text);
  await hands.ok("open_record", { model: "res.partner", view_type: "list" });
  await hands.ok(...F.importing);
  return await hands.ok("set_field", { name: "file", value: { file: "contacts.csv" } });
}

test("ten contacts are imported from a file, and exported again", async (hands) => {
  const stem = unique("Imported");
  const names = Array.from({ length: 10 }, (_, n) => `${stem} Zoë ${n}`);
  await startImport(
    hands,
    `${F.importsBom ? "\ufeff" : ""}Name,City\r\n${names.map((name) => `"${name}",Liège\r\n`).join("")}`,
  );
  await click(hands, F.testImport);
  assert.equal(await count("res.partner", [["name", "like", stem]]), 0);
  assertHas((await click(hands, "Import")).changes, `imported ${F.imported} records`);
  const stored = await rows("res.partner", [["name", "like", stem]], "name", "city");
  assert.deepEqual(stored.map(({ name, city }) => [name, city]), names.map((name) => [name, "Liège"]));

  await hands.ok("open_record", { model: "res.partner", view_type: "list" });
  await hands.ok("search", { text: stem });
  await hands.ok("list_view", { select: "all" });
  await hands.ok("action_menu", { item: "Export" });
  const { choose, format, workbook, button } = F.exporting;
  await click(hands, ...choose);
  if (workbook) await hands.ok("set_field", { name: format, value: workbook });
  const [sheet] = (await click(hands, button)).downloads;
  await hands.ok("set_field", { name: format, value: "CSV" });
  const [csv] = (await click(hands, button)).downloads;
  const text = await Deno.readTextFile(csv.path);
  assert.deepEqual(names.filter((name) => text.includes(name)), names);
  await click(hands, "close");
  if (!F.importsWorkbooks) return;

  await hands.ok("open_record", { model: "res.partner", view_type: "list" });
  await hands.ok(...F.importing);
  assertHas([(await hands.ok("set_field", { name: "file", value: { file: sheet.path } })).text_], stem);
});

test("an import that Odoo refuses is passed on in its words, and creates nothing", async (hands) => {
  const name = unique("Stateless");
  await startImport(hands, `Name,Country\n${name},Atlantis\n`);
  assert.match(
    (await hands.fails("odoo_error", "click_button", { name: "Import" })).error.message,
    /Row 1: .*Atlantis/,
  );
  assert.equal(await count("res.partner", [["name", "=", name]]), 0);
  await hands.ok("open_menu", { path: F.contacts });
});

test("a printed quotation holds the order's number", async (hands) => {
  const { location } = await hands.ok("open_record", { model: "sale.order", res_id: await newQuotation() });
  const { downloads, screen } = await hands.ok("action_menu", { item: "Print > Quotation / Order" });
  if (!downloads) {
    // Without a PDF engine Odoo shows the report as a page.
    assertHas(screen.text, location.name);
    return void await hands.ok("open_menu", { path: F.quotations });
  }
  const [{ name, path }] = downloads;
  assert.match(name, new RegExp(`${F.printName ?? location.name}.*\\.pdf$`));
  await assertPrints(path, location.name);
});
