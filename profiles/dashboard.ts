/** What the dashboard counts in each app: the records that Odoo's own actions and filters give. */

/** All that is given narrows the records. */
export interface Selection {
  /** The xmlid of an action. Its domain applies, and its search view has the filters. */
  action?: string;
  /** A filter's name, in each version that has another. Names joined by "|" are filters of which any may match. */
  filter?: string[];
  /** The filters that the action's menu switches on, in the versions that have them. */
  within?: string[];
  /** A boolean field that the action's views ask for by themselves, in the versions that have it. */
  flag?: string;
  /** For what a version has no filter for. */
  domain?: unknown[];
}

export interface BoardPlan {
  app: string;
  model: string;
  /** The xmlid of the action that the board links to. */
  action: string;
  /** `sum` is a field, in the currency of `currency_id`. It is left out where Odoo cannot group by that. */
  figures: (Selection & { label: string; sum?: string })[];
  chart: Selection & { title: string; by: string };
}

const quotations = { action: "sale.action_quotations_with_onboarding" };
const orders = { action: "sale.action_orders" };
const pipeline = { action: "crm.crm_lead_action_pipeline" };
/** From 18 on this action has the credit notes too. */
const invoices = { action: "account.action_move_out_invoice_type", within: ["out_invoice", "out_receipt"] };
const purchases = { action: "purchase.purchase_rfq" };
const transfers = { action: "stock.action_picking_tree_all" };
const tasks = { action: "project.action_view_all_task", flag: "display_in_project" };
const contacts = { action: "base.action_partner_form" };

export const boardPlans = (): BoardPlan[] => [{
  app: "Sales",
  model: "sale.order",
  ...orders,
  figures: [
    { label: "Quotations", ...quotations, filter: ["draft"], sum: "amount_total" },
    { label: "Confirmed orders", ...quotations, filter: ["sales"], sum: "amount_total" },
    { label: "To invoice", ...orders, filter: ["to_invoice"] },
  ],
  chart: { title: "Orders by status", by: "state" },
}, {
  app: "CRM",
  model: "crm.lead",
  ...pipeline,
  figures: [
    { label: "Open opportunities", ...pipeline, filter: ["open_opportunities"] },
    { label: "Won", ...pipeline, filter: ["filter_won_status_won", "filter_won", "won"] },
  ],
  chart: { title: "Opportunities by stage", ...pipeline, by: "stage_id" },
}, {
  app: "Invoicing",
  model: "account.move",
  action: invoices.action,
  figures: [
    { label: "Unpaid invoices", ...invoices, filter: ["open", "unpaid"], sum: "amount_residual" },
    { label: "Overdue", ...invoices, filter: ["late"], sum: "amount_residual" },
    { label: "Drafts", ...invoices, filter: ["draft"] },
  ],
  chart: { title: "Posted invoices by payment status", ...invoices, filter: ["posted"], by: "payment_state" },
}, {
  app: "Purchase",
  model: "purchase.order",
  ...purchases,
  figures: [
    {
      label: "Requests for quotation",
      ...purchases,
      filter: ["draft", "draft_rfqs|waiting_rfqs"],
      sum: "amount_total",
    },
    { label: "Purchase orders", ...purchases, filter: ["approved"], sum: "amount_total" },
  ],
  chart: { title: "Purchases by status", by: "state" },
}, {
  app: "Inventory",
  model: "stock.picking",
  ...transfers,
  figures: [
    { label: "Ready transfers", ...transfers, filter: ["available"] },
    { label: "Waiting transfers", ...transfers, filter: ["waiting"] },
  ],
  chart: { title: "Transfers by status", ...transfers, by: "state" },
}, {
  app: "Project",
  model: "project.task",
  action: "project.open_view_project_all",
  figures: [{ label: "Open tasks", ...tasks, filter: ["open_tasks"] }],
  chart: { title: "Tasks by stage", ...tasks, by: "stage_id" },
}, {
  app: "Contacts",
  model: "res.partner",
  ...contacts,
  figures: [
    { label: "Companies", ...contacts, filter: ["type_company"] },
    { label: "People", ...contacts, filter: ["type_person"] },
  ],
  chart: { title: "Contacts by country", ...contacts, by: "country_id" },
}];

/** The Invoices menu has a new action, which switches on the filters of `within`. */
export const odoo18BoardPlans = (): BoardPlan[] =>
  boardPlans().map((plan) =>
    plan.action === invoices.action ? { ...plan, action: "account.action_move_out_invoice" } : plan
  );

type Plans = (today: string) => BoardPlan[];
type Changes = (today: string) => Record<string, Partial<BoardPlan>>;

const changed = (newer: Plans, changes: Changes): Plans => (today) =>
  newer(today).map((plan) => ({ ...plan, ...changes(today)[plan.app] }));

const UNFOLDED = ["stage_id.fold", "=", false];

const taskPlan = (tasks: Selection): Partial<BoardPlan> => ({
  figures: [{ label: "Open tasks", ...tasks, domain: [UNFOLDED] }],
  chart: { title: "Tasks by stage", ...tasks, by: "stage_id" },
});

const pipelinePlan = (action: string): Partial<BoardPlan> => ({
  action,
  figures: [
    { label: "Open opportunities", action, domain: [["probability", "<", 100], UNFOLDED] },
    { label: "Won", action, filter: ["won"] },
  ],
  chart: { title: "Opportunities by stage", action, by: "stage_id" },
});

export const odoo15BoardPlans = changed(boardPlans, () => ({ Project: taskPlan(tasks) }));

export const odoo13BoardPlans = changed(odoo15BoardPlans, () => ({
  Invoicing: {
    chart: { title: "Posted invoices by payment status", ...invoices, filter: ["posted"], by: "invoice_payment_state" },
  },
  Project: taskPlan({ action: "project.action_view_task" }),
}));

/** Invoices are a model of their own. */
export const odoo12BoardPlans = changed(odoo13BoardPlans, (today) => {
  const invoices = { action: "account.action_invoice_tree1", within: ["invoices"] };
  return {
    CRM: pipelinePlan("crm.crm_lead_opportunities_tree_view"),
    Invoicing: {
      model: "account.invoice",
      action: invoices.action,
      figures: [
        { label: "Unpaid invoices", ...invoices, filter: ["unpaid"], sum: "residual" },
        { label: "Overdue", ...invoices, domain: [["state", "=", "open"], ["date_due", "<", today]], sum: "residual" },
        { label: "Drafts", ...invoices, filter: ["draft"] },
      ],
      chart: { title: "Invoices by status", ...invoices, by: "state" },
    },
  };
});

const salesPlan = (toInvoice: unknown[]): Partial<BoardPlan> => ({
  figures: [
    { label: "Quotations", action: "sale.action_quotations", filter: ["draft|sent"] },
    { label: "Confirmed orders", ...orders },
    { label: "To invoice", domain: [toInvoice] },
  ],
});

export const odoo11BoardPlans = changed(odoo12BoardPlans, () => ({
  Sales: salesPlan(["invoice_status", "=", "to invoice"]),
  Purchase: {
    figures: [
      { label: "Requests for quotation", ...purchases, filter: ["draft"], sum: "amount_total" },
      { label: "Purchase orders", action: "purchase.purchase_form_action", filter: ["approved"], sum: "amount_total" },
    ],
  },
}));

export const odoo8BoardPlans = changed(odoo11BoardPlans, () => ({
  Sales: salesPlan(["state", "=", "manual"]),
  CRM: pipelinePlan("crm.crm_case_category_act_oppor11"),
}));
