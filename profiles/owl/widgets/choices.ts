/** Widgets whose value is picked from what they show. */
import { all, allShown, shown, wordsOf } from "../../../src/page/dom.ts";
import { nativeSelect, withWords } from "../../controls.ts";
import { globals, hasTemplate, menuEntries, raw } from "../tree.ts";
import type { Selection } from "../types/model.ts";
import type { Reader, Widget } from "../widget.ts";

const keyIn = ({ type }: Widget, text: string | undefined): string | number =>
  type === "many2one" ? Number(text) : text ?? "";

export const statusbar: Reader = (widget) => {
  const bar = widget.el.querySelector(".o_statusbar_status");
  if (!bar) return undefined;
  const { component } = widget.nodes.find((node) => node.el === bar)!;
  const entries = menuEntries();
  const items = widget.dialect.stagesOf(component).map(({ key, label }) => {
    const el = shown(bar, `button[data-value="${CSS.escape(String(key))}"]`) ??
      withWords(entries, label);
    return { key, label, el };
  });
  const dropdowns = allShown(bar, ".dropdown-toggle:enabled").map((el, index) => ({ label: `more ${index}`, el }));
  return { kind: "choices", items, dropdowns };
};

export const radio: Reader = (widget) => {
  const items = allShown<HTMLInputElement>(widget.el, "input[type=radio]")
    .map((el) => ({ key: keyIn(widget, el.dataset.value), label: wordsOf(el.labels?.[0]), el }));
  return items.length > 0 && { kind: "choices", items, dropdowns: [] };
};

export const select: Reader = ({ el, field }) => nativeSelect(el, field.property ? (key) => key || false : undefined);

/** Outside the Enterprise edition such a setting only opens an advertisement. */
export const upgrade: Reader = ({ field }) =>
  field.info.widget === "upgrade_boolean" && !globals.odoo.info.isEnterprise &&
  { kind: "unknown", why: "It needs Odoo Enterprise." };

export const checkbox: Reader = ({ el, type }) => {
  const box = type === "boolean" && shown(el, "input[type=checkbox], .o_favorite a, .o_field_boolean_icon > button");
  return box && { kind: "checkbox", box };
};

const optionsOf = ({ field }: Widget): Selection => raw(field.record.fields[field.name].selection) ?? [];

/** Each option but the first has a star. The first is chosen by clicking the current star again. */
export const priority: Reader = (widget) => {
  const stars = allShown(widget.el, ".o_priority_star:is(a, button)");
  if (!stars.length) return undefined;
  const options = optionsOf(widget);
  const now = options.findIndex(([key]) => key === raw(widget.field.record.data)[widget.field.name]);
  const items = options.map(([key, label], index) => ({ key, label, el: stars[(index || now) - 1] }));
  return { kind: "choices", items, dropdowns: [] };
};

export const badges: Reader = ({ el }) => {
  const items = allShown(el, ".o_selection_badge")
    .map((el) => ({ key: JSON.parse(el.getAttribute("value")!), label: wordsOf(el), el }));
  return items.length > 0 && { kind: "choices", items, dropdowns: [] };
};

export const colours: Reader = ({ el, nodes }) => {
  const list = nodes.find(hasTemplate("web.ColorList"));
  if (!list) return undefined;
  const swatches = all(el, "[data-color]:not(.o_colorlist_toggler)");
  const swatch = (key: number): Element | undefined => swatches.find(({ dataset }) => dataset.color === `${key}`);
  const items = raw(list.props.colors).map((key) => ({ key, label: `${list.component.colors[key]}`, el: swatch(key) }));
  const dropdowns = allShown(el, ".o_colorlist_toggler").map((el) => ({ label: "colours", el }));
  return { kind: "choices", items, dropdowns };
};

/** A selection behind a button, such as a task's state. Its entries may be worded differently from the options. */
export const dropdown: Reader = (widget) => {
  const toggle = widget.type === "selection" && shown(widget.el, ".dropdown-toggle");
  if (!toggle) return undefined;
  const own = widget.nodes.map(({ component }) => component.options)
    .find((options): options is Selection => Array.isArray(options));
  const entries = menuEntries();
  const items = (own ?? optionsOf(widget)).map(([key, label]) => ({ key, label, el: withWords(entries, `${label}`) }));
  return { kind: "choices", items, dropdowns: [{ label: "options", el: toggle }] };
};
