/** Buttons, tabs, and the cog and Actions menus. */
import type { Named } from "../../src/core/matching.ts";
import { all, allShown, captionOf, isDisabled, squeeze, wordsOf } from "../../src/page/dom.ts";
import { labelled } from "../controls.ts";
import type { Button, Menu } from "../profile.ts";
import { conversationLinks } from "./chatter.ts";
import { OPEN_TAB, tabLinks } from "./form.ts";
import { CHATTER, layerEl, menuEntries, type Node, nodesIn, raw } from "./tree.ts";
import type { ActionMenus } from "./types/components.ts";

const CLICKABLE = "button, a.btn, a[type=object], a[type=action], .o_field_x2many_list_row_add a";

/** The parts of the screen that other tools operate, and those that a person would not call buttons. */
const NOT_BUTTONS = `
  .o_cp_searchview, .o_search_options, .o_pager, .o_cp_switch_buttons, .o_cp_action_menus, .o_breadcrumb,
  .o_statusbar_status, .o_button_more, .o_optional_columns_dropdown, .o_list_record_remove, .o_list_section_options,
  .o_dropdown_kanban, .o_kanban_header, .o_search_panel, ${CHATTER},
  .o_sample_data_disabled, .o_view_sample_data .o_renderer, .o_expand_button,
  .o_onboarding_container`;

/** Buttons that have no technical name get one here, the same in every language and version. */
const STANDARD: [selector: string, name: string, ...aliases: string[]][] = [
  [".o_form_button_create, .o_list_button_add, .o-kanban-button-new, .o_create_button", "new", "create"],
  [".o_form_button_save, .o_list_button_save, .o_kanban_add, [special=save]:not([name])", "save"],
  [".o-calendar-quick-create--create-btn", "save", "ok", "confirm"],
  [".o_form_button_save_new", "save_new"],
  [".o_form_button_cancel, .o_list_button_discard, .o_kanban_cancel, [special=cancel]", "discard", "cancel"],
  [".o_form_button_remove, .o_btn_remove", "remove"],
  [".o_kanban_edit", "edit"],
  [".o_list_export_xlsx", "export_all"],
  [".btn-close", "close"],
  [".modal-footer .btn-primary:not([name])", "ok", "confirm"],
  [".modal-footer .btn-secondary:not([name]):last-of-type", "dismiss", "cancel", "discard"],
];

export const ROW = ".o_data_row:not(tfoot > *), .o_kanban_record:not(.o_kanban_ghost, .o-kanban-button-new)";

const KINDS: [selector: string, kind: Button["kind"]][] = [
  [ROW, "line"],
  [".oe_stat_button", "smart"],
  [".modal-footer, .modal-header", "dialog"],
  [".o_form_statusbar", "header"],
  [".o_control_panel", "control"],
];

export function lineOf(el: Element): number | undefined {
  const row = el.closest(ROW);
  return row ? all(row.closest(".o_renderer, table"), ROW).indexOf(row as HTMLElement) : undefined;
}

/** Where a smart button has several figures, only its layout says which is which, so each gets its field's name. */
function statValuesOf(button: Element): { label: string; value: string } | undefined {
  const FIELD = ".o_field_widget[name]";
  const figures = allShown(button, FIELD).filter((field) => /\d/.test(wordsOf(field)));
  const label = allShown(button, ".o_stat_text").map((text) => wordsOf(text)).join(" ");
  if (figures.length < 2) return label ? { label, value: wordsOf(button, ".o_stat_text") } : undefined;
  const value = figures.map((field) => `${field.getAttribute("name")} ${wordsOf(field, ".o_stat_text")}`).join(", ");
  return { label: label || wordsOf(button, FIELD), value };
}

function describe(el: Element): Button & { el: Element } {
  const kind = KINDS.find(([selector]) => el.closest(selector))?.[1] ?? "inline";
  const inField = el.closest(".o_field_widget");
  const [, standard, ...aliases] = (!inField && STANDARD.find(([selector]) => el.matches(selector))) || [];
  const { label, value } = (kind === "smart" && statValuesOf(el)) || { label: captionOf(el), value: undefined };
  const name = standard ?? el.getAttribute("name") ?? "";
  const place = { kind, line: lineOf(el), el };
  // A new card is disabled as a whole while it is saved, and stays so if no answer comes.
  const disabled = isDisabled(el) || Boolean(el.closest(".o_kanban_quick_create.o_disabled"));
  return { name, label, aliases: [...aliases, captionOf(el)], value, disabled, ...place };
}

/** Whether a button only serves to set a field. The view's own buttons in the lines of an x2many field do not. */
function isWidgetPart(el: Element): boolean {
  const widget = el.closest(".o_field_widget");
  return Boolean(widget && !el.matches("[type=object], [type=action]") && !widget.querySelector(".o_renderer"));
}

/** The entries of a menu that a button has opened, such as a pivot's measures, and the buttons of a popover. */
function openEntries(): (Button & { el: Element })[] {
  return [...menuEntries(), ...allShown(document, ".o_popover :is(button, a.btn)")]
    .filter((el) => !el.closest(".o_dropdown_more, .o_datetime_picker") && !el.querySelector("button"))
    .map((el) => ({ name: "", label: captionOf(el), kind: "menu", el }));
}

function downloads(within: Element | undefined): (Button & { el: Element })[] {
  return allShown(within, ".o_field_binary .fa-download, .o_attachment .caption:not(.small) a").map((el) => {
    const label = el.matches("a") ? wordsOf(el) : el.closest(".o_field_widget")!.getAttribute("name");
    return { name: "", label: `Download ${label}`, aliases: ["download"], kind: "inline", line: lineOf(el), el };
  });
}

export function buttons(layer: number): Menu<Button> {
  const within = layerEl(layer);
  const folded = layer ? [] : allShown(document, ".o-overlay-container .o_dropdown_more button");
  const conversations = new Map(conversationLinks(layer).map((link) => [link.el, link]));
  const found = [...allShown(within, CLICKABLE), ...folded]
    .filter((el) => !el.closest(NOT_BUTTONS) && !isWidgetPart(el))
    .map((el) => conversations.get(el) ?? describe(el)).filter((button) => button.name || button.label);
  const entries = openEntries().filter((entry) => entry.label && !found.some(({ el }) => el === entry.el));
  const tabs = tabLinks(layer).map((el) => {
    const name = el.getAttribute("name") ?? el.dataset.key ?? "";
    return { name, ...labelled(el), kind: "tab" as const, active: el.matches(OPEN_TAB) };
  });
  const dropdowns = allShown(within, ".o_button_more").map(labelled);
  return { items: [...entries, ...found, ...downloads(within), ...tabs], dropdowns };
}

/** Odoo 16 keeps Import among the favourites. */
const ACTION_MENUS = ":is(.o_cp_action_menus, .o_favorite_menu) .dropdown-toggle:not(.dropdown-item)";

export function actionMenu(layer: number): Menu<Named> {
  const menus = nodesIn(layerEl(layer))
    .filter((node): node is Node<ActionMenus> => node.el.matches(".o_cp_action_menus"));
  const known = menus.flatMap(({ props }) => Object.values(raw(props.items) ?? {})).flat().map(raw);
  const nameOf = (label: string): string => {
    const key = known.find((item) => item && squeeze(String(item.description)) === label)?.key;
    return typeof key === "string" ? key : "";
  };
  const isSubmenu = (el: Element): boolean => el.matches(".dropdown-toggle");
  const entries = menuEntries();
  const toggles = allShown(layerEl(layer), ACTION_MENUS);
  return {
    items: entries.filter((el) => !isSubmenu(el)).map((el) => ({ name: nameOf(wordsOf(el)), label: wordsOf(el), el })),
    dropdowns: [
      ...entries.filter(isSubmenu).map((el) => ({ label: wordsOf(el), el, nested: true })),
      ...toggles.reverse().map((el) => ({ label: `${captionOf(el)} menu`, el })),
    ],
  };
}
