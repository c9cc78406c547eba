/** Which of Odoo's requests are known to only read. This runs in the driver. */
import { unlessThrows } from "../src/core/failure.ts";
import { opensView } from "./reading_buttons.ts";
import { PAGES } from "./reading_pages.ts";
import { callIn, type OrmCall } from "./wire.ts";
import { paths, words } from "./word_lists.ts";

const METHODS = new Set(words(`
  read search search_read search_count search_fetch exists name_get name_search default_get onchange export_data
  read_group read_progress_bar formatted_read_group formatted_read_grouping_sets get_metadata get_external_id
  web_read web_search_read web_read_group web_name_search search_panel_select_range search_panel_select_multi_range
  fields_get get_views get_view load_views fields_view_get get_formview_action get_formview_id get_filters
  check_access_rights has_access has_group has_groups context_get get_param get_object_reference check_object_reference
  get_field_translations get_property_definition get_available_models display_name_for get_import_templates
  lazy_session_info render_public_asset get_consumed_tours get_empty_list_help get_currencies_for_spreadsheet
  systray_get_activities get_activity_data activity_format message_format get_mention_suggestions
  message_read read_followers_data read_subscription_data message_get_suggested_recipients get_needaction_count
  get_attendee_detail get_default_duration get_unusual_days check_synchronization_status check_calendar_credentials
  has_share get_suggested_thread get_defaults message_get_subscription_data xmlid_to_res_id precision_get
  retrieve_dashboard get_single_product_variant get_current_warehouses get_horizon_days get_report_values get_warehouses
  action_fetch_favorites action_get channel_fetch_preview channel_info check_access_rule check_features_enabled check_iban
  get_all_currencies get_allocation_requests_amount get_avatar_card_data get_currency_rate get_current_website
  get_days_all_request get_department_hierarchy get_duration get_embedded_actions_settings get_expense_attachments
  get_expense_dashboard get_extra_print_items get_installed get_internal_resume_lines get_last_update_or_default
  get_mandatory_days get_mandatory_days_data get_milestones get_model_options get_overtime_data_by_employee
  get_password_policy get_presence_server_action_data get_program_templates get_properties_base_definition
  get_readonly_dashboard get_relevant_plans get_selected_calendars_partner_ids get_special_days_data
  get_state_selections get_stress_days get_stress_days_data get_survey_templates_data get_template_tasks
  get_time_off_dashboard_data get_todo_views_id get_valid_action_reports get_visibility_days get_website_page_ids
  get_working_duration get_working_hours_for_all_attendees get_worklocation has_accrual_allocation has_demo_data
  has_searchable_parent_relation hierarchy_read im_search is_sample_action_available load_more_members
  mail_allowed_qweb_expressions mail_get_partner_fields message_get_followers get_allocation_data_request
  get_panel_data get_sale_items_data get_pos_kanban_view_state
  load_menus load_menus_root user_has_groups message_fetch message_fetch_failed channel_fetch_listeners channel_fetch_slot
  read_template activity_user_count retrieve_sales_dashboard get_credits get_needaction_data get_account_url
`));

/** The server goes by the model and method in the body of these, whatever follows in the URL. */
const CALLS = /^\/web\/dataset\/(call|call_kw|call_button)(\/.*)?$/;

/**
 * The other routes that only read. Logging in is counted among them, though Odoo stores its time, and so is fetching a
 * thread's messages, for which see `reading_messages.ts`.
 */
const POSTS = paths(`
  /web/webclient/\\w+ /web/session/(authenticate|get_session_info|check|modules|get_lang_list|destroy|account)
  /web/login /web/database/(list|get_list) /web/action/load /web/dataset/(search_read|load)
  /web/menu/(load|load_needaction|get_user_roots) /web/proxy/load /web/treeview/action /web/domain/validate
  /web/model/get_definitions /web/export/(formats|get_fields|namelist|csv|xlsx?) /web/pivot/export_xlsx?
  /web/content(/.*)? /web/binary/saveas(_ajax)? /report/check_wkhtmltopdf /longpolling/(poll|im_status)
  /mail/(data|action|init_messaging|load_message_failures|read_followers|read_subscription_data)
  /mail/(inbox|starred|history|thread|channel)/messages /mail/thread/(data|recipients/(fields|get_suggested_recipients)|get_followers)
  /discuss/channel/(messages|members|info|pinned_messages|attachments) /im_chat/(init|history)
  /mail/chatter_(init|fetch) /portal/chatter_init /my/counters /my/address/country_info/\\d+
  /base_setup/(data|demo_active) /calendar/check_credentials
  /(sale/product_configurator|sale_product_configurator)/(get_values|update_combination|get_optional_products)
  /sale_product_configurator/(configure|show_advanced_configurator)
  /product/catalog/(order_lines_info|get_sections) /hr/get_(org_chart|subordinates) /bus/has_missed_notifications
  /discuss/(search|channel/sub_channel/fetch) /hr_attendance/attendance_user_data /mailing/get_preview_assets
  /website/(check_can_modify_any|check_new_content_access_rights|fetch_dashboard_data|get_current_currency)
  /web/sign/get_fonts(/.*)? /website/(get_languages|get_switchable_related_views|snippet/(autocomplete|filters))
  /website_mail/is_follower /website_mass_mailing/is_subscriber /shop/wishlist/get_product_ids
  /(web|html)_editor/get_ice_servers /(website_)?sale/get_combination_info(_website)? /shop/cart/quantity
  /mail/(chat_init|client_action|get_suggested_recipients) /web_editor/public_render_template /website/translations
  /web_settings_dashboard/data /web/pivot/check_xlwt
`);

/** The writes that the client sends unasked, such as marking a message as read. */
const BACKGROUND_ROUTES = paths(`
  /(mail|discuss)/channel/(mark_as_read|set_last_seen_message|notify_typing|ping) /mail/link_preview /calendar/notify
  /onboarding/\\w+ /\\w+/\\w+_onboarding(_panel)? /(google|microsoft)_calendar/sync_data /websocket/update_bus_presence
  /(web|html)_editor/bus_broadcast /shop/products/recently_viewed_update /discuss/channel/fold
  /mail/attachment/update_thumbnail
`);
const BACKGROUND_METHODS = words(`
  iap_enrich_auto consume channel_fetched set_res_users_settings check_module_update set_message_read
  register_as_main_attachment channel_seen channel_fold channel_minimize notify_typing
`);

/** What `/mail/data` and `/mail/action` can be asked for that makes a channel. */
const MAIL_WRITES = /^\/discuss\/(get_or_)?create_\w+$/;

/** The browser's time zone. A login stores it for a user who has none. */
export const STORED_COOKIE = "tz";

export const isCallRoute = (path: string): boolean => CALLS.test(path);

export const isReading = ({ method }: OrmCall): boolean => METHODS.has(method);

export const paramsIn = (body: string): Record<string, unknown> => Object(unlessThrows(() => JSON.parse(body).params));

/** A path without the language that a website puts before it: `/fr`, `/fr_BE`, `/es_419`, `/sr@latin`. */
export const withoutLanguage = (path: string): string =>
  path.replace(/^\/(?!my\b)[a-z]{2}(_[A-Z]{2}|_\d{3}|@\w+)?(\/|$)/, "/");

/** `/hr` is an app as well as a language, so a path is tried both ways. */
const isListed = (list: RegExp, path: string): boolean => list.test(path) || list.test(withoutLanguage(path));

/** Opening a thread marks its messages as read. The inbox's "Mark all read" is the same call with no domain. */
function isBackground({ model, method, args, kwargs }: OrmCall): boolean {
  if (model !== "mail.message" || method !== "mark_all_as_read") return BACKGROUND_METHODS.includes(method);
  return [Object(args)[0] ?? kwargs?.domain ?? []].flat().length > 0;
}

function makesChannel(body: string): boolean {
  return [paramsIn(body).fetch_params].flat(2).some((name) => typeof name === "string" && MAIL_WRITES.test(name));
}

/** Whether a path is the route that `name` stands for, where `*` is any one segment. */
function isRoute(name: string, path: string): boolean {
  const [wanted, given] = [name, path].map((text) => text.replace(/\/$/, "").split("/"));
  return wanted.length === given.length && wanted.every((part, at) => part === "*" || part === given[at]);
}

/** A `background` request may write, but the client sends it unasked, and goes on working if it is dropped. */
export type Access = "reads" | "background" | "unknown";

/** With `jsonp`, Odoo 8 takes a call's model and method from the URL, also in a GET. */
const isPlain = (verb: string, { searchParams }: URL): boolean =>
  ["GET", "HEAD", "POST"].includes(verb) && !searchParams.has("jsonp");

export function accessOf(verb: string, url: string, body: string): Access {
  const address = new URL(url);
  const path = address.pathname;
  if (!isPlain(verb, address)) return "unknown";
  if (verb !== "POST") return isListed(PAGES, path) ? "reads" : "unknown";
  if (isListed(POSTS, path)) return makesChannel(body) ? "unknown" : "reads";
  if (!isListed(CALLS, path)) return isListed(BACKGROUND_ROUTES, path) ? "background" : "unknown";
  const call = callIn(body);
  return call && isReading(call) ? "reads" : call && isBackground(call) ? "background" : "unknown";
}

/** `--read-only` also passes the buttons that open a view, and the names in `allowed`, which `--allow-read` gave. */
export function readOnlyAccessOf(verb: string, url: string, body: string, allowed: string[] = []): Access {
  const address = new URL(url);
  const path = withoutLanguage(address.pathname);
  const call = verb === "POST" ? callIn(body) : undefined;
  const passes = CALLS.test(path)
    ? call && (opensView(call) || allowed.includes(`${call.model}.${call.method}`))
    : allowed.some((name) => isRoute(name, path) || isRoute(name, address.pathname));
  return passes && isPlain(verb, address) ? "reads" : accessOf(verb, url, body);
}

/** What a request is called in a refusal, and the name that `--allow-read` would take for it. */
export function namesOf(url: string, body: string): { name: string; allowAs: string } {
  const { pathname } = new URL(url);
  const call = isCallRoute(withoutLanguage(pathname)) ? callIn(body) : undefined;
  const name = call ? `${call.model}.${call.method}` : pathname;
  return { name, allowAs: call ? name : pathname.replace(/\/([^/]+-)?\d+(?=\/|$)/g, "/*") };
}

/**
 * The page that tells the client of a refused upload, if `url` is the address of one. Up to 15 a file may be sent from a
 * hidden frame, and the screen is blocked until that frame calls back under its own name.
 */
export function refusedUploadPage(url: string): string | undefined {
  if (new URL(url).pathname !== "/web/binary/upload_attachment") return undefined;
  return '<script>top.jQuery(top).trigger(name, { error: "The file was not sent." })</script>';
}

/** The reply that makes the client show `message` as one of Odoo's own refusals. */
export function refusalReply(message: string): object {
  const exception = { name: "odoo.exceptions.UserError", exception_type: "warning", context: {}, debug: "" };
  const data = { ...exception, message, arguments: [message] };
  return { jsonrpc: "2.0", id: null, error: { code: 200, message: "Odoo Server Error", isOurs: true, data } };
}
