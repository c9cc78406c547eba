/** Where to click, and whether the click went there. */
import { captionOf, isDisabled, isShown } from "./dom.ts";

export type Aim =
  | { x: number; y: number }
  | { obstacle: "gone" | "disabled" }
  | { obstacle: "covered"; cover: Element; by: string };

/** Elements that handle a click themselves. A click that is meant for their ancestor avoids them. */
const ACTIVE = "a, button, input, select, textarea, label, canvas, [role=button]";
const SPOTS = [[.5, .5], [.15, .5], [.85, .5], [.5, .15], [.5, .85], [.03, .1], [.97, .9], [.03, .9], [.97, .1]];

function reaches(el: Element, hit: Element): boolean {
  if (el.contains(hit)) return true;
  return [...(el as HTMLInputElement).labels ?? []].some((label) => label.contains(hit));
}

/** The top element at a point of the tab, looking into frames of our own origin. */
function hitAt(doc: Document, x: number, y: number): Element | null {
  const hit = doc.elementFromPoint(x, y);
  if (!(hit instanceof HTMLIFrameElement) || !hit.contentDocument) return hit;
  const { left, top } = hit.getBoundingClientRect();
  return hitAt(hit.contentDocument, x - left - hit.clientLeft, y - top - hit.clientTop);
}

function probe(el: Element): Aim {
  const frame = el.ownerDocument.defaultView?.frameElement?.getBoundingClientRect();
  const box = [...el.getClientRects()].find((rect) => rect.width && rect.height);
  if (!box) return { obstacle: "gone" };
  const hits = SPOTS.values().map(([across, down]) => {
    const x = (frame?.left ?? 0) + box.left + box.width * across;
    const y = (frame?.top ?? 0) + box.top + box.height * down;
    return { x, y, hit: hitAt(document, x, y) };
  });
  let second: Aim | undefined;
  let cover: Element | undefined;
  for (const { x, y, hit } of hits) {
    if (!hit || !reaches(el, hit)) {
      cover ??= hit ?? undefined;
      continue;
    }
    const active = hit.closest(ACTIVE);
    if (!active || active === el || !el.contains(active)) return { x, y };
    second ??= { x, y };
  }
  cover ??= document.documentElement;
  return second ?? { obstacle: "covered", cover, by: captionOf(cover).slice(0, 60) || cover.tagName.toLowerCase() };
}

/** A point where a person could click `el`, scrolling if need be. */
export function aim(el: Element): Aim {
  if (!el.isConnected || !isShown(el)) return { obstacle: "gone" };
  if (isDisabled(el)) return { obstacle: "disabled" };
  const here = probe(el);
  if ("x" in here) return here;
  el.scrollIntoView({ block: "center", inline: "center", behavior: "instant" });
  return probe(el);
}

let guarded: { el: Element; outcome?: "landed" | "missed" } | undefined;

/** From now until `disarm`, a click that would land on anything but `el` is cancelled before the page sees it. */
export function arm(el: Element): void {
  guarded = { el };
}

/** Ends `arm`. @returns whether a click was cancelled, because the page had moved since `aim`. */
export function disarm(): boolean {
  const missed = guarded?.outcome === "missed";
  guarded = undefined;
  return missed;
}

/** Has to run before the page's own scripts, so that its listeners come first. */
export function guardClicks(): void {
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    addEventListener(type, (event) => {
      if (!guarded || !event.isTrusted) return;
      guarded.outcome ??= reaches(guarded.el, event.target as Element) ? "landed" : "missed";
      if (guarded.outcome === "landed") return;
      event.preventDefault();
      event.stopImmediatePropagation();
    }, true);
  }
}
