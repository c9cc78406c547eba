/** Where to click, and whether the click went there. */
import { captionOf, isDisabled, isShown } from "./dom.ts";
import { hoverTest } from "./reader/hover.ts";
import { frameOf, isFrame, isWithin, lineage, shadowOf } from "./reader/tree.ts";

interface Point {
  x: number;
  y: number;
}

export type Aim =
  | Point
  /** It shows only while the pointer is at `hover`. */
  | { obstacle: "hidden"; hover: Point }
  | { obstacle: "gone" | "disabled" }
  | { obstacle: "covered"; cover: Element; by: string };

/** Elements that handle a click themselves. A click that is meant for their ancestor avoids them. */
const ACTIVE = "a, button, input, select, textarea, label, canvas, [role=button]";
const SPOTS = [[.5, .5], [.15, .5], [.85, .5], [.5, .15], [.5, .85], [.03, .1], [.97, .9], [.03, .9], [.97, .1]];

function reaches(el: Element, hit: Element): boolean {
  return [el, ...(el as HTMLInputElement).labels ?? []].some((target) => isWithin(target, hit));
}

/** Where the inside of a frame begins in the document around it, and how much it is scaled. */
function insetOf(frame: Element): Point & { scale: number } {
  const { left, top, width } = frame.getBoundingClientRect();
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  const scale = width / (frame as HTMLElement).offsetWidth;
  const [x, y] = [frame.clientLeft + parseFloat(paddingLeft), frame.clientTop + parseFloat(paddingTop)];
  return { x: left + x * scale, y: top + y * scale, scale };
}

/** A point of the document of `el`, as a point of the tab. */
function inTab(el: Element, point: Point): Point {
  const frame = frameOf(el);
  if (!frame) return point;
  const { x, y, scale } = insetOf(frame);
  return inTab(frame, { x: x + point.x * scale, y: y + point.y * scale });
}

/** The top element at a point, looking into shadow roots and into frames of our own origin. */
function hitAt(root: Document | ShadowRoot, point: Point): Element | null {
  const hit = root.elementFromPoint(point.x, point.y);
  if (hit && isFrame(hit) && hit.contentDocument) {
    const { x, y, scale } = insetOf(hit);
    return hitAt(hit.contentDocument, { x: (point.x - x) / scale, y: (point.y - y) / scale });
  }
  const shadow = hit?.getRootNode() === root && shadowOf(hit);
  return shadow ? hitAt(shadow, point) : hit;
}

/** A label with no words may still draw its checkbox, beside itself. */
function boxBefore(el: Element): DOMRect {
  const [{ x, y }, { left, top, width, height }] = [el.getBoundingClientRect(), getComputedStyle(el, "::before")];
  return new DOMRect(x + parseFloat(left), y + parseFloat(top), parseFloat(width), parseFloat(height));
}

function probe(el: Element): Aim {
  // A link around a floating image has no box of its own.
  const boxes = [el, ...el.children].flatMap((part) => [...part.getClientRects()]);
  const box = boxes.find((rect) => rect.width && rect.height) ?? boxBefore(el);
  if (!(box.width && box.height && Number.isFinite(box.x + box.y))) return { obstacle: "gone" };
  const hits = SPOTS.values().map(([across, down]) => {
    const point = inTab(el, { x: box.left + box.width * across, y: box.top + box.height * down });
    return { ...point, hit: hitAt(document, point) };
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

/** For an element that does not show: where the pointer would bring it out, if anywhere. */
function aimAtHidden(el: Element): Aim {
  const path = [...lineage(el)];
  const around = path.findIndex(isShown);
  const point = around > 0 && path.slice(0, around).some(hoverTest()) ? aim(path[around]) : undefined;
  return point && "x" in point ? { obstacle: "hidden", hover: point } : { obstacle: "gone" };
}

/** A point where a person could click `el`, scrolling if need be. */
export function aim(el: Element): Aim {
  if (!el.isConnected) return { obstacle: "gone" };
  if (!isShown(el)) return aimAtHidden(el);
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
  // The main frame hears nothing of a click in another.
  if (frameOf(el)) guardClicks(el.ownerDocument.defaultView!);
}

/** Ends `arm`. @returns whether a click was cancelled, because the page had moved since `aim`. */
export function disarm(): boolean {
  const missed = guarded?.outcome === "missed";
  guarded = undefined;
  return missed;
}

function guard(event: Event): void {
  if (!guarded || !event.isTrusted) return;
  const [{ el }, hit] = [guarded, event.composedPath()[0] as Element];
  // Of a click in a closed shadow root, only the host is told.
  const hasLanded = reaches(el, hit) || (shadowOf(hit)?.mode === "closed" && isWithin(hit, el));
  guarded.outcome ??= hasLanded ? "landed" : "missed";
  if (guarded.outcome === "landed") return;
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** In the main frame it has to run before the page's own scripts, so that its listeners come first. */
export function guardClicks(frame: EventTarget = globalThis): void {
  for (const type of ["pointerdown", "mousedown", "pointerup", "mouseup", "click"]) {
    frame.addEventListener(type, guard, true);
  }
}
