/** The tree of widgets, and the layers of the screen. */
import { allShown, isShown } from "../../src/page/dom.ts";
import type { Dialect } from "./dialect.ts";
import type { TreeNode, Widget } from "./widget.ts";

export function elementOf(widget: Widget): HTMLElement;
export function elementOf(widget: TreeNode | undefined): HTMLElement | undefined;
export function elementOf(widget: TreeNode | undefined): HTMLElement | undefined {
  return widget?.$el?.[0];
}

export function descendants(widget: TreeNode): TreeNode[] {
  return widget.getChildren().flatMap((child) => [child, ...descendants(child)]);
}

export const modals = (): HTMLElement[] => allShown(document, "body > .modal");

export function layerEl({ selectors }: Dialect, layer: number): Element | undefined {
  return layer ? modals()[layer - 1] : document.querySelector(selectors.screen) ?? undefined;
}

/** The widgets that are drawn in a layer, parents first. Those of earlier screens are kept, hidden. */
export function widgetsIn(dialect: Dialect, layer: number): Widget[] {
  const [within, root] = [layerEl(dialect, layer), dialect.root()];
  if (!within || !root) return [];
  return descendants(root).filter((widget): widget is Widget => within.contains(elementOf(widget) ?? null));
}

/** The widgets of the view itself: shown, and no part of a field or of a list's editor. */
export function viewWidgets(dialect: Dialect, layer: number): Widget[] {
  return widgetsIn(dialect, layer)
    .filter((widget) => isShown(elementOf(widget)) && !elementOf(widget).closest(dialect.selectors.field));
}

export function formIn(dialect: Dialect, layer: number): Widget | undefined {
  return viewWidgets(dialect, layer).find(dialect.isForm);
}
