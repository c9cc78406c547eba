/** Which of Odoo's requests are known to only read. This runs in the driver. */
import { callIn, type OrmCall } from "./wire.ts";

const words = (text: string): string[] => text.trim().split(/\s+/);
const paths = (text: string): RegExp => new RegExp(`^(${words(text).join("|")})$`);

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
`));

/** The server goes by the model and method in the body of these, whatever follows in the URL. */
const CALLS = /^\/web\/dataset\/(call|call_kw|call_button)(\/.*)?$/;

/** The other routes that only read. Logging in is counted among them, though Odoo stores its time. */
const POSTS = paths(`
  /web/webclient/\\w+ /web/session/(authenticate|get_session_info|check|modules|get_lang_list|destroy|account)
  /web/login /web/database/(list|get_list) /web/action/(load|load_breadcrumbs) /web/dataset/(search_read|load)
  /web/menu/(load|load_needaction|get_user_roots) /web/proxy/load /web/treeview/action /web/domain/validate
  /web/model/get_definitions /web/export/(formats|get_fields|namelist|csv|xlsx?) /web/pivot/export_xlsx?
  /web/content(/.*)? /web/binary/saveas(_ajax)? /report/check_wkhtmltopdf /longpolling/(poll|im_status)
  /mail/(data|init_messaging|load_message_failures|read_followers|read_subscription_data)
  /mail/(inbox|starred|history|thread|channel)/messages /mail/thread/(data|recipients(/\\w+)?|get_followers)
  /discuss/channel/(messages|members|info|pinned_messages|attachments) /im_chat/(init|history)
  /mail/chatter_(init|fetch) /portal/chatter_init /my/counters /my/address/country_info/\\d+
  /base_setup/(data|demo_active) /calendar/check_credentials
  /(sale/product_configurator|sale_product_configurator)/(get_values|update_combination|get_optional_products)
  /sale_product_configurator/(configure|show_advanced_configurator) /sale/get_combination_info
  /product/catalog/(order_lines_info|get_sections)
`);

/** Odoo has links that write, such as those in its mails, so a GET passes only if its path is listed. */
const GETS = paths(`
  / /web/? /odoo(/.*)? /\\w+/static/.+\\.\\w+ /favicon.ico /logo(.png)? /robots.txt /websocket /bus/websocket_worker_bundle
  /web/(assets|bundle|image|content|webclient|js|css|static|binary/(image|saveas|company_logo))([/.].*)?
  /web/(login|login_successful|offline|manifest.webmanifest|service-worker.js|database/selector|session/logout)
  /(web|html)_editor/(shape|image_shape|font_to_img)/.* /website/translations(/.*)? /report/(html|barcode)(/.*)?
  /(mail|discuss)/channel/\\d+/(avatar_128|(partner|guest)/\\d+/avatar_128|image/.*) /spreadsheet/dashboard/data/\\d+
  /my(/(home|account|addresses|security|quotes|orders|invoices|rfq|purchase|projects|tasks)(/page)?(/\\d+)?)?
`);

/** The writes that the client sends unasked, such as marking a message as read. */
const BACKGROUND_ROUTES = paths(`
  /(mail|discuss)/channel/(mark_as_read|set_last_seen_message|notify_typing|ping) /mail/link_preview /calendar/notify
  /onboarding/\\w+ /\\w+/\\w+_onboarding(_panel)? /(google|microsoft)_calendar/sync_data /websocket/update_bus_presence
`);
const BACKGROUND_METHODS = words(
  "iap_enrich_auto consume channel_fetched set_res_users_settings check_module_update set_message_read",
);

export const isCallRoute = (path: string): boolean => CALLS.test(path);

export const isReading = ({ method }: OrmCall): boolean => METHODS.has(method);

/** A `background` request may write, but the client sends it unasked, and goes on working if it is dropped. */
export function accessOf(verb: string, url: string, body: string): "reads" | "background" | "unknown" {
  const { pathname, searchParams } = new URL(url);
  // With `jsonp`, Odoo 8 takes a call's model and method from the URL, also in a GET.
  if (searchParams.has("jsonp")) return "unknown";
  if (verb === "GET" || verb === "HEAD") return GETS.test(pathname) ? "reads" : "unknown";
  if (verb !== "POST") return "unknown";
  if (!CALLS.test(pathname)) {
    return POSTS.test(pathname) ? "reads" : BACKGROUND_ROUTES.test(pathname) ? "background" : "unknown";
  }
  const call = callIn(body);
  return call && isReading(call)
    ? "reads"
    : call && BACKGROUND_METHODS.includes(call.method)
    ? "background"
    : "unknown";
}

/** The reply that makes the client show `message` as one of Odoo's own refusals. */
export function refusalReply(message: string): object {
  const exception = { name: "odoo.exceptions.UserError", exception_type: "warning", context: {}, debug: "" };
  const data = { ...exception, message, arguments: [message] };
  return { jsonrpc: "2.0", id: null, error: { code: 200, message: "Odoo Server Error", isOurs: true, data } };
}
