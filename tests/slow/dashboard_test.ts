// The dashboard beside Odoo's own lists and filters, with records in every state.
import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { sharing } from "../support/hands.ts";
import { count, create, idOf, ref, rpc, temporary, unique } from "../support/odoo.ts";
import { openAction } from "../support/own_view.ts";
import { newQuotation } from "../support/tasks.ts";

const test = sharing(() => ({ env: { ODOO_MCP_ALLOW_JS: "1" } }));

const partner_id = await idOf("res.partner", F.customer);
const [[product_id]] = await rpc("product.product", "name_search", [F.simpleProduct.name]);
const sum = (items, key) => Math.round(items.reduce((total, item) => total + item[key], 0));
const fieldOf = async (model, name) => (await rpc(model, "fields_get", [[name]]))[name];

/** One record of `make` for each value of a selection field, if the model has it. */
async function inEvery(model, field, make) {
  for (const [value] of (await fieldOf(model, field))?.selection ?? []) {
    await rpc(model, "write", [[await make()], { [field]: value }]);
  }
}

async function newInvoice(method, values = {}) {
  const invoice_line_ids = [[0, 0, { name: "Work", price_unit: 70 }]];
  const dates = { invoice_date: "2026-01-05", invoice_payment_term_id: false, invoice_date_due: "2099-01-01" };
  const id = await create("account.move", {
    move_type: "out_invoice",
    partner_id,
    invoice_line_ids,
    ...dates,
    ...values,
  });
  if (method) await rpc("account.move", method, [[id]]);
  return id;
}

/**
 * For each app: what makes its records, and the action whose list has each figure's filter. `sum` is the field of the
 * amounts. The chart has all of the first action's records, or those of its own filter.
 */
const APPS = {
  Sales: {
    model: "sale.order",
    actions: ["sale.action_quotations_with_onboarding", "sale.action_quotations_with_onboarding", "sale.action_orders"],
    sum: "amount_total",
    async make() {
      await inEvery("sale.order", "state", newQuotation);
      await inEvery("sale.order", "invoice_status", () => newQuotation({ state: "sale" }));
    },
  },
  CRM: {
    model: "crm.lead",
    actions: ["crm.crm_lead_action_pipeline"],
    async make() {
      for (const type of ["lead", "opportunity"]) {
        for (const method of [undefined, "action_set_won", "action_set_lost", "action_archive"]) {
          const id = await create("crm.lead", { name: unique("Deal"), type });
          if (method) await rpc("crm.lead", method, [[id]]);
        }
      }
    },
  },
  Invoicing: {
    model: "account.move",
    actions: [F.invoicesAction],
    keepsDefaults: true,
    sum: "amount_residual",
    chart: ["Posted"],
    async make() {
      const late = { invoice_date_due: "2026-01-06" };
      for (const method of [undefined, "action_post", "button_cancel"]) {
        await newInvoice(method);
        for (const move_type of ["out_invoice", "out_refund", "in_invoice"]) {
          await newInvoice(method, { ...late, move_type });
        }
      }
      await inEvery("account.move", "payment_state", () => newInvoice("action_post", late));
    },
  },
  Purchase: {
    model: "purchase.order",
    actions: ["purchase.purchase_rfq"],
    sum: "amount_total",
    make: () =>
      inEvery(
        "purchase.order",
        "state",
        () => create("purchase.order", { partner_id, order_line: [[0, 0, { product_id, price_unit: 30 }]] }),
      ),
  },
  Inventory: {
    model: "stock.picking",
    actions: ["stock.action_picking_tree_all"],
    async make() {
      const values = { picking_type_id: await ref("stock.picking_type_in") };
      await inEvery("stock.picking", "state", () => create("stock.picking", values));
    },
  },
  Project: {
    model: "project.task",
    actions: ["project.action_view_all_task"],
    async make() {
      const project_id = await create("project.project", { name: unique("Project") });
      const task = (values) => create("project.task", { name: unique("Task"), project_id, ...values });
      await inEvery("project.task", "state", task);
      const folded = { name: "Done", fold: true, project_ids: [[4, project_id]] };
      await task({ stage_id: await create("project.task.type", folded) });
      await task({ parent_id: await task() });
      await task({ active: false });
      await task({ project_id: false });
      if (await fieldOf("project.task", "is_template")) await task({ parent_id: await task({ is_template: true }) });
    },
  },
  Contacts: {
    model: "res.partner",
    actions: ["contacts.action_contacts"],
    async make() {
      for (const is_company of [true, false]) {
        for (const active of [true, false]) {
          await create("res.partner", { name: unique("Someone"), is_company, active });
        }
      }
    },
  },
};

let opened;

/** The domain, context and count of the web client's own list, under these filters. */
async function listed(hands, action, filters, keepsDefaults) {
  if (keepsDefaults || action !== opened) await openAction(hands, opened = action, { viewType: "list" });
  await hands.ok("search", { clear: !keepsDefaults, filters });
  const read = () => {
    const within = ({ component, children }) => [component, ...Object.values(children).flatMap(within)];
    const { root } = within(odoo.__WOWL_DEBUG__.root.__owl__).find(({ model }) => model?.root?.domain).model;
    return JSON.stringify({ domain: root.domain, context: root.context, total: root.count });
  };
  return JSON.parse((await hands.ok("evaluate_js", { expression: `(${read})()` })).result);
}

for (const [app, { model, actions, make, sum: amount, chart = [], keepsDefaults }] of Object.entries(APPS)) {
  test(`each figure of ${app} is what Odoo's filter of that name lists`, async (hands) => {
    await make();
    const { boards: [board], note } = await hands.ok("odoo_dashboard", { name: app });
    assert.equal(note, undefined);
    for (const [index, { filter, count: ours, amounts }] of board.figures.entries()) {
      const { domain, context, total } = await listed(
        hands,
        actions[index] ?? actions[0],
        filter.split(" / "),
        keepsDefaults,
      );
      assert.equal(ours, total, filter);
      assert.ok(ours > 0 && ours < await count(model), filter);
      if (!amounts) continue;
      const records = await rpc(model, "search_read", [domain, [amount]], { context });
      assert.equal(sum(amounts, "amount"), sum(records, amount), filter);
    }
    assert.equal(sum(board.chart.bars, "count"), (await listed(hands, actions[0], chart, keepsDefaults)).total);
  });
}

test("a filter that a site has changed counts as changed, and one that cannot be read is named", async (hands) => {
  const changing = async (domain) =>
    await temporary("ir.ui.view", {
      name: unique("Filter"),
      model: "res.partner",
      inherit_id: await ref("base.view_res_partner_filter"),
      arch: `<filter name="type_company" position="attributes"><attribute name="domain">${domain}</attribute></filter>`,
    });
  {
    await using _ = await changing(`[('id', '=', ${partner_id})]`);
    assert.equal((await hands.ok("odoo_dashboard", { name: "Contacts" })).boards[0].figures[0].count, 1);
  }
  await using _ = await changing("[('create_date', '&gt;', context_today() - relativedelta(days=7))]");
  const { boards: [{ figures }], note } = await hands.ok("odoo_dashboard", { name: "Contacts" });
  assert.deepEqual(figures.map(({ label }) => label), ["People"]);
  assert.match(note, /Contacts: Companies/);
});
