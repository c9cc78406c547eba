/** What Odoo 10 to 15 draw alike. */
import type { Named } from "../../src/core/matching.ts";
import { all, allShown, captionOf, squeeze, wordsOf } from "../../src/page/dom.ts";
import type { Menu, Notice } from "../profile.ts";
import type { Dialect } from "./dialect.ts";
import { translator } from "./modules.ts";
import { modals } from "./tree.ts";

const SCREEN = ".o_main_content, .o_action_manager, .oe_application";
const CHATTER = ".o_chatter, .o_Chatter";

export const screenEl = (layer: number): Element | undefined =>
  layer ? modals()[layer - 1] : document.querySelector(SCREEN) ?? undefined;

export const SELECTORS: Dialect["selectors"] = {
  screen: SCREEN,
  neutral: ".o_control_panel .breadcrumb > .active",
  field: ".o_field_widget, .o_form_field",
  edit: ".o_form_button_edit",
  discard: ".o_form_button_cancel",
  addLine:
    ".o_field_x2many_list_row_add a, .o_form_field_x2many_list_row_add a, .o-kanban-button-new, .o_list_button_add",
  row: ".o_data_row, .o_list_view > tbody > tr[data-id], .o_kanban_record:not(.o_kanban_ghost)",
  tabLink: ".o_notebook .nav-tabs > li > a, .settings_tab .tab",
  openTab: "li.active, .nav-link.active, .tab.selected",
  button: `button, a.btn, a[type=object], a[type=action], a[data-type=object], a[data-type=action],
    .o_field_x2many_list_row_add a, .o_form_field_x2many_list_row_add a`,
  notButton: `.o_cp_searchview, .o_search_options, .o_cp_pager, .o_pager, .o_cp_switch_buttons, .o_cp_sidebar,
    .o_cp_action_menus, .o_statusbar_status, .o_button_more, .o_list_record_remove, .o_list_record_delete,
    .o_kanban_header, .o_dropdown_kanban, .o_search_panel, .o_sample_data_disabled, .o_onboarding_container, ${CHATTER},
    :is(.o_field_widget, .o_form_field):not(.o_field_x2many, .o_form_field_one2many, .o_form_field_many2many) button:not([name])`,
  smartButton: ".oe_stat_button",
  smartLabel: ".o_stat_value",
  standardButtons: [
    [".o_form_button_create, .o_list_button_add, .o-kanban-button-new", "new", "create"],
    [".o_form_button_edit, .o_kanban_edit", "edit"],
    [".o_form_button_save, .o_list_button_save, .o_kanban_add, [special=save]:not([name])", "save"],
    [".o_form_button_cancel, .o_list_button_discard, .o_kanban_cancel, [special=cancel]", "discard"],
    [".oe_form_configuration [name=execute]", "save", "execute"],
    [".o_btn_remove", "remove"],
    [".o_list_export_xlsx", "export_all"],
    [".modal-header .close", "close"],
    [".modal-footer .btn-primary:not([name])", "ok", "confirm"],
    [".modal-footer :is(.btn-secondary, .btn-default):not([name]):last-of-type", "dismiss", "cancel", "discard"],
  ],
  openMenu:
    ":is(.dropdown-menu, .o-dropdown--menu):not(.ui-autocomplete, .o_searchview_autocomplete, .bootstrap-datetimepicker-widget)",
  warning: ".o_dialog_warning",
  crash: ".o_error_detail",
  notification: ".o_notification",
  closeNotification: ".o_close, .o_notification_close",
  texts: `:is(.o_content, .modal-body) .alert:not(:is(${CHATTER}, .o_kanban_record) *), .ribbon,
    :is(.o_view_nocontent, .oe_view_nocontent) p:first-of-type`,
  bars: "#oe_main_menu_navbar, .o_main_navbar, .o_sub_menu, .oe_leftbar",
  known: `.o_control_panel, .modal-header, .modal-footer button, .o_loading, .o_loading_indicator, .o_reward, .tooltip,
    .o_view_nocontent, .oe_view_nocontent, ${CHATTER}, .o_form_statusbar, .oe_button_box, .o_notebook .nav-tabs,
    .o_form_view :is(header, label, .o_form_label, button), .o_horizontal_separator, .o_setting_container,
    .o_pivot, .o_graph_canvas_container, .o_graph_svg_container, .o_activity_view, .o_calendar_container,
    .o_kanban_quick_create, .ui-autocomplete, .ui-helper-hidden-accessible, .bootstrap-datetimepicker-widget`,
  floating: `.popover, .o_popover, .ui-autocomplete, .bootstrap-datetimepicker-widget,
    :is(#oe_main_menu_navbar, .o_main_navbar) :is(.dropdown-menu, .o-dropdown--menu)`,
  ownInputs: `.o_field_widget, .o_form_field, .o_list_record_selector, .o_searchview:not(.o_form_view *),
    .o_optional_columns, .o_list_editable_form, .o_kanban_quick_create`,
  pager: ":has(> .o_pager_counter)",
  range: ".o_pager_counter",
  counter: ".o_pager_value",
  nextPage: ".o_pager_next",
  previousPage: ".o_pager_previous",
  wayBack: ".o_control_panel .breadcrumb > :nth-last-child(2)",
  optionalColumns: [".o_optional_columns_dropdown_toggle", ".o_optional_columns_dropdown .dropdown-item"],
  moreButtons: ".o_button_more",
  tourPointers: ".o_tooltip, .tooltip, .o-tooltip",
  inputOverlays: ".o_dropdown_button",
};

/** The chatter up to 13. */
export const THREAD: NonNullable<Dialect["chatter"]> = {
  root: ".o_chatter",
  message: ".o_mail_thread .o_thread_message",
  author: ".o_mail_info strong",
  date: ".o_mail_timestamp",
  body: ".o_thread_message_content, .o_thread_message_core:not(:has(.o_thread_message_content))",
  tracking: ".o_mail_thread_message_tracking > li",
  activity: ".o_mail_activity .o_thread_message",
  activityText: ".o_mail_info, .o_thread_message_note",
  markDone: ".o_activity_done, .o_mark_as_done",
  feedback: "#activity_feedback",
  confirmDone: ".o_activity_popover_done",
  sendMessage: ".o_chatter_button_new_message",
  logNote: ".o_chatter_button_log_note",
  schedule: ".o_chatter_button_schedule_activity",
  input: ".o_composer_input textarea, textarea.o_composer_input",
  send: ".o_composer_button_send",
  followers: ".o_followers_title_box > button",
  follow: ".o_followers_follow_button.o_followers_notfollow",
  unfollow: ".o_followers_follow_button.o_followers_following",
  showFiles: ".o_chatter_button_attachment",
  file: ".o_mail_chatter_attachments .o_attachment",
  fileInput: ".o_mail_chatter_attachments input[type=file]",
};

/** Up to 11 a file belongs to a message, or is added from the menu that the addon `document` puts above the form. */
export const OLD_THREAD: typeof THREAD = {
  ...THREAD,
  file: ".o_thread_message .o_attachment",
  fileInput: ".o_sidebar_add_attachment input[type=file]",
};

export function notices(): Notice[] {
  return all(document, ".o_notification").map((el) => {
    const text = wordsOf(el, "button, a");
    // Odoo 11 says this when it leaves the form of a record that it has just deleted.
    const isWarning = el.matches(".bg-warning") || text.endsWith(translator()(" view couldn't be loaded"));
    return { el, level: isWarning ? "warning" : el.matches(".o_error, .bg-danger") ? "danger" : "info", text };
  });
}

export function views(): (Named & { el: Element })[] {
  return allShown(screenEl(0), ".o_cp_switch_buttons button, .oe-cp-switch-buttons button").map((el) => ({
    name: el.dataset.viewType ?? el.className.match(/\bo_(?:cp_switch_)?(?!switch_view)(\w+)/)?.[1] ?? "",
    label: captionOf(el) || el.dataset.originalTitle || "",
    el,
  }));
}

const STANDARD_ENTRIES = ["Delete", "Duplicate", "Export", "Archive", "Unarchive"];
/** Odoo 14 and 15 keep Import among the favourites. */
const ACTION_MENUS = ":is(.o_cp_sidebar, .oe-cp-sidebar, .o_cp_action_menus, .o_favorite_menu)";

/** The Print and Action menus. Their standard entries are only known by their words. */
export function actionMenu(layer: number): Menu<Named> {
  const menus = allShown(screenEl(layer), ACTION_MENUS);
  const items = menus.flatMap((menu) => allShown(menu, ".dropdown-menu :is(a, .dropdown-item):not(:has(a))")).map(
    (el) => {
      const label = wordsOf(el);
      return { name: STANDARD_ENTRIES.find((entry) => translator()(entry) === label)?.toLowerCase() ?? "", label, el };
    },
  );
  const toggles = menus.flatMap((menu) => allShown(menu, "button:not(.dropdown-menu *)").reverse());
  return { items, dropdowns: toggles.map((el) => ({ label: `${wordsOf(el)} menu`, el })) };
}

/** The buttons of a form in a dialog have no names, and are known by their words. */
const DIALOG_BUTTONS = {
  "Save": "save",
  "Save & Close": "save",
  "Save & New": "save_new",
  "Create": "new",
  "Close": "dismiss",
};

export function nameOfWords(label: string): string | undefined {
  // Up to 11 this one is translated in two parts.
  if (label === squeeze(`${translator()("Save")} ${translator()(" & Close")}`)) return "save";
  return Object.entries(DIALOG_BUTTONS).find(([words]) => translator()(words) === label)?.[1];
}
