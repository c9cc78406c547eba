/** Which part of the web client an element belongs to, for a recording of what a person does. */
import type { Pointed } from "./screens.ts";

const MENUS = `.o_navbar_apps_menu, .o_menu_apps, .o_menu_sections, .o_menu_brand, .o_menu_toggle, .o_sub_menu,
  .oe_secondary_menus_container`;
const MENU_ENTRY = "[data-menu-xmlid], [data-menu-id], [data-section], a[data-menu]";
const SEARCH = `.o_searchview, .o_cp_searchview, .o_search_options, .o_search_bar_menu, .o_searchview_autocomplete,
  .oe_searchview, .oe_searchview_drawer`;
const FLOATING = `.o_popover, .popover, .o-dropdown--menu, .dropdown-menu, .ui-autocomplete, .o_datetime_picker,
  .bootstrap-datetimepicker-widget, .daterangepicker, .o-we-toolbar, .oe-toolbar`;
const FIELD = ".o_field_widget[name], .o_data_cell[name]";
const ROW = ".o_data_row, .o_kanban_record";

export function pointedAt(el: Element): Pointed {
  const entry = el.closest<HTMLElement>(MENU_ENTRY)?.dataset;
  if (entry || el.closest(MENUS)) {
    return { part: "menus", menu: entry?.menuXmlid || Number(entry?.menuId ?? entry?.section ?? entry?.menu) };
  }
  if (el.closest(SEARCH)) return { part: "search" };
  const row = el.closest(ROW);
  const field = el.closest(FIELD);
  const nameOf = (widget?: Element | null): string | undefined => widget?.getAttribute("name") ?? undefined;
  return {
    part: el.closest(FLOATING) ? "floating" : undefined,
    field: !row || (row.contains(field) && !row.matches(".o_kanban_record")) ? nameOf(field) : undefined,
    list: nameOf(row?.closest(FIELD)),
  };
}
