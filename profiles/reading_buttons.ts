/**
 * The methods of the smart buttons, cards and rows of Odoo's own apps that only return a view to open. Not all that
 * are named so qualify: `action_open_quants` merges quantities first. This runs in the driver.
 */
import type { OrmCall } from "./wire.ts";
import { words } from "./word_lists.ts";

const BY_PREFIX = {
  "action_": `
    all_company_branches batch_detailed_operations bill_matching brand_model created_invoice customer_preview
    dependent_tasks detailed_operations employee_from_department event_view go_to_website invoice_from_timesheet
    karma_report lost_leads lot_open_repairs lot_open_transfers model_vehicle next_transfer picking_move_tree
    preview_sale_order primary_channel_button print_survey product_forecast_report product_tmpl_forecast_report
    project_sharing_open_blocking project_sharing_recurring_tasks project_sharing_view_so purchase_comparison
    purchase_matching reconcile_stat recurring_tasks redirect_lead related_contact related_contacts
    sale_order_from_timesheet schedule_meeting stock_picking time_off_dashboard timesheet_from_employee used_in_bom
  `,
  "action_get_": `
    account_moves expense_view lead_action lead_tree_view opportunity_action opportunity_tree_view stock_move_lines
    stock_picking
  `,
  "action_open_": `
    account_move account_moves accrual_plan_employees applications attachments automation badge business_doc contract
    contract_history contract_list contracts courses document documents employee employee_cars employees expense
    expense_report expense_view last_month_attendances last_month_overtime linked_config linked_orders loyalty_cards
    matched_serial order other_applications packaging_barcodes parent_action parent_task product_lot
    product_template_attribute_lines project ratings reference related_products related_taxes sale_order sale_orders
    scheduled_action similar_candidates time_off_calendar timesheet_view_portal version versions work_entries
  `,
  "action_redirect_to_": `
    attempts certified_members completed_members done_members forum invoiced leads_and_opportunities leads_opportunities
    livechat_sessions mailing_sms members page_views quotations
  `,
  "action_see_": `
    accrual_plans attachments days_allocated group_leaves move_scrap package_histories packages returns
  `,
  "action_show_": `
    accesses all_users audit_trail_during_exception groups operations payments_list potential_duplicates repair rules
    subcontract_details
  `,
  "action_survey_": `
    see_leads user_input user_input_certified user_input_completed view_slide_channels
  `,
  "action_view_": `
    active_provider all_rating all_routes analytic_account analytic_accounts analytical_accounts attendee_list batch
    bills bom booth_list bounced cards cards_clicked cards_shared certifications chatbot_scripts children_plans clicked
    contact contacts contacts_blacklisted contacts_bouncing contacts_email contacts_opt_out contacts_sms courses
    debit_notes delivered delivery delivery_methods delivery_provider_modules dropship embeds equipments_records
    gift_cards in_store_delivery_methods invoice invoices landed_costs leads link_trackers linked_orders
    livechat_channels livechat_sessions loyalty_cards mailing_contacts mailings milestone mo_delivery mos move_wip
    mrp_bom mrp_production mrp_production_backorders mrp_production_childs mrp_production_sources
    mrp_production_unbuilds mrp_productions opened opportunity order orderpoints partner_invoices partner_with_same_bank
    payment_methods payment_transactions picking po pos_order project_ids projects purchase_orders question_answers quiz
    rating ratings reception_report refund_orders refunded_order refunded_orders refunds related_putaway_rules
    repair_orders repairs replied ro sale_order sale_quotation sales sales_orders serial_numbers sheet slides so sos
    source_pos_orders source_purchase_orders source_sale_orders sponsor statistics stock_lots stock_moves stock_serial
    stock_valuation_layers storage_category_capacity subcontracting_resupply subcontracting_source_purchase
    subtask_timesheet task tasks tasks_analysis timesheet traces_canceled traces_failed traces_process traces_scheduled
    traces_sent users vendor_bill webhook_logs wip_production
  `,
  "get_action_picking_": `
    tree_backorder tree_batch tree_late tree_ready tree_waiting tree_wave type_moves_analysis type_operations
    type_ready_moves
  `,
  "open_": `
    action action_with_context adjusting_entries adjusting_entry_origin_moves assignation_logs created_caba_entries
    hr_employee_skill_modal
    mailing_contact payments pricelist_rules reconcile_view records website_url
  `,
  "": `
    associated_view button_open_bills button_open_invoices button_open_journal_entry button_open_statement_lines
    get_granted_employees get_mrp_stock_picking_action_picking_type get_repair_stock_picking_action_picking_type
    get_stock_picking_action_picking_type go_to_website preview_invoice project_update_all_action return_action_to_open
    schedule_meeting show_cash_register show_journal_items
  `,
};

export const OPENING_METHODS = new Set(
  Object.entries(BY_PREFIX).flatMap(([prefix, names]) => words(names).map((name) => prefix + name)),
);

/** A transfer's method of that name posts its tracking links. */
const NAMESAKES = ["stock.picking.open_website_url"];

export const opensView = ({ model, method }: OrmCall): boolean =>
  OPENING_METHODS.has(method) && !NAMESAKES.includes(`${model}.${method}`);
