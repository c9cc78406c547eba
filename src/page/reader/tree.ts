/** The page as it is drawn: one tree, which goes on into shadow roots and into frames of our own origin. */
import { isElement } from "../dom.ts";

/** A symbol of the global registry, because each frame runs its own copy of this script. */
const SHADOW = Symbol.for("odoo-hands.shadow");

/** Has to run before the page's own scripts: a closed shadow root can only be had as it is made. */
export function trackShadowRoots(): void {
  const { attachShadow } = Element.prototype;
  Element.prototype.attachShadow = function (options) {
    const root = attachShadow.call(this, options);
    Reflect.set(this, SHADOW, root);
    return root;
  };
}

export const shadowOf = (el: Element): ShadowRoot | undefined => el.shadowRoot ?? Reflect.get(el, SHADOW);

export const isFrame = (el: Element): el is HTMLIFrameElement => el.localName === "iframe";

export const frameOf = (el: Element): Element | undefined => el.ownerDocument.defaultView?.frameElement ?? undefined;

export function childrenOf(el: Element): Iterable<Node> {
  if (isFrame(el)) return el.contentDocument?.body ? [el.contentDocument.body] : [];
  if (el.localName === "details" && !el.hasAttribute("open")) return el.querySelectorAll(":scope > summary");
  const assigned = el.localName === "slot" ? (el as HTMLSlotElement).assignedNodes() : [];
  return assigned.length ? assigned : (shadowOf(el) ?? el).childNodes;
}

export function parentOf(el: Element): Element | undefined {
  const parent = el.assignedSlot ?? el.parentNode;
  if (!parent) return undefined;
  return isElement(parent) ? parent : (parent as ShadowRoot).host ?? frameOf(el);
}

/** `el`, then its parent, and so on up to the top of the tab. */
export function* lineage(el: Element | undefined): Generator<Element> {
  for (; el; el = parentOf(el)) yield el;
}

export const isWithin = (outer: Element, el: Element): boolean =>
  outer.contains(el) || lineage(el).some((ancestor) => ancestor === outer);

/** As `querySelectorAll`, with the matches in shadow roots and in the frames that show. */
export function allDeep<T extends Element = HTMLElement>(root: ParentNode | null | undefined, selector: string): T[] {
  const found: T[] = [];
  for (const el of root?.querySelectorAll<T>("*") ?? []) {
    if (el.matches(selector)) found.push(el);
    const inner = isFrame(el) ? el.checkVisibility({ visibilityProperty: true }) && el.contentDocument : shadowOf(el);
    if (inner) found.push(...allDeep<T>(inner, selector));
  }
  return found;
}
