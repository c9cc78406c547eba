// Under --read-only, the screens and addresses with which Odoo writes on the way: they open, and nothing changes.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { assertHas, Hands, sharing } from "../support/hands.ts";
import {
  asUser,
  count,
  create,
  idOf,
  installFrench,
  newUser,
  ODOO,
  read,
  ref,
  rows,
  rpc,
  unique,
} from "../support/odoo.ts";
import { newQuotation } from "../support/tasks.ts";

const ALLOWED = ["res.partner.address_get", F.unlistedPage];
const test = sharing(
  () => ({
    args: ["--read-only", ...ALLOWED.flatMap((name) => ["--allow-read", name])],
    env: { ODOO_MCP_ALLOW_JS: "1" },
  }),
);

const noRefusal = async (hands) =>
  assert.deepEqual((await hands.ok("get_errors")).errors.filter(({ message }) => /--read-only/.test(message)), []);

/** Posts from the page, as the web client does. */
function postFromPage(hands, route, params) {
  const init = {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ jsonrpc: "2.0", params }),
  };
  return hands.call("evaluate_js", {
    expression: `fetch("${route}", ${JSON.stringify(init)}).then((reply) => reply.json())`,
  });
}

test("the pipeline, Receipts, My Tasks and a project open, and so does a record of each", async (hands) => {
  const menus = {
    [F.pipeline]: "crm.lead",
    ...F.receipts && { [F.receipts]: "stock.picking" },
    [F.myTasks]: "project.task",
    [F.projects]: "project.task",
  };
  for (const [path, model] of Object.entries(menus)) {
    let { location } = await hands.ok("open_menu", { path });
    for (let depth = 0; depth < 3 && location.view_type !== "form"; depth++) {
      ({ location } = await hands.ok("click_row", { index_or_text: 0 }));
    }
    assert.deepEqual([location.model, location.view_type], [model, "form"]);
  }
  await hands.ok("open_record", { model: "project.project", res_id: (await rows("project.project", [], "id"))[0].id });
  await noRefusal(hands);
});

test("Replenishment opens as it is stored, and its breadcrumb makes no reordering rule", async (hands) => {
  const product_id = await create("product.product", { name: unique("Short"), ...F.storable });
  const order = await newQuotation({ order_line: [[0, 0, { product_id, product_uom_qty: 5 }]] });
  await rpc("sale.order", F.confirm, [[order]]);
  const rules = () => count("stock.warehouse.orderpoint", [["product_id", "=", product_id]]);
  const { location, changes } = await hands.ok("open_menu", { path: "stock.menu_reordering_rules_replenish" });
  assert.equal(location.model, "stock.warehouse.orderpoint");
  assertHas(changes, "shown as stored");
  if (F.writingReads.includes("breadcrumbs")) {
    assert.equal((await hands.ok("open_url", { path: "/odoo/replenishment/contacts" })).location.model, "res.partner");
  }
  assert.equal(await rules(), 0);
  await rpc("stock.warehouse.orderpoint", "action_open_orderpoints");
  assert.equal(await rules(), 1);
}, { ignore: !F.hasReplenishment });

test("a record's chatter shows all its messages, and the unread ones stay unread", async (hands) => {
  const id = await create("res.partner", { name: unique("Unread") });
  const [{ partner_id: [me] }] = await rows("res.users", [["login", "=", ODOO.login]], "partner_id");
  const texts = ["read 1", "unread 2", "read 3", "read 4", "unread 5", "unread 6"];
  for (const body of texts) {
    const mail_message_id = await create("mail.message", {
      model: "res.partner",
      res_id: id,
      body,
      [F.messageType]: "comment",
    });
    if (body.startsWith("un")) await rpc(...F.unread.mark(mail_message_id, me));
  }
  await hands.ok("open_record", { model: "res.partner", res_id: id });
  const { messages } = await hands.ok("chatter", { action: "read" });
  assert.deepEqual(messages.map(({ text }) => text).filter((text) => /read \d/.test(text)), texts.toReversed());
  assert.equal(
    await count("mail.message", [["model", "=", "res.partner"], ["res_id", "=", id], [F.unread.field, "=", true]]),
    3,
  );
  await noRefusal(hands);
});

test("a portal address opens without the part that writes", async (hands) => {
  const partner_id = await idOf("res.partner", F.customer);
  const order = await create("purchase.order", { partner_id });
  await rpc("purchase.order", "button_confirm", [[order]]);
  if (F.acknowledgement) {
    const [query, field] = F.acknowledgement;
    const { location, changes } = await hands.ok("open_url", { path: `/my/purchase/${order}?${query}` });
    assert.match(location.url, new RegExp(`/my/purchase/${order}$`));
    assertHas(changes, "--read-only opened the page with no");
    assert.equal((await read("purchase.order", order, field))[field], false);
  }

  const [invoice] = await rows(F.invoices.model, [[F.invoices.type, "=", "out_invoice"], ["state", "in", [
    "posted",
    "open",
  ]]], "name");
  const files = () => count("ir.attachment", [["res_model", "=", F.invoices.model]]);
  const before = await files();
  assertHas((await hands.ok("open_url", { path: "/my/invoices" })).screen.rows, /\w+\/\d{4}\/\d+/);
  const printed = await hands.ok("open_url", { path: `/my/invoices/${invoice.id}?report_type=pdf&download=true` });
  assert.match(printed.location.url, /report_type=html/);
  await hands.ok("odoo_report", { action: "render", report_id: "account.account_invoices", res_ids: [invoice.id] });
  assert.equal(await files(), before);
  await noRefusal(hands);
}, { ignore: !F.portal });

test("a customer opens a quotation by its link, and the portal in French, and nothing tells of it", async () => {
  await installFrench();
  const user = await newUser({ [F.userGroups]: [[6, 0, [await ref("base.group_portal")]]] });
  const [partner_id] = (await read("res.users", user.id, "partner_id")).partner_id;
  await rpc("res.partner", "write", [[partner_id], { tz: false }]);
  const access_token = crypto.randomUUID();
  const order = await newQuotation({ partner_id, access_token, state: "sent" });
  await rpc("sale.order", "message_subscribe", [[order], [partner_id]]);
  const messages = () => count("mail.message", [["model", "=", "sale.order"], ["res_id", "=", order]]);
  const before = await messages();
  await using hands = await Hands.start({ args: ["--read-only"], ...asUser(user) });
  await hands.ok("open_url", { path: `/my/orders/${order}?access_token=${access_token}` });
  assertHas((await hands.ok("get_elements"))[F.portal.hasLinesAsText ? "text" : "rows"], F.simpleProduct.name);
  assert.equal(await messages(), before);
  const { location, screen } = await hands.ok("open_url", { path: "/fr/my/quotes" });
  assert.match(location.url, /\/fr(_FR)?\/my\/quotes$/);
  assert.match(JSON.stringify(screen), /Devis/);
  assert.match((await hands.ok("open_url", { path: "/fr/my/orders" })).location.url, /\/fr(_FR)?\/my\/orders$/);
  // By now the page has put the browser's time zone into a cookie.
  await hands.ok("connect");
  assert.equal((await read("res.partner", partner_id, "tz")).tz, false);
}, { ignore: !F.portal });

test("an export gives a record its external id, and leaves the record as it is", async (hands) => {
  const id = await create("res.partner", { name: unique("Exported") });
  const before = await read("res.partner", id, "write_date");
  const { result } = await hands.ok("orm_call", { model: "res.partner", method: "export_data", args: [[id], ["id"]] });
  assert.equal(await ref(result.datas[0][0]), id);
  assert.deepEqual(await read("res.partner", id, "write_date"), before);
});

test("the defaults of a project's sales order line make no order", async (hands) => {
  const partner = await create("res.partner", { name: unique("Buyer") });
  const context = { form_view_ref: "sale_project.sale_order_line_view_form_editable", default_partner_id: partner };
  const call = {
    model: "sale.order.line",
    method: "onchange",
    args: [[], {}, [], { order_id: {} }],
    kwargs: { context },
  };
  const orders = () => count("sale.order", [["partner_id", "=", partner]]);
  await hands.ok("open_menu", { path: F.contacts });
  await hands.ok("orm_call", call);
  // On 17 Odoo itself fails this one.
  await hands.call("orm_call", { ...call, method: "default_get", args: [["order_id"]] });
  assert.ok((await postFromPage(hands, "/web/dataset/call_kw", call)).result.result.value);
  assert.equal(await orders(), 0);
  await rpc(call.model, call.method, call.args, call.kwargs);
  assert.equal(await orders(), 1);
}, { ignore: !F.writingReads.includes("line defaults") });

test("the recipients of a reply are not made into contacts, and a fetch makes no channel", async (hands) => {
  const email_from = `${crypto.randomUUID()}@example.com`;
  const lead = await create("crm.lead", { name: unique("Lead"), email_from });
  await hands.ok("open_record", { model: "crm.lead", res_id: lead });
  const name = unique("Channel");
  await postFromPage(hands, "/mail/thread/recipients", { thread_model: "crm.lead", thread_id: lead });
  await postFromPage(hands, "/mail/data", {
    fetch_params: [["/discuss/create_channel", { name, group_id: false }, 1]],
  });
  const { errors } = await hands.ok("get_errors", { clear: true });
  for (const route of ["/mail/thread/recipients", "/mail/data"]) assertHas(errors, `--read-only, and ${route} `);
  assert.equal(await count("res.partner", [["email", "=", email_from]]), 0);
  assert.equal(await count("discuss.channel", [["name", "=", name]]), 0);
}, { ignore: !F.writingReads.includes("recipients") });

test("a smart button opens its view", async (hands) => {
  const id = await newQuotation();
  await rpc("sale.order", F.confirm, [[id]]);
  await hands.ok("open_record", { model: "sale.order", res_id: id });
  assert.equal((await hands.ok("click_button", { name: "action_view_delivery" })).location.model, "stock.picking");
});

test("the action after a refused button closes the refusal", async (hands) => {
  const next = [
    ["set_field", { name: "client_order_ref", value: "Typed" }],
    ["fill_form", { values: { client_order_ref: "Typed" } }],
    ["add_line", { field: "order_line", values: { product_id: F.simpleProduct.name } }],
    ["delete_line", { field: "order_line", line: 0 }],
    ["chatter", { action: "read" }],
    ["open_menu", { path: F.contacts }],
  ];
  await hands.ok("open_record", { model: "sale.order", res_id: await newQuotation() });
  for (const action of next) {
    assert.ok((await hands.fails("forbidden", "click_button", { name: F.confirm })).location.dialog);
    const { location } = await hands.ok(...action);
    assert.equal(location.dialog, undefined);
    await hands.tidy();
  }
});

test("--allow-read passes the method, the route and the server action that a refusal names", async (hands) => {
  const call = { model: "res.partner", args: [[await idOf("res.partner", F.customer)]] };
  assert.deepEqual(
    (await hands.ok("orm_call", { ...call, method: "address_get" })).result,
    await rpc(call.model, "address_get", call.args),
  );
  const refused = await hands.fails("forbidden", "orm_call", { ...call, model: "res.users", method: "address_get" });
  assert.match(refused.error.message, /--allow-read res\.users\.address_get\./);
  await hands.ok("open_url", { path: F.unlistedPage });

  const name = unique("Report");
  const code = 'action = {"type": "ir.actions.act_window", "res_model": "res.country", "views": [[False, "form"]]}';
  const action = await create("ir.actions.server", {
    name,
    model_id: await ref("base.model_res_partner"),
    state: "code",
    code,
  });
  const parent_id = await ref("base.menu_users");
  const menu = await create("ir.ui.menu", { name, parent_id, action: `ir.actions.server,${action}` });
  try {
    await hands.ok("connect");
    const { error } = await hands.fails("forbidden", "open_menu", { path: name });
    const [flag] = error.message.match(/--allow-read \w+/);
    await using allowing = await Hands.start({ args: ["--read-only", ...flag.split(" ")] });
    assert.equal((await allowing.ok("open_menu", { path: name })).location.model, "res.country");
  } finally {
    await rpc("ir.ui.menu", "unlink", [[menu]]);
  }
});
