/** A view's XML: what it shows, and a list's columns. This runs in the driver. */
import { parseXml, XmlElement, type XmlNode, XmlText } from "@rgrove/parse-xml";
import { unlessThrows } from "../src/core/failure.ts";
import { evaluate, type Scope } from "../src/core/python.ts";
import { holds } from "./modifiers.ts";

export type { XmlElement };

const LISTS = ["tree", "list"];
/** What these hold is no part of the view around them. */
const LEAVES = ["field", "button", "label"];
/** Widgets whose field is none of the record's own data. */
const NOT_DATA = ["handle", "mail_followers", "mail_thread", "mail_activity", "list_activity"];
/** Widgets that draw a picture of their field, and no words. */
const DECORATION = /^(kanban_activity|forecast_widget)$|popover|graph|color$|color_picker/;

/** `aliases` has, for a widget of one version, the usual widget that writes the same. */
export function parseArch(arch: string, aliases: Record<string, string> = {}): XmlElement {
  const usual = arch.replace(/(?<= widget=")\w+(?=")/g, (widget) => aliases[widget] ?? widget);
  return parseXml(usual).root as XmlElement;
}

export const isElement = (node: XmlNode): node is XmlElement => node instanceof XmlElement;

export const isSet = (value = ""): boolean => /^(1|true)$/i.test(value);

export const hasClass = ({ attributes }: XmlElement, name: string): boolean =>
  attributes.class?.split(/\s+/).includes(name) ?? false;

export const isDecoration = ({ attributes: { widget = "" } }: XmlElement): boolean => DECORATION.test(widget);

/** The elements around a node, the nearest first. */
export const ancestorsOf = ({ parent }: XmlNode): XmlElement[] =>
  parent && isElement(parent) ? [parent, ...ancestorsOf(parent)] : [];

/** An attribute that holds a Python dictionary. It is empty if it needs more than `scope` has. */
export const dictionaryOf = ({ attributes }: XmlElement, name: "options" | "context", scope?: Scope): Scope =>
  Object(unlessThrows(() => evaluate(attributes[name] ?? "{}", scope)));

function isHidden(element: XmlElement, scope?: Scope): boolean {
  const { password, widget = "", class: classes = "" } = element.attributes;
  // Bootstrap shows a `d-none d-md-block` again on a wide screen.
  const isHiddenByStyle = hasClass(element, "d-none") && !/\bd-(sm|md|lg|xl|xxl)-(?!none)/.test(classes);
  return isSet(password) || widget === "password" || NOT_DATA.includes(widget) || hasClass(element, "oe_chatter") ||
    isHiddenByStyle || holds(element, "invisible", scope);
}

/** The elements and texts that are shown, in the view's order. Without a scope, all that can ever be. */
export function shownIn(parent: XmlElement, scope?: Scope): (XmlElement | XmlText)[] {
  return parent.children.flatMap((node) => {
    if (node instanceof XmlText) return node.text.trim() ? [node] : [];
    if (!isElement(node) || isHidden(node, scope)) return [];
    return LEAVES.includes(node.name) ? [node] : [node, ...shownIn(node, scope)];
  });
}

export const elementsIn = (parent: XmlElement, tag: string, scope?: Scope): XmlElement[] =>
  shownIn(parent, scope).filter(isElement).filter(({ name }) => name === tag);

/** The list that an x2many field holds, if the form has it inline. */
export const listIn = (field: XmlElement): XmlElement | undefined =>
  field.children.filter(isElement).find(({ name }) => LISTS.includes(name));

/** The columns that a list has or offers. `scope` has the `context`, and for a form's lines their `parent`. */
export const allColumnsIn = (list: XmlElement, scope?: Scope): XmlElement[] =>
  elementsIn(list, "field").filter((field) =>
    field.parent === list && !holds(field, "column_invisible", scope) && !holds(field, "tree_invisible")
  );

/** The columns that a list shows until the user picks others. */
export const columnsIn = (list: XmlElement, scope?: Scope): XmlElement[] =>
  allColumnsIn(list, scope).filter(({ attributes: { optional } }) => !optional || optional === "show");

/** Whether a column is an icon, with no heading. */
export const isIcon = ({ attributes: { nolabel, string, widget } }: XmlElement): boolean =>
  isSet(nolabel) || string?.trim() === "" || widget === "activity_exception";

/** The filters of a search view, by name. That includes the hidden ones, which actions and dashboards switch on. */
export function filtersIn(parent: XmlElement): Map<string, XmlElement> {
  const within = (element: XmlElement): XmlElement[] =>
    element.name === "filter" ? [element] : element.children.filter(isElement).flatMap(within);
  const filters = within(parent).filter(({ attributes }) => attributes.name && attributes.domain);
  return new Map(filters.toReversed().map((filter) => [filter.attributes.name, filter]));
}
