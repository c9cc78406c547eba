import { all, wordsOf } from "../../src/page/dom.ts";
import type { SearchBar } from "../profile.ts";
import { hasTemplate, layerEl, nodesIn, raw, viewRenderer } from "./tree.ts";
import type { Facet, SearchField } from "./types/views.ts";

function searchOf(layer: number): SearchBar["search"] {
  const list = raw(viewRenderer(layer)?.props.list);
  if (!list) return undefined;
  const { resModel: model, domain = [], context = {}, orderBy = [], isGrouped = false } = list;
  const order = raw(orderBy).map(({ name, asc }) => `${name} ${asc === false ? "DESC" : "ASC"}`).join(", ") ||
    undefined;
  return JSON.parse(JSON.stringify({ model, domain, context, order, isGrouped }));
}

export function searchBar(layer: number): SearchBar | undefined {
  const bar = nodesIn(layerEl(layer)).find(hasTemplate("web.SearchBar"));
  const input = bar?.component.inputRef.el;
  if (!bar || !input) return undefined;
  const { component, el } = bar;
  const { searchModel } = component.env;
  const removers = all(el, ".o_facet_remove");
  const entries = new Map(all(document, ".o_searchview_autocomplete [id]").map((entry) => [Number(entry.id), entry]));
  const facetLabel = ({ title, values, separator }: Facet): string =>
    [title, values.join(` ${separator} `)].filter(Boolean).join(": ");
  return {
    input,
    search: searchOf(layer),
    facets: searchModel.facets.map((facet, index) => ({ label: facetLabel(facet), remove: removers[index] })),
    fields: searchModel.getSearchItems((item): item is SearchField => item.type === "field")
      .map((item) => ({ name: item.fieldName, label: item.description })),
    choices: raw(component.items).flatMap((item) => {
      const entry = entries.get(item.id);
      if (!entry || item.unselectable) return [];
      const isValue = item.label !== raw(component.state).query;
      const { fieldName: name } = searchModel.searchItems[item.searchItemId] as SearchField;
      return { name, value: isValue ? item.label ?? wordsOf(entry) : undefined, el: entry };
    }),
  };
}
