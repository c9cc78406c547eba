/** The search view of Odoo 8 to 12, whose facets are a Backbone collection. */
import { all, allShown, squeeze, wordsOf } from "../../src/page/dom.ts";
import type { SearchBar } from "../profile.ts";
import { globals } from "./modules.ts";
import type { MenuItem, SearchMenus } from "./search_menus.ts";
import { descendants, elementOf } from "./tree.ts";
import type { TreeNode, Widget } from "./widget.ts";

export interface Input {
  attrs: { name: string; string: string; help?: string; context?: string; date?: string; invisible?: unknown };
  filters?: Input[];
}

interface Facet {
  has(name: "icon"): boolean;
  get(name: "category"): string;
  values: { pluck(name: "label"): string[] };
}

interface DropdownItem {
  description: string;
  isActive: boolean;
  currentOptionId?: string;
  options?: { optionId: string; description: string }[];
}

export interface SearchView extends Widget {
  query: { map<T>(each: (facet: Facet, index: number) => T): T[] };
  build_search_data(): { groupbys: unknown[] };
  search_fields?: Input[];
  /** Where Odoo 8 keeps the fields. */
  drawer?: { inputs: Input[] };
  filters?: Input[];
  groupbys?: Input[];
  /** The second is Odoo 9's. */
  favorite_filters?: { name: string }[];
  favorite_menu?: { filters: Record<string, { name: string }> };
}

export const isSearchView = (widget: TreeNode): widget is SearchView => "build_search_data" in widget;

interface Result {
  facet?: { field?: Input; filter?: Input; values: { label: string }[] };
}

/** The entries that are offered for a text, up to Odoo 13. `isField` tells a field's from a filter's. */
export function choicesIn(
  el: Element | undefined,
  text: string,
  isField: (input: Input) => boolean,
): SearchBar["choices"] {
  return allShown(el, ":is(.oe-autocomplete, .o_searchview_autocomplete) li").flatMap((li) => {
    const { facet } = globals.$(li).data<Result | undefined>("result") ?? {};
    const field = facet?.field ?? facet?.filter;
    if (!facet || !field || !isField(field)) return [];
    const [{ label }] = facet.values;
    return [{ name: field.attrs.name, value: squeeze(label) === squeeze(text) ? undefined : label, el: li }];
  });
}

export function searchBarIn(widgets: TreeNode[]): SearchBar | undefined {
  const view = widgets.find(isSearchView);
  const el = elementOf(view);
  const input = allShown<HTMLInputElement>(el, ".oe_searchview_input, .o_searchview_input").at(-1);
  if (!view || !input) return undefined;
  const removers = all(el, ".oe_facet_remove, .o_facet_remove");
  const fields = view.search_fields ??
    view.drawer?.inputs.filter((input) =>
      input.attrs?.name && !input.filters && "load_attrs" in input && "value_from" in input
    ) ?? [];
  const facetLabel = (facet: Facet): string =>
    [!facet.has("icon") && facet.get("category"), facet.values.pluck("label").join(" or ")].filter(Boolean).join(": ");
  return {
    input,
    facets: view.query.map((facet, index) => ({ label: facetLabel(facet), remove: removers[index] })),
    fields: fields.map(({ attrs }) => ({ name: attrs.name, label: attrs.string })),
    choices: choicesIn(el, input.value ?? wordsOf(input), (field) => fields.includes(field)),
  };
}

export const groupedField = (context: unknown): string | undefined =>
  JSON.stringify(context ?? "").match(/group_by\W+(\w+)/)?.[1];

/** The fields that the menu offers for a custom grouping, which it keeps in one of two ways. */
export function groupableIn(widgets: TreeNode[]): SearchMenus["groupable"] {
  const lists = widgets.map((widget) => Object(widget).groupableFields ?? Object(widget).groupable_fields);
  return lists.find(Array.isArray) ?? [];
}

export function menusIn(widgets: TreeNode[]): SearchMenus | undefined {
  const view = widgets.find(isSearchView);
  if (!view) return undefined;
  // On 12 a date has periods or intervals, which only its menu knows.
  const drawn: DropdownItem[] = descendants(view).flatMap((menu) => Object(menu).items ?? []);
  const itemsOf = (kind: MenuItem["kind"], groups: Input[] = []): MenuItem[] =>
    groups.flatMap(({ filters = [] }) => filters).filter(({ attrs }) => !attrs.invisible).map(({ attrs }) => {
      const title = squeeze(attrs.string || attrs.help || attrs.name);
      const own = drawn.find(({ description, options }) => options && squeeze(description) === title);
      const options = own?.options?.map(({ optionId: id, description }) => (
        { id, title: String(description), active: own.isActive && own.currentOptionId === id }
      ));
      const usualOption = kind === "filter" ? "this_month" : "month";
      return { kind, name: attrs.name, title, field: attrs.date ?? groupedField(attrs.context), options, usualOption };
    });
  const favorites = (view.favorite_filters ?? Object.values(view.favorite_menu?.filters ?? {})).map((
    { name },
  ): MenuItem => ({
    kind: "favorite",
    title: squeeze(name),
  }));
  return {
    items: [...itemsOf("filter", view.filters), ...itemsOf("group_by", view.groupbys), ...favorites],
    groupable: groupableIn(descendants(view)),
    groupedBy: view.build_search_data().groupbys.flatMap((context) => groupedField(context) ?? []),
  };
}
