/** The drawer under Odoo 8's search bar, which holds its filters, groupings and favourites. */
import { all, isShown, shown, squeeze } from "../../src/page/dom.ts";
import type { Dialect } from "../legacy/dialect.ts";
import { groupedField, type Input } from "../legacy/search_view.ts";
import { elementOf, layerEl, widgetsIn } from "../legacy/tree.ts";
import type { TreeNode, Widget } from "../legacy/widget.ts";
import type { SearchItem, Step } from "../screens.ts";

interface Drawer extends TreeNode {
  inputs: (TreeNode & Pick<Input, "filters">)[];
  searchview: Widget;
}

const drawerIn = (dialect: Dialect, layer: number): Drawer | undefined =>
  widgetsIn(dialect, layer).map((widget): Drawer => Object(widget).drawer)
    .find((drawer) => drawer && isShown(elementOf(drawer.searchview)));

export function searchItems(dialect: Dialect, layer: number): (SearchItem & { el: Element })[] {
  const drawer = drawerIn(dialect, layer);
  const item = (kind: SearchItem["kind"], el: Element, name = "", field = "") => {
    const label = squeeze(el.firstChild?.textContent) || squeeze(el.firstElementChild?.textContent);
    const active = el.matches(".badge, :has(> .badge)");
    return { kind, name, label, aliases: [field], key: `${kind} ${label}`, active, el };
  };
  const filters = (drawer?.inputs ?? []).flatMap((group) =>
    all(group.filters && elementOf(group), "li[data-index]").map((el) => {
      const { name, context } = group.filters![Number(el.dataset.index)].attrs;
      const field = groupedField(context);
      return item(field ? "group_by" : "filter", el, name || field, field);
    })
  );
  const favorites = all(elementOf(drawer), ".oe_searchview_custom_list > li").map((el) => item("favorite", el));
  return [...filters, ...favorites];
}

export function searchStep(dialect: Dialect, layer: number, { key }: SearchItem): Step | undefined {
  const item = searchItems(dialect, layer).find((item) => item.key === key);
  if (!item || item.active) return undefined;
  const el = isShown(item.el) ? item.el : shown(layerEl(dialect, layer), ".oe_searchview_unfold_drawer");
  return el && { el };
}
