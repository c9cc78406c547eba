import { all, allShown, captionOf, isDisabled, shown, wordsOf } from "../../src/page/dom.ts";
import { labelled } from "../controls.ts";
import type { Button, Dropdown, Menu } from "../profile.ts";
import type { Dialect } from "./dialect.ts";
import { formIn, layerEl, widgetsIn } from "./tree.ts";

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
  return row ? all(row.closest("table, .o_kanban_view, .oe_kanban_view"), selectors.row).indexOf(row) : undefined;
}

export function buttons(dialect: Dialect, layer: number): Menu<Button> {
  const { selectors } = dialect;
  const within = layerEl(dialect, layer);
  const nameInView = dialect.buttonNames?.(widgetsIn(dialect, layer));
  const inFooter = new Map(
    allShown(within, ".modal-footer button:not([name], [special])").map((
      el,
    ) => [el, dialect.nameOfWords?.(wordsOf(el))]),
  );
  const figuresIn = (el: Element): Element[] =>
    allShown(el, selectors.smartLabel).filter((figure) => !figure.parentElement?.closest(selectors.smartLabel));
  const describe = (el: HTMLElement): Button & { el: Element } => {
    const line = lineOf(dialect, el);
    const isSmart = el.matches(selectors.smartButton);
    const byWords = inFooter.get(el);
    // A name that a button has by its words is not another's by its place.
    const isFree = (name: string): boolean => name === byWords || ![...inFooter.values()].includes(name);
    const [, standard, ...aliases] = selectors.standardButtons.find(([css, name]) => el.matches(css) && isFree(name)) ??
      [];
    const name = nameInView?.(el) || byWords || (!el.closest(selectors.field) && standard) || el.getAttribute("name") ||
      el.dataset.name || el.closest("td")?.dataset.field || "";
    const label = (isSmart && wordsOf(el, selectors.smartLabel)) || captionOf(el);
    const isHeader = el.closest("header, .o_form_statusbar");
    const place = el.closest(".modal-footer, .modal-header") ? "dialog" : isHeader ? "header" : "inline";
    return {
      name,
      label,
      aliases: [...name === "discard" ? ["cancel"] : aliases, captionOf(el)],
      kind: line !== undefined
        ? "line"
        : isSmart
        ? "smart"
        : place === "inline" && name === standard
        ? "control"
        : place,
      value: isSmart ? figuresIn(el).map((figure) => wordsOf(figure)).join(", ") : undefined,
      line,
      disabled: isDisabled(el),
      el,
    };
  };
  const found = allShown(within, selectors.button).filter((el) => !el.closest(selectors.notButton)).map(describe);
  const tabs = allShown(within, selectors.tabLink)
    .map((el) => ({
      name: el.dataset.key ?? "",
      ...labelled(el),
      kind: "tab" as const,
      active: Boolean(el.closest(selectors.openTab)),
    }));
  const entries = allShown(within, selectors.openMenu).flatMap((menu) => allShown(menu, "a, .dropdown-item"))
    .filter((el) => !el.querySelector("a, button") && !found.some((button) => button.el === el))
    .map((el) => ({ name: "", label: captionOf(el), kind: "menu" as const, el }));
  const items = [...[...entries, ...found].filter(({ name, label }) => name || label), ...tabs];
  const more = selectors.moreButtons ? allShown(within, selectors.moreButtons).map(labelled) : [];
  return { items, dropdowns: [...leaveEditMode(dialect, layer), ...more] };
}
