/**
 * The server actions that menus and buttons open. They are Python, so `--read-only` knows them by their external ids.
 * This runs in the driver.
 */
import { words } from "./word_lists.ts";

export const ACTION_ROUTES = { run: "/web/action/run", breadcrumbs: "/web/action/load_breadcrumbs" };

/** What `/web/action/load` tells any user about an action. */
export interface LoadedAction {
  id: number;
  type: string;
  name: string;
  xml_id?: string | false;
}

export const isServerAction = ({ type }: LoadedAction): boolean => type === "ir.actions.server";

/** An action that Odoo does not find. As a breadcrumb it is left out, and the others are kept. */
export const NO_ACTION = "base.no_such_action";

/** These only work out which view to show. */
export const READING_ACTIONS = words(`
  account.action_new_bank_setting crm.action_your_pipeline crm.action_opportunity_forecast
  hr_holidays.act_hr_employee_holiday_request hr_holidays.action_hr_holidays_by_employee_and_type_report
  hr_skills.action_open_skills_log_department repair.action_repair_overview stock.action_open_routes
  stock.click_dashboard_graph stock.method_action_picking_tree_incoming stock.method_action_picking_tree_internal
  stock.method_action_picking_tree_outgoing website.ir_actions_server_website_analytics
  website.ir_actions_server_website_dashboard account.action_invoice_tree2
`);

/** The view that a server action leads to, for opening it without what the action does first. */
export interface StandIn {
  /** The external id of a window action. Without it, `values` are the whole action. */
  xmlid?: string;
  values?: object;
  /** What the server action does first, in words that complete "Odoo would first". */
  skipped: string;
}

function quants(view: string, others: string[], values: { context: object; domain?: unknown[] }): StandIn {
  const context = { ...values.context, inventory_mode: true, list_view_ref: view, tree_view_ref: view };
  const views = ["list", ...others].map((type) => [false, type]);
  return {
    values: { type: "ir.actions.act_window", res_model: "stock.quant", views, ...values, context },
    skipped: "merge duplicate quantities and remove empty ones",
  };
}

export const STAND_INS = new Map<string, StandIn>(Object.entries({
  "project.action_server_view_my_task": {
    xmlid: "project.action_view_my_task",
    skipped: "give a user who has no personal stages the usual ones",
  },
  "project_todo.project_task_preload_action_todo": {
    xmlid: "project_todo.project_task_action_todo",
    skipped: "make a welcome to-do for a new user",
  },
  "stock.action_replenishment": {
    xmlid: "stock.action_orderpoint_replenish",
    skipped: "add a line for each product that is short and has no reordering rule, and remove refilled ones",
  },
  "stock.action_view_inventory_tree": quants("stock.view_stock_quant_tree_inventory_editable", [], {
    context: { no_at_date: true },
    domain: [["location_id.usage", "in", ["internal", "transit"]]],
  }),
  "stock.action_view_quants": quants("stock.view_stock_quant_tree_editable", ["form", "pivot", "graph"], {
    context: { search_default_internal_loc: 1, always_show_loc: 1, inventory_report_mode: true },
  }),
}));
