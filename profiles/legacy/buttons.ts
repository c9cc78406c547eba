import { all, allShown, captionOf, isDisabled, shown, wordsOf } from "../../src/page/dom.ts";
import { labelled } from "../controls.ts";
import type { Button, Dropdown, Menu } from "../profile.ts";
import type { Dialect } from "./dialect.ts";
import { elementOf, formIn, layerEl, widgetsIn } from "./tree.ts";

/** Edit mode hides Create and the action menus. If nothing has changed, this gives Discard, which brings them back. */
export function leaveEditMode(dialect: Dialect, layer: number): Dropdown[] {
  const form = !layer && formIn(dialect, layer);
  const record = form && dialect.recordOf(form);
  const isUnchanged = record && record.editing && record.id && !record.dirty;
  const el = isUnchanged && shown(layerEl(dialect, layer), dialect.selectors.discard);
  return el ? [{ label: "", el }] : [];
}

export function lineOf({ selectors }: Dialect, el: Element): number | undefined {
  const row = el.closest<HTMLElement>(selectors.row);
  return row ? all(row.parentElement, selectors.row).indexOf(row) : undefined;
}

export function buttons(dialect: Dialect, layer: number): Menu<Button> {
  const { selectors } = dialect;
  const within = layerEl(dialect, layer);
  const names = new Map(widgetsIn(dialect, layer).map((widget) => [elementOf(widget), dialect.buttonName(widget)]));
  const describe = (el: HTMLElement): Button & { el: Element } => {
    const line = lineOf(dialect, el);
    const isSmart = el.matches(selectors.smartButton);
    const [, standard, ...aliases] = selectors.standardButtons.find(([selector]) => el.matches(selector)) ?? [];
    const name = names.get(el) || (!el.closest(selectors.field) && standard) || el.closest("td")?.dataset.field || "";
    const label = (isSmart && wordsOf(el, selectors.smartLabel)) || captionOf(el);
    const place = el.closest(".modal-footer, .modal-header") ? "dialog" : el.closest("header") ? "header" : "inline";
    return {
      name,
      label,
      aliases: name === "discard" ? ["cancel"] : aliases,
      kind: line !== undefined
        ? "line"
        : isSmart
        ? "smart"
        : place === "inline" && name === standard
        ? "control"
        : place,
      value: isSmart ? wordsOf(el.querySelector(selectors.smartLabel)) : undefined,
      line,
      disabled: isDisabled(el),
      el,
    };
  };
  const found = allShown(within, selectors.button).filter((el) => !el.closest(selectors.notButton)).map(describe);
  const tabs = allShown(within, selectors.tabLink)
    .map((el) => ({ name: "", ...labelled(el), kind: "tab" as const, active: Boolean(el.closest(selectors.openTab)) }));
  const items = [...found.filter(({ name, label }) => name || label), ...tabs];
  return { items, dropdowns: leaveEditMode(dialect, layer) };
}
