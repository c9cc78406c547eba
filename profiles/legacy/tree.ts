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
  return widget.getChildren?.().flatMap((child) => [child, ...descendants(child)]) ?? [];
}

/** Makes a function that reads once, and gives the same again until the next microtask. */
export function briefly<Key, Value>(read: (key: Key) => Value): (key: Key) => Value {
  const known = new Map<Key, Value>();
  return (key) => {
    if (!known.size) queueMicrotask(() => known.clear());
    if (!known.has(key)) known.set(key, read(key));
    return known.get(key) as Value;
  };
}

export const allWidgets = briefly((dialect: Pick<Dialect, "root">): TreeNode[] => {
  const root = dialect.root();
  return root ? descendants(root) : [];
});

const opened = new WeakMap<Element, number>();
let modalsSeen = 0;

/** The open dialogs, in the order in which they opened. Odoo 15 keeps its two kinds in different places. */
export function modals(): HTMLElement[] {
  const open = allShown(document, ".modal");
  for (const modal of open) if (!opened.has(modal)) opened.set(modal, ++modalsSeen);
  return open.sort((a, b) => Number(opened.get(a)) - Number(opened.get(b)));
}

export function layerEl({ selectors }: Dialect, layer: number): Element | undefined {
  return layer ? modals()[layer - 1] : document.querySelector(selectors.screen) ?? undefined;
}

/** The widgets that are drawn in a layer, parents first. Those of earlier screens are kept, hidden. */
export function widgetsIn(dialect: Dialect, layer: number): Widget[] {
  const within = layerEl(dialect, layer);
  return allWidgets(dialect).filter((widget): widget is Widget => Boolean(within?.contains(elementOf(widget) ?? null)));
}

/** The widgets of the view itself: shown, and no part of a field or of a list's editor. */
export function viewWidgets(dialect: Dialect, layer: number): Widget[] {
  return widgetsIn(dialect, layer)
    .filter((widget) => !elementOf(widget).closest(dialect.selectors.field) && isShown(elementOf(widget)));
}

export function formIn(dialect: Dialect, layer: number): Widget | undefined {
  return viewWidgets(dialect, layer).find(dialect.isForm);
}
