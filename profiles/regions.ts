/** Dividing a layer for the general reader, by a profile's selectors. */
import { allShown } from "../src/page/dom.ts";
import type { Regions } from "../src/page/reader/regions.ts";
import { isWithin } from "../src/page/reader/tree.ts";

/** The header and footer of a site, which may also stand in a frame of the web client. */
export const SITE_BARS = ":is(body, #wrapwrap) > :is(header, footer), [role=banner], [role=contentinfo]";

/** What says that a part of the page is still loading. */
export const SPINNERS = ".fa-spin, .spinner-border, .spinner-grow, [aria-busy=true]";

export interface Layout extends Pick<Regions, "lineOf"> {
  /** The open dialogs, the top one last. */
  modals: Element[];
  bars: string;
  known: string;
  /** Popovers and menus. They belong to the top layer, wherever the document has them. */
  floating: string;
  rows: string;
  /** Elements that are known though no selector says so, and those that are not though one does. */
  alsoKnown?: (Element | undefined)[];
  unread?: Element[];
}

export function regionsOf(layer: number, layout: Layout): Regions {
  const { modals, bars, known, floating, rows, lineOf, alsoKnown = [], unread = [] } = layout;
  const root = layer ? modals[layer - 1] : document.body;
  const isTop = layer === modals.length;
  const floats = layer && isTop ? allShown(document, floating) : [];
  const isApart = (el: Element): boolean =>
    ![...modals, ...floats].some((other) => other !== el && isWithin(other, el));
  return {
    roots: root ? [root, ...floats.filter(isApart)] : [],
    placeOf(el, around) {
      if (el !== root && modals.includes(el)) return "outside";
      if (unread.includes(el)) return "content";
      // In a popover everything is news, even a field or a button.
      if (el.matches(floating)) return !isTop ? "outside" : el.matches(known) ? "known" : "content";
      if (around !== "content" || unread.some((widget) => widget.contains(el))) return undefined;
      if (el.matches(bars)) return "bar";
      return (el.matches(known) && !el.closest(floating)) || alsoKnown.includes(el) ? "known" : undefined;
    },
    isRow: (el) => el.matches(rows),
    lineOf,
  };
}
