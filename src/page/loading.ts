/** Parts of a page that are still on their way, though no request is out: a frame, a spinner, a canvas. */
import { all } from "./dom.ts";
import { runOn } from "./reader/canvas.ts";
import { chartOn } from "./reader/charts.ts";

/** Some spinners are ornaments, and never go. Each is waited for this long, once. */
const PATIENCE_MS = 3_000;

const firstSeen = new WeakMap<object, number>();

function isRecent(thing: object): boolean {
  if (!firstSeen.has(thing)) firstSeen.set(thing, performance.now());
  return performance.now() - firstSeen.get(thing)! < PATIENCE_MS;
}

function isInSight(el: Element): boolean {
  if (!el.checkVisibility({ visibilityProperty: true, opacityProperty: true })) return false;
  const { width, top, bottom } = el.getBoundingClientRect();
  return width > 0 && bottom > 0 && top < innerHeight;
}

/** Whether something in `root` is loading. `spinners` is a selector. */
export function isLoading(root: Element | undefined, spinners: string): boolean {
  if (all(root, spinners).filter(isInSight).filter(isRecent).length) return true;
  // A spreadsheet fades from a cell's old text to its new one. A chart has its figures from the start.
  const runs = all(root, "canvas").flatMap((canvas) => !chartOn(canvas) && runOn(canvas) || []);
  if (runs.filter(isRecent).length) return true;
  return all<HTMLIFrameElement>(root, "iframe").filter(isInSight).some(({ contentDocument: inner }) =>
    inner && ((inner.readyState !== "complete" && isRecent(inner)) || isLoading(inner.body, spinners))
  );
}

/**
 * Whether a script is fading or sliding something, which it does between one content and the next. The animations of a
 * style sheet are ornaments, and do not count.
 */
export function isAnimating(): boolean {
  const scripted = document.getAnimations().filter((animation) =>
    animation.constructor === Animation && animation.playState === "running"
  );
  const byJQuery: object[] = Reflect.get(globalThis, "jQuery")?.timers ?? [];
  return [...scripted, ...byJQuery].filter(isRecent).length > 0;
}
