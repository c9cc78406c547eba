/** Odoo 13: 12 with a control panel that has a model of its own. */
import { all, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { basicDialect } from "../basic/dialect.ts";
import { takenTimeOfPicker } from "../basic/values.ts";
import { client } from "../basic/web_client.ts";
import type { Dialect } from "../legacy/dialect.ts";
import { isInstance } from "../legacy/modules.ts";
import { type MenuItem, searchMenus } from "../legacy/search_menus.ts";
import { choicesIn, groupableIn } from "../legacy/search_view.ts";
import { descendants, elementOf, viewWidgets } from "../legacy/tree.ts";
import type { TreeNode, Widget } from "../legacy/widget.ts";
import type { SearchBar } from "../profile.ts";
import { v12Shell } from "../v12/dialect.ts";

interface Filter {
  description: string;
  isActive: boolean;
  fieldName?: string;
  attrs: { name: string; string: string };
  defaultOptionId?: string;
  options?: { optionId: string; description: string }[];
  currentOptionIds?: Set<string>;
}

interface ControlPanel extends Widget {
  model: { get(): Record<"filters" | "groupBys" | "favorites" | "filterFields", Filter[]> };
}

const panelIn = (widgets: TreeNode[]): ControlPanel | undefined =>
  widgets.find((widget) => isInstance<ControlPanel>(widget, "web.ControlPanelController"));

/** A facet as it is drawn from 13 on. */
export function facetsIn(el: Element | undefined): SearchBar["facets"] {
  return all(el, ".o_searchview_facet").map((facet) => ({
    label: [".o_searchview_facet_label", ".o_facet_values"].map((css) => wordsOf(facet.querySelector(css))).filter(
      Boolean,
    ).join(": "),
    remove: facet.querySelector(".o_facet_remove") ?? facet,
  }));
}

/** The model drops the names of the filters, so they are looked up in the view. */
export function nameInView(arch: string | undefined, title: string): string | undefined {
  const filters = all(new DOMParser().parseFromString(arch ?? "<search/>", "text/xml"), "filter");
  return filters.find((filter) => squeeze(filter.getAttribute("string")) === title)?.getAttribute("name") ?? undefined;
}

export const searchArch = (): string | undefined =>
  client().action_manager?.getCurrentAction()?.controlPanelFieldsView?.arch;

function itemOf(kind: MenuItem["kind"], filter: Filter): MenuItem {
  const { description, isActive: active, fieldName: field, defaultOptionId: usualOption, currentOptionIds } = filter;
  const options = filter.options?.map(({ optionId: id, description }) => (
    { id, title: squeeze(String(description)), active: currentOptionIds?.has(id) }
  ));
  const title = squeeze(description);
  return { kind, name: nameInView(searchArch(), title), title, field, active, options, usualOption };
}

export const v13: Dialect = basicDialect({
  ...v12Shell,
  profile: "odoo13",
  takenTime: takenTimeOfPicker,
  searchBarIn(widgets) {
    const panel = panelIn(widgets);
    const el = elementOf(panel);
    const input = shown<HTMLInputElement>(el, ".o_searchview_input");
    return panel && input && {
      input,
      facets: facetsIn(el),
      fields: panel.model.get().filterFields.map(({ attrs, description }) => ({
        name: attrs.name,
        label: description,
      })),
      choices: choicesIn(el, input.value, (filter) => Object(filter).type === "field"),
    };
  },
  ...searchMenus((layer) => {
    const panel = panelIn(viewWidgets(v13, layer));
    if (!panel) return undefined;
    const { filters, groupBys, favorites } = panel.model.get();
    const kinds = [["filter", filters], ["group_by", groupBys], ["favorite", favorites]] as const;
    const items = kinds.flatMap(([kind, filters]) => filters.map((filter) => itemOf(kind, filter)));
    return { items, groupable: groupableIn(descendants(panel)), groupedBy: [] };
  }),
});
