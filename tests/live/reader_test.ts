// What only the general reader sees, on Odoo's own screens.
import assert from "node:assert/strict";
import { automation } from "../support/automations.ts";
import { F } from "../support/fixture.ts";
import { assertHas, sharing } from "../support/hands.ts";
import { count, create, read, ref, rows, rpc, unique, VERSION } from "../support/odoo.ts";
import { openAction } from "../support/own_view.ts";
import { newQuotation } from "../support/tasks.ts";

const test = sharing();

test("the top bar is left out of a result, and is read and clicked on request", async (hands) => {
  const [{ name }] = await rows("res.users", [["login", "=", Deno.env.get("ODOO_LOGIN")]], "name");
  const { screen } = await hands.ok("open_record", { model: "res.country", view_type: "list" });
  assert.ok(!JSON.stringify(screen).includes(name));
  const { buttons } = await hands.ok("get_elements", { include: ["buttons"] });
  const { label } = buttons.findLast(({ kind, label }) => kind === "bar" && new RegExp(`${name}|User`).test(label));
  const [entry] = (await hands.ok("click_button", { name: label })).text_.match(/(My )?(Preferences|Profile)/);
  await hands.ok("click_button", { name: entry });
  assertHas((await hands.ok("get_elements", { include: ["text"] })).text, "Language");
});

test("a list under a dashboard has its rows, and its tiles filter them", async (hands) => {
  const partner_id = await create("res.partner", { name: unique("Vendor") });
  await create("purchase.order", { partner_id, state: "sent", date_order: "2041-01-01 00:00:00" });
  const { screen } = await hands.ok("open_menu", { path: "purchase.menu_purchase_rfq" });
  assert.equal(screen.total ?? screen.rows.length, await count("purchase.order"));
  await hands.ok("click_button", { name: VERSION < 19 ? "Waiting" : "RFQ Sent" });
  const { rows: shown, columns } = await hands.ok("get_elements", { include: ["rows"] });
  assert.deepEqual([...new Set(shown.map((row) => row[columns.indexOf("state")]))], ["sent"]);
  assert.equal((await hands.ok("click_row", { index_or_text: 0 })).location.res_id, shown[0][1]);
}, { ignore: !F.hasDashboardTiles });

test("a click on a calendar's event reads its popover", async (hands) => {
  const [name, location] = [unique("Review"), unique("Room")];
  const [start, stop] = [-1, 1].map((hours) =>
    new Date(Date.now() + hours * 3_600_000).toISOString().slice(0, 19).replace("T", " ")
  );
  await create("calendar.event", {
    name,
    location,
    ...F.popoverLacksLocation && { description: location },
    start,
    stop,
  });
  await hands.ok("open_menu", { path: "calendar.mail_menu_calendar" });
  const { changes, screen } = await hands.ok("click_row", { index_or_text: name });
  if (!F.hasEventPopovers) return assert.equal(screen.fields.location, location);
  assertHas(changes, location);
  assertHas((await hands.ok("get_elements")).text, location);
  assert.equal((await hands.ok("click_button", { name: "Edit" })).screen.fields.name, name);
});

test("Discuss gives its channels, and the messages of the one that is clicked", async (hands) => {
  const [model, body] = [VERSION < 17 ? "mail.channel" : "discuss.channel", unique("Lunch at noon")];
  const general = await ref("mail.channel_all_employees");
  await rpc(model, "message_post", [[general]], { body, message_type: "comment", [F.subtype]: "mail.mt_comment" });
  assertHas((await hands.ok("open_menu", { path: F.discuss })).screen.buttons, "general");
  await hands.ok("click_button", { name: "general" });
  assertHas((await hands.ok("get_elements", { include: ["text"] })).text, body);
}, { ignore: !F.discuss });

test("the portal's two buttons for signing are one", async (hands) => {
  const order = await newQuotation({ require_signature: true, require_payment: true });
  await rpc("sale.order", "write", [[order], { state: "sent" }]);
  await hands.ok("open_url", { path: `/my/orders/${order}` });
  const { text, buttons } = await hands.ok("get_elements", { include: ["text", "buttons"] });
  assert.equal(text.join().split("Sign & Pay").length - 1, 2);
  assert.equal(buttons.filter(({ label }) => label === "Sign & Pay").length, 1);
  assert.equal((await hands.ok("click_button", { name: "Sign & Pay" })).location.dialog, "Validate Order");
}, { ignore: !F.signsAndPays });

/** Runs in the page: a widget that draws an order's lines as a table of its own, and a view widget for a column. */
function registerWidgets() {
  const { registry } = odoo.loader.modules.get("@web/core/registry");
  const { FloatField } = odoo.loader.modules.get("@web/views/fields/float/float_field");
  class Grid extends owl.Component {
    static components = { FloatField };
    static props = ["*"];
    static template = owl.xml`<table><thead><tr><th/><th>Ordered</th></tr></thead><tbody>
      <tr t-foreach="props.record.data[props.name].records" t-as="line" t-key="line.id"><td>Line <t t-esc="line_index"/></td>
      <td><FloatField record="line" name="'product_uom_qty'" readonly="false"/></td></tr></tbody></table>`;
  }
  class Twice extends owl.Component {
    static props = ["*"];
    static template = owl.xml`<b>twice <t t-esc="props.record.data.product_uom_qty * 2"/></b>`;
  }
  const relatedFields = [{ name: "product_uom_qty", type: "float", readonly: false }];
  registry.category("fields").add("own_grid", { component: Grid, relatedFields }, { force: true });
  registry.category("view_widgets").add("own_twice", { component: Twice }, { force: true });
}

const withWidgets = sharing(() => ({ env: { ODOO_MCP_ALLOW_JS: "1" } }), { ignore: !F.takesOwnWidgets });

async function openOrder(hands, lines) {
  const id = await newQuotation();
  await hands.ok("evaluate_js", { expression: `(${registerWidgets})()` });
  const arch = `<form><field name="state"/>${lines}</form>`;
  const view = await create("ir.ui.view", { name: "Test", model: "sale.order", priority: 999, arch });
  await openAction(hands, {
    type: "ir.actions.act_window",
    res_model: "sale.order",
    res_id: id,
    views: [[view, "form"]],
  });
  return (await rows("sale.order.line", [["order_id", "=", id]], "product_uom_qty"))[0];
}

withWidgets("the cells of a widget with no reader are set, and checked in the database", async (hands) => {
  const line = await openOrder(hands, `<field name="order_line" widget="own_grid"/>`);
  const name = "Line 0 / Ordered";
  assert.deepEqual((await hands.ok("get_elements")).inputs, [{
    name,
    label: name,
    value: line.product_uom_qty,
    type: "float",
  }]);
  await hands.ok("fill_form", { values: { [name]: 7 }, save: true });
  assert.equal((await read("sale.order.line", line.id, "product_uom_qty")).product_uom_qty, 7);

  await using _rule = await automation("sale.order.line", "product_uom_qty", 913, 4);
  await hands.ok("set_field", { name, value: 913 });
  const { error } = await hands.fails("invalid", "click_button", { name: "save" });
  assert.match(error.message, /has 4 in order_line\[0\]\.product_uom_qty, not 913/);
});

withWidgets("a column that a widget draws is given as its text", async (hands) => {
  const list = `<${F.listTag}><field name="product_uom_qty"/><widget name="own_twice"/></${F.listTag}>`;
  const { id, product_uom_qty: qty } = await openOrder(hands, `<field name="order_line">${list}</field>`);
  const [{ columns, rows }] = (await hands.ok("get_elements")).lists;
  assert.deepEqual([columns.at(-1), rows], ["own_twice", [[0, id, qty, `twice ${qty * 2}`]]]);
});
