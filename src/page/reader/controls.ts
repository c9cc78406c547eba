/** Everything that a person can click: known by its role, by a listener, or by the pointer's cursor. */
import type { Button } from "../../../profiles/profile.ts";
import { isDisabled, isElement, isShown, wordsOf } from "../dom.ts";
import { hasHandler } from "./handlers.ts";
import { hoverTest } from "./hover.ts";
import { type Names, namesOf } from "./names.ts";
import type { Place, Regions } from "./regions.ts";
import { childrenOf, isFrame, parentOf } from "./tree.ts";

export interface PageControl extends Button {
  el: Element;
  place: Place;
}

const OPTION = "input:is([type=checkbox], [type=radio])";
const ROLES = "button link tab menuitem menuitemcheckbox menuitemradio option checkbox radio switch treeitem";
const BY_ROLE =
  `button, a[href], summary, ${OPTION}, input:is([type=button], [type=submit], [type=reset], [type=image]),
  ${ROLES.split(" ").map((role) => `[role=${role}]`).join()}, [role=combobox]:not(input, select)`;
/** These take a value, not a click. */
const INPUT = "input, select, textarea, [contenteditable=true]";

/** An element with a listener that covers more of the window than this is listening on behalf of its parts. */
const LARGEST_SHARE = 0.2;

interface Found {
  el: Element;
  place: Place;
  /** The checkbox or radio button that `el` stands for. */
  option?: HTMLInputElement;
  hasRole: boolean;
  inner: Found[];
}

/** What to click for a checkbox or radio button. A styled one is often hidden behind its label, or in its cell. */
export function visiblePart(input: HTMLInputElement): Element | undefined {
  const isClickable = isShown(input) && input.offsetWidth > 1 && getComputedStyle(input).pointerEvents !== "none";
  if (isClickable) return input;
  const label = [...input.labels ?? []].find(isShown);
  if (label || !input.matches(OPTION)) return label ?? (isShown(input) && input.offsetWidth > 1 ? input : undefined);
  const parent = parentOf(input);
  const standsIn = parent && isShown(parent) && parent.querySelectorAll("input").length === 1 &&
    (hasHandler(parent) || getComputedStyle(parent).cursor === "pointer");
  return standsIn ? parent : isShown(input) ? input : undefined;
}

/** What a click on `el` does, where the markup says so. Twins with the same answer are one control. */
export function effectOf(el: Element): string | undefined {
  const target = ["data-bs-target", "data-target", "popovertarget"].map((name) => el.getAttribute(name)).find(Boolean);
  if (target) return `open ${target}`;
  const { href, form, type, name, value, formAction } = el as HTMLAnchorElement & HTMLButtonElement;
  if (href && !/^(#?$|javascript:)/.test(el.getAttribute("href") ?? "")) return `go ${href}`;
  if (!form || type !== "submit" || hasHandler(el)) return undefined;
  return `submit ${[...el.ownerDocument.forms].indexOf(form)} ${formAction} ${name}=${value}`;
}

/** Whether an element that has a listener but no pointer cursor is there to be clicked, and not to be dragged. */
function isTarget(el: Element, { cursor, display }: CSSStyleDeclaration): boolean {
  if (/resize|move|grab|text/.test(cursor) || /^table-(?!cell)/.test(display)) return false;
  const { width, height } = el.getBoundingClientRect();
  return width * height > 0 && width * height < innerWidth * innerHeight * LARGEST_SHARE;
}

const hasArea = (el: Element): boolean =>
  [el, ...el.children].some((part) => [...part.getClientRects()].some(({ width, height }) => width && height));

function find({ roots, placeOf, isRow }: Regions): Found[] {
  const showsOnHover = hoverTest();
  const options = new Set<Element>();

  /** `cursor` is the parent's. `isRevealed` is set within something that shows only under the pointer. */
  function visit(el: Element, around: Place, cursor: string, isRevealed: boolean): Found[] {
    const place = placeOf(el, around) ?? around;
    if (place === "outside" || el.hasAttribute("inert")) return [];
    if (el.matches(OPTION)) {
      const option = el as HTMLInputElement;
      const part = visiblePart(option);
      if (part) options.add(part);
      return part ? [{ el: part, option, place, hasRole: true, inner: [] }] : [];
    }
    const style = getComputedStyle(el);
    const isGone = style.display === "none";
    const isHidden = isGone || style.visibility !== "visible";
    const reveals = isHidden && showsOnHover(el);
    if ((isGone && !reveals) || (isHidden && isFrame(el))) return [];
    isRevealed ||= reveals;
    const inner = [...childrenOf(el)].filter(isElement).flatMap((child) =>
      visit(child, place, style.cursor, isRevealed)
    );
    if ((isHidden && !isRevealed) || options.has(el)) return inner;
    if (el.matches(BY_ROLE) && !isRow(el)) {
      return isRevealed || hasArea(el) ? [{ el, place, hasRole: true, inner }] : inner;
    }
    const points = style.cursor === "pointer" && cursor !== "pointer";
    const listens = hasHandler(el) && (style.cursor === "pointer" || (!inner.length && isTarget(el, style)));
    if (!(points || listens) || isRow(el) || el.matches(INPUT) || (el as HTMLLabelElement).control) return inner;
    const wrapsInput = el.querySelector(INPUT) && (inner.length ? !wordsOf(el) : true);
    return !wrapsInput && (isRevealed || hasArea(el)) ? [{ el, place, hasRole: false, inner }] : inner;
  }

  return roots.flatMap((root) => visit(root, "content", "", false));
}

function stateOf({ el, option }: Found): boolean | undefined {
  const said = el.ariaChecked ?? el.ariaPressed ?? el.ariaSelected;
  return option?.checked ?? (said ? said === "true" : undefined);
}

/** In reading order. Of two that are drawn one around the other under one name, the one with a role is kept. */
export function controlsOf(regions: Regions): PageControl[] {
  const describe = (found: Found, outer?: Omit<Names, "isBorrowed">, isNested = false): PageControl[] => {
    const { el, option, place, hasRole } = found;
    const line = regions.lineOf(el);
    const { isBorrowed, ...names } = namesOf(option ?? el, line !== undefined);
    // Nothing is drawn for it, and it must not take the name of the control that it lies in.
    if (isBorrowed && isNested && !option && !el.firstChild && !el.matches("img, svg, input")) return [];
    const inner = found.inner.flatMap((each) => describe(each, hasRole ? names : undefined, !isBorrowed));
    const isRepeated = outer?.label === names.label ||
      (!option && outer?.aliases.includes(names.label) && !wordsOf(el) && !el.matches("button, a"));
    const isWrapper = !hasRole && inner.some(({ label }) => label === names.label);
    if (isRepeated || isWrapper) return inner;
    const isLink = el.matches("a[href]:not([href='#'], [role=button]), [role=link]");
    const kind = line !== undefined ? "line" : place === "bar" ? "bar" : isLink ? "link" : "inline";
    const state = { checked: stateOf(found), disabled: isDisabled(option ?? el), effect: effectOf(el) };
    return [{ name: "", ...names, kind, line, place, el, ...state }, ...inner];
  };
  return find(regions).flatMap((found) => describe(found));
}
