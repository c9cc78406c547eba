import { all, wordsOf } from "../../src/page/dom.ts";
import type { Loose } from "../loose.ts";
import type { SearchBar } from "../profile.ts";
import { layerEl, nodesIn, raw } from "./tree.ts";

export function searchBar(layer: number): SearchBar | undefined {
  const bar = nodesIn(layerEl(layer)).find(({ template }) => template === "web.SearchBar");
  if (!bar?.component.inputRef.el) return undefined;
  const { component, el } = bar;
  const { searchModel } = component.env;
  const removers = all(el, ".o_facet_remove");
  const entries = new Map(all(document, ".o_searchview_autocomplete [id]").map((entry) => [Number(entry.id), entry]));
  const facetLabel = ({ title, values, separator }: Loose): string =>
    [title, values.join(` ${separator} `)].filter(Boolean).join(": ");
  return {
    input: component.inputRef.el,
    facets: searchModel.facets.map((facet: Loose, index: number) => ({
      label: facetLabel(facet),
      remove: removers[index],
    })),
    fields: searchModel.getSearchItems((item: Loose) => item.type === "field")
      .map((item: Loose) => ({ name: item.fieldName, label: item.description })),
    choices: raw(component.items).filter((item: Loose) => entries.has(item.id) && !item.unselectable)
      .map((item: Loose) => {
        const entry = entries.get(item.id)!;
        const isValue = item.label !== raw(component.state).query;
        const { fieldName: name } = searchModel.searchItems[item.searchItemId];
        return { name, value: isValue ? item.label ?? wordsOf(entry) : undefined, el: entry };
      }),
  };
}
