/** What the dashboard counts in each app. */

export interface BoardPlan {
  app: string;
  model: string;
  /** The xmlid of the action that lists these records. */
  action: string;
  /** The records of this app, where the model has others too. */
  domain?: unknown[];
  /** `sum` is a field, in the currency of `currency_id`. */
  figures: { label: string; domain: unknown[]; sum?: string }[];
  chart: { title: string; by: string };
}

const is = (field: string, ...values: unknown[]): unknown[] => [field, "in", values];

export function boardPlans(today: string): BoardPlan[] {
  const unpaid = [is("state", "posted"), is("payment_state", "not_paid", "partial"), is("move_type", "out_invoice")];
  return [{
    app: "Sales",
    model: "sale.order",
    action: "sale.action_orders",
    figures: [
      { label: "Quotations", domain: [is("state", "draft", "sent")], sum: "amount_total" },
      { label: "Confirmed orders", domain: [is("state", "sale", "done")], sum: "amount_total" },
      { label: "To invoice", domain: [is("invoice_status", "to invoice")] },
    ],
    chart: { title: "Orders by status", by: "state" },
  }, {
    app: "CRM",
    model: "crm.lead",
    action: "crm.crm_lead_action_pipeline",
    domain: [is("type", "opportunity")],
    figures: [
      { label: "Open opportunities", domain: [["probability", "<", 100]] },
      { label: "Won", domain: [["probability", "=", 100]] },
    ],
    chart: { title: "Opportunities by stage", by: "stage_id" },
  }, {
    app: "Invoicing",
    model: "account.move",
    action: "account.action_move_out_invoice_type",
    domain: [is("move_type", "out_invoice")],
    figures: [
      { label: "Unpaid invoices", domain: unpaid, sum: "amount_residual" },
      { label: "Overdue", domain: [...unpaid, ["invoice_date_due", "<", today]], sum: "amount_residual" },
      { label: "Drafts", domain: [is("state", "draft")] },
    ],
    chart: { title: "Invoices by payment status", by: "payment_state" },
  }, {
    app: "Purchase",
    model: "purchase.order",
    action: "purchase.purchase_rfq",
    figures: [
      { label: "Requests for quotation", domain: [is("state", "draft", "sent", "bid")], sum: "amount_total" },
      { label: "Purchase orders", domain: [is("state", "purchase", "approved", "done")], sum: "amount_total" },
    ],
    chart: { title: "Purchases by status", by: "state" },
  }, {
    app: "Inventory",
    model: "stock.picking",
    action: "stock.action_picking_tree_all",
    figures: [
      { label: "Ready transfers", domain: [is("state", "assigned")] },
      { label: "Waiting transfers", domain: [is("state", "waiting", "confirmed")] },
    ],
    chart: { title: "Transfers by status", by: "state" },
  }, {
    app: "Project",
    model: "project.task",
    action: "project.open_view_project_all",
    domain: [["project_id", "!=", false]],
    figures: [{ label: "Open tasks", domain: [["stage_id.fold", "=", false]] }],
    chart: { title: "Tasks by stage", by: "stage_id" },
  }, {
    app: "Contacts",
    model: "res.partner",
    action: "base.action_partner_form",
    figures: [
      { label: "Companies", domain: [["is_company", "=", true]] },
      { label: "People", domain: [["is_company", "=", false]] },
    ],
    chart: { title: "Contacts by country", by: "country_id" },
  }];
}

/** An order of Odoo 8 does not store its currency, so amounts cannot be summed apart. */
const odoo8 = (today: string): Record<string, Partial<BoardPlan>> => ({
  Sales: {
    figures: [
      { label: "Quotations", domain: [is("state", "draft", "sent")] },
      { label: "Confirmed orders", domain: [["state", "not in", ["draft", "sent", "cancel"]]] },
      { label: "To invoice", domain: [is("state", "manual")] },
    ],
  },
  CRM: { action: "crm.crm_case_category_act_oppor11" },
  Invoicing: {
    model: "account.invoice",
    action: "account.action_invoice_tree1",
    domain: [is("type", "out_invoice")],
    figures: [
      { label: "Unpaid invoices", domain: [is("state", "open")], sum: "residual" },
      { label: "Overdue", domain: [is("state", "open"), ["date_due", "<", today]], sum: "residual" },
      { label: "Drafts", domain: [is("state", "draft")] },
    ],
    chart: { title: "Invoices by status", by: "state" },
  },
});

export const odoo8BoardPlans = (today: string): BoardPlan[] =>
  boardPlans(today).map((plan) => ({ ...plan, ...odoo8(today)[plan.app] }));
