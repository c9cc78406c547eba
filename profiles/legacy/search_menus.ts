/** The menus of filters, groupings and favourites, from Odoo 9 to 15. */
import { all, shown, squeeze } from "../../src/page/dom.ts";
import type { SearchItem, Step } from "../screens.ts";
import { panelItems } from "../search_panel.ts";
import { screenEl } from "./markup.ts";

const MENUS: Record<SearchItem["kind"], string> = {
  filter: ".o_filters_menu, .o_filter_menu, .filters-menu",
  group_by: ".o_group_by_menu, .group-by-menu",
  favorite: ".o_favorites_menu, .o_favorite_menu",
};
const OPTION = ".o_item_option";
const ENTRY = `:is(a, span.dropdown-item, button.dropdown-item):not(${OPTION}, ${OPTION} *)`;

/** An entry of a menu, as the version's search model has it. */
export interface MenuItem {
  kind: SearchItem["kind"];
  name?: string;
  title: string;
  field?: string;
  /** Left out where the entry is drawn while its menu is closed, and shows it. */
  active?: boolean;
  options?: { id: string; title: string; active?: boolean }[];
  usualOption?: string;
}

export interface SearchMenus {
  items: MenuItem[];
  /** The fields of a custom grouping, and those that are grouped by. */
  groupable: { name: string; string: string }[];
  groupedBy: string[];
}

type Located = SearchItem & { title?: string; option?: string; field?: string; el?: Element };

const menuOf = (layer: number, kind: SearchItem["kind"]): Element | undefined =>
  screenEl(layer)?.querySelector(MENUS[kind])?.closest(".o_dropdown, .dropdown, .btn-group") ?? undefined;

const entryIn = (menu: Element | undefined, css: string, title?: string): Element | undefined =>
  all(menu, css).find((el) => squeeze(el.textContent) === title);

const isTicked = (entry: Element | undefined): boolean => Boolean(entry?.matches(".selected, .selected > *"));

function located(layer: number, menus: SearchMenus | undefined): Located[] {
  const { items = [], groupable = [], groupedBy = [] } = menus ?? {};
  const own = items.filter(({ kind }) => menuOf(layer, kind)).flatMap((item): Located[] => {
    const { kind, name = item.field ?? "", title, field, options = [] } = item;
    const active = item.active ?? isTicked(entryIn(menuOf(layer, kind), ENTRY, title));
    const bare = { kind, name, label: title, title, aliases: [field ?? ""], key: `${kind} ${title}`, active };
    const usual = options.find(({ id }) => id === item.usualOption) ?? options[0];
    return [
      { ...bare, option: usual?.title },
      ...options.map((option) => ({
        ...bare,
        name: `${field}:${option.id}`,
        label: `${title}: ${option.title}`,
        key: `${bare.key} ${option.id}`,
        active: Boolean(option.active),
        option: option.title,
        minor: true,
      })),
    ];
  });
  const custom = groupable.filter(({ name }) => !items.some(({ kind, field }) => kind === "group_by" && field === name))
    .map(({ name, string }): Located => (
      { kind: "group_by", name, label: string, key: name, active: groupedBy.includes(name), minor: true, field: name }
    ));
  return [...own, ...menuOf(layer, "group_by") ? custom : [], ...panelItems(screenEl(layer))];
}

function customGroupStep(menu: Element, field: string): Step | undefined {
  const select = shown<HTMLSelectElement>(menu, "select");
  const opener = shown(
    menu,
    ".add-custom-group, .o_add_custom_group, .o_add_custom_group_by, .o_add_custom_group_menu .dropdown-toggle",
  );
  if (!select) return opener && { el: opener };
  const option = [...select.options].findIndex(({ value, dataset }) => (dataset.name ?? value) === field);
  const apply = option === select.selectedIndex &&
    shown(menu, ".o_apply_group, .o_select_group, .oe-select-group, .btn-primary");
  return apply ? { el: apply } : { el: select, option };
}

export function searchMenus(read: (layer: number) => SearchMenus | undefined) {
  return {
    searchItems: (layer: number): SearchItem[] => located(layer, read(layer)),
    searchStep(layer: number, { key }: SearchItem): Step | undefined {
      const item = located(layer, read(layer)).find((item) => item.key === key);
      if (!item || item.active) return undefined;
      if (item.el) return { el: item.el };
      const menu = menuOf(layer, item.kind);
      // Up to 13 the menus can be put away behind a magnifier.
      const toggle = shown(menu, "button") ??
        shown(screenEl(layer), ".o_searchview_more, .oe_searchview_unfold_drawer");
      if (!menu || !shown(menu, ".dropdown-menu")) return toggle && { el: toggle };
      if (item.field) return customGroupStep(menu, item.field);
      const entry = entryIn(menu, ENTRY, item.title);
      const holder = entry?.parentElement ?? undefined;
      const el = item.option
        ? entryIn(holder, OPTION, item.option) ?? shown(holder, ".o_submenu_switcher") ?? entry
        : entry;
      return el && { el };
    },
  };
}
