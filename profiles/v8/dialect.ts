/** Odoo 8. */
import { allShown, wordsOf } from "../../src/page/dom.ts";
import type { Dialect } from "../legacy/dialect.ts";
import { withQuickCreate } from "../legacy/quick_create.ts";
import { searchBarIn } from "../legacy/search_view.ts";
import { menus } from "../legacy/side_menu.ts";
import { elementOf } from "../legacy/tree.ts";
import { buttonNameOf, type Widget } from "../legacy/widget.ts";
import { actionMenu, busy, client, currentScreen, hasStarted, openRecord, recordOf, WHOLE } from "./client.ts";
import { controlOf, many2one } from "./controls.ts";
import { searchItems, searchStep } from "./drawer.ts";
import { fieldsOf, globals, isFormWidget, takenTime, typed, viewOf, web } from "./fields.ts";
import { listingIn } from "./lists.ts";
import { calendarIn, graphIn } from "./reports.ts";

const CHATTER: Dialect["chatter"] = {
  root: ".oe_chatter",
  message: ".oe_msg:has(> .oe_msg_center .oe_msg_body)",
  author: ".oe_msg_footer > :is(a, span):first-of-type",
  date: ".oe_msg_footer > span[title]:has(+ .oe_subtle)",
  body: ".oe_msg_body",
  sendMessage: ".oe_compose_post",
  logNote: ".oe_compose_log",
  noteComposer: ".oe_msg_composer:not(:has(.oe_mail_list_recipients))",
  input: ".oe_msg_composer textarea",
  send: ".oe_msg_composer .oe_post",
  follow: ".oe_follower.oe_notfollow",
  unfollow: ".oe_follower.oe_following",
  file: ".oe_attachment",
  fileInput: ".oe_sidebar_add_attachment input[type=file]",
};

function isUnpicked(widget: Widget): boolean {
  const box = isFormWidget(widget, "FieldMany2One") && many2one(widget);
  return box ? box.open || (widget.floating && box.text !== widget.get_displayed()?.split("\n")[0]) : false;
}

export const v8: Dialect = withQuickCreate({
  profile: "odoo8",
  applies: () => Boolean(document.querySelector(".openerp_webclient_container")),
  root: () => hasStarted() ? WHOLE : undefined,
  busy,
  currentScreen,
  isForm: (widget) => widget instanceof web().FormView && !elementOf(widget).closest(".oe_list, .o_list_editable"),
  recordOf,
  fieldsOf,
  listingIn,
  reportIn: (widgets) => calendarIn(widgets) ?? graphIn(widgets),
  controlOf,
  typed: (_field, value) => typed(value),
  takenTime,
  commit: (widget) => Object(widget).commit_value?.(),
  translations: () => undefined,
  isUnpicked,
  viewOf,
  buttonNames(widgets) {
    const buttons = widgets.filter((widget) => isFormWidget(widget, "WidgetButton"));
    const names = new Map(buttons.map((button) => [elementOf(button), buttonNameOf(button.node)]));
    return (el) => names.get(el);
  },
  searchBarIn,
  searchItems: (layer) => searchItems(v8, layer),
  searchStep: (layer, item) => searchStep(v8, layer, item),
  chatter: CHATTER,
  hasGroup: (xmlid) => Promise.resolve(new (web().Model)("res.users").call<boolean>("has_group", [xmlid])),
  views: () =>
    allShown(document, ".oe_view_manager_switch a").map((el) => ({
      name: el.dataset.viewType ?? "",
      label: el.dataset.originalTitle ?? el.title,
      el,
    })),
  notices: () =>
    allShown(document, ".ui-notify-message")
      .map((el) => ({ el, level: el.matches(".ui-state-error") ? "danger" : "info", text: wordsOf(el, "a") })),
  menus,
  openMenu: (id) => client().menu.menu_click(id),
  openRecord,
  actionMenu,
  context: () => globals.openerp.session.user_context,
  selectors: {
    screen: ".oe_application",
    neutral: ".oe_view_manager_header .oe_breadcrumb_item:last-child",
    field: ".oe_form_field",
    edit: ".oe_form_button_edit",
    discard: ".oe_form_button_cancel",
    addLine: ".oe_form_field_one2many_list_row_add a, .oe_form_field_many2many_list_row_add a, .oe_kanban_button_new",
    row: "tr[data-id], .oe_kanban_record",
    tabLink: ".oe_notebook > li > a",
    openTab: "li.ui-tabs-active",
    button:
      "button, a.oe_form_button_cancel, a.oe_list_discard, .oe_kanban_quick_create_close, .oe_form_field_one2many_list_row_add a",
    notButton:
      `.oe_sidebar, .oe_searchview, .oe_searchview_drawer, .oe_chatter, .oe_list_record_delete, .oe_kanban_show_more,
      .oe_form_field_binary, .oe_form_field_image, .oe_m2o_cm_button`,
    smartButton: ".oe_stat_button",
    smartLabel: "strong",
    standardButtons: [
      [
        ".oe_form_button_create, .oe_list_add, .oe_kanban_button_new, .oe_selectcreatepopup-search-create",
        "new",
        "create",
      ],
      [".oe_form_button_edit", "edit"],
      [".oe_form_button_save, .oe_list_save, .oe_abstractformpopup-form-save, .oe_kanban_quick_create_add", "save"],
      [".oe_abstractformpopup-form-save-new", "save_new"],
      [".oe_form_button_cancel, .oe_list_discard, .oe_kanban_quick_create_close", "discard"],
      [".modal-header .close", "close"],
      [".oe_dialog_custom_buttons > :nth-last-child(1 of :not(.oe_link))", "ok", "confirm"],
      [".oe_dialog_custom_buttons > :not(.oe_link)", "dismiss", "cancel"],
    ],
    openMenu: ".oe_dropdown_menu.oe_opened",
    warning: ".oe_dialog_warning",
    crash: ".oe_error_detail",
    notification: ".ui-notify-message",
    closeNotification: ".ui-notify-close",
    texts: ".alert, .oe_view_nocontent p:first-of-type",
    bars: "#oe_main_menu_navbar, .oe_leftbar",
    known: `.oe_view_manager_header, .oe_searchview_drawer, .oe_list, .oe_kanban_view, .oe_view_nocontent, .oe_chatter,
      .oe_form :is(header, label, button, .oe_horizontal_separator), .oe_notebook, .modal-header, .modal-footer,
      .oe_loading, .graph_main_content, .oe_calendar_widget .fc-content, .tooltip, .ui-autocomplete, .ui-datepicker, .ui-helper-hidden-accessible`,
    floating: ".popover, .ui-autocomplete, .ui-datepicker",
    ownInputs: ".oe_form_field, .oe_list_record_selector, .oe_list_content, .oe_searchview, .oe_kanban_quick_create",
    pager: ".oe_list_pager",
    range: ".oe_list_pager_state",
    // A click on the range only offers other sizes of a page.
    counter: ":not(*)",
    nextPage: "a[data-pager-action=next]",
    previousPage: "a[data-pager-action=previous]",
    wayBack: "a.oe_breadcrumb_item",
    tourPointers: ".tooltip, .popover.tour, .tour-backdrop",
    inputOverlays: ".text-tags",
  },
});
