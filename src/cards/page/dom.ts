/** Building elements. A string is always a text node, so nothing of Odoo's becomes markup. */

export type Child = Node | string | false | null | undefined | 0 | Child[];

type Attributes = Record<string, string | boolean | undefined | (() => unknown)>;

const nodesOf = (child: Child): (Node | string)[] =>
  Array.isArray(child) ? child.flatMap(nodesOf) : child ? [child] : [];

export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name, (event) => {
        event.preventDefault();
        event.stopPropagation();
        value();
      });
    } else if (value) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...nodesOf(children));
  return element;
}

/** `key` finds the button again once the card has been drawn anew, so that it keeps the focus. */
export function button(key: string, label: Child, click: () => unknown, more: Attributes = {}): HTMLElement {
  return h("button", { "type": "button", "data-key": key, click, ...more }, label);
}

export function header(title: string, subtitle: Child, ...aside: Child[]): HTMLElement {
  return h("header", {}, h("div", {}, h("h1", { tabindex: "-1" }, title), h("p", { class: "muted" }, subtitle)), aside);
}

/** Labels with their values. A wide one has a row to itself. */
export function facts(items: [label: string, value: Child, isWide?: boolean][], kind?: "totals"): HTMLElement {
  const fact = ([label, value, isWide]: typeof items[number]): HTMLElement =>
    h("div", { class: isWide && "wide" }, h("dt", {}, label), h("dd", {}, value));
  return h("dl", { class: kind }, items.map(fact));
}

/** Buttons that stay on one line. */
export const actions = (...buttons: Child[]): HTMLElement => h("div", { class: "actions" }, buttons);

export const empty = (text: string): HTMLElement => h("p", { class: "empty muted" }, text);
