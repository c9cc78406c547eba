/** Parts of a page that are still on their way, though no request is out: a frame, or whatever shows a spinner. */
import { all } from "./dom.ts";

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
  return all<HTMLIFrameElement>(root, "iframe").filter(isInSight).some(({ contentDocument: inner }) =>
    inner && ((inner.readyState !== "complete" && isRecent(inner)) || isLoading(inner.body, spinners))
  );
}
