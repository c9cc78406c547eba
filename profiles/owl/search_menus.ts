/** Filters, groupings and favourites: three menus on Odoo 16, and one with three parts from 17. */
import { all, allShown, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { withWords } from "../controls.ts";
import { panelItems } from "../search_panel.ts";
import type { SearchItem, Step } from "../screens.ts";
import { hasTemplate, layerEl, type Node, nodesIn, raw } from "./tree.ts";
import type { GroupByMenu } from "./types/components.ts";
import type { SearchModelItem } from "./types/views.ts";

const KINDS: Record<string, SearchItem["kind"]> = {
  filter: "filter",
  dateFilter: "filter",
  groupBy: "group_by",
  dateGroupBy: "group_by",
  favorite: "favorite",
};

const MENUS = { filter: ".o_filter_menu", group_by: ".o_group_by_menu", favorite: ".o_favorite_menu" };

/**
 * An item and where to click for it: the `nth` menu entry with that `title`, and then its `option`; or `field` in the
 * select for a custom grouping; or `el` in the search panel.
 */
type LocatedItem = SearchItem & { title?: string; nth?: number; option?: string; field?: string; el?: Element };

function entriesOf(item: SearchModelItem, nth: number): LocatedItem[] {
  const title = squeeze(item.description);
  const own = { kind: KINDS[item.type], name: item.name ?? item.fieldName ?? "", label: title, title, nth };
  const bare = { ...own, aliases: [item.fieldName ?? ""], key: String(item.id), active: item.isActive };
  if (!item.options) return [bare];
  const usual = item.defaultIntervalId ?? item.defaultGeneratorIds?.[0] ?? item.defaultGeneratorId;
  const options: LocatedItem[] = item.options.map(({ id, description, isActive }) => ({
    ...own,
    name: `${item.fieldName}:${id}`,
    label: `${title}: ${description}`,
    key: `${item.id}:${id}`,
    active: isActive,
    option: String(description),
    minor: true,
  }));
  const { option } = options.find(({ key }) => key === `${item.id}:${usual}`) ?? options[0];
  return [{ ...bare, option }, ...options];
}

function locatedItems(layer: number): LocatedItem[] {
  const nodes = nodesIn(layerEl(layer));
  const model = nodes.find(hasTemplate("web.SearchBar"))?.component.env.searchModel;
  if (!model) return [];
  const items = model.getSearchItems(({ type, fieldType }) => type in KINDS && fieldType !== "properties")
    .filter(({ type }) => model.searchMenuTypes.has(KINDS[type].replace("_by", "By")));
  const alike = (a: SearchModelItem) => (b: SearchModelItem): boolean =>
    KINDS[a.type] === KINDS[b.type] && a.description === b.description;
  const own = items.flatMap((item, index) => entriesOf(item, items.slice(0, index).filter(alike(item)).length));
  const menu = nodes.find((node): node is Node<GroupByMenu> => Boolean(node.component.onAddCustomGroup))?.component;
  const fields = menu && model.searchMenuTypes.has("groupBy") ? raw(menu.fields) : [];
  const proposed = items.filter(({ type }) => KINDS[type] === "group_by").map(({ fieldName }) => fieldName);
  const custom = fields.filter(({ name }) => !proposed.includes(name)).map(({ name, string }): LocatedItem => (
    { kind: "group_by", name, label: string, key: name, active: false, minor: true, field: name }
  ));
  return [...own, ...custom, ...panelItems(layerEl(layer))];
}

export const searchItems = (layer: number): SearchItem[] => locatedItems(layer);

function customGroupStep(menu: Element, field: string): Step | undefined {
  const select = shown<HTMLSelectElement>(menu, "select");
  if (!select) return { el: shown(menu, ".o_add_custom_group_menu .dropdown-toggle")! };
  const apply = select.value === field && shown(menu, ".o_add_custom_group_menu .btn-primary");
  return apply ? { el: apply } : { el: select, option: [...select.options].findIndex(({ value }) => value === field) };
}

export function searchStep(layer: number, { key }: SearchItem): Step | undefined {
  const item = locatedItems(layer).find((item) => item.key === key);
  if (!item || item.active) return undefined;
  if (item.el) return { el: item.el };
  const within = layerEl(layer);
  const menu = allShown(document, MENUS[item.kind]).find((menu) => menu.querySelector(".dropdown-item"));
  if (!menu) return { el: shown(within, `${MENUS[item.kind]} > .dropdown-toggle, .o_searchview_dropdown_toggler`)! };
  if (item.field) return customGroupStep(menu, item.field);
  const entry = all(menu, ".o_menu_item").filter((el) => wordsOf(el) === item.title)[item.nth ?? 0];
  if (!entry) return { el: shown(menu, ".o_expand_shared_favorites")! };
  if (!item.option) return { el: entry };
  const option = withWords(allShown(entry.parentElement, ".o_item_option"), item.option);
  return { el: option ?? entry };
}
