/**
 * The short timers that a click or a key has set off: debounces and throttles. Older widgets give no other sign that
 * they still have something to do. Those that the pointer sets off by resting somewhere are kept apart, since most of
 * them only show a tooltip.
 */

const INPUT_EVENTS = /^(click|mouse(down|up)|key|input|change|paste|submit|focus|blur)/;
const TYPING_EVENTS = /^(key|input)/;
const LONGEST_MS = 600;
/** A timer may set another, but a chain longer than this is taken for polling and not waited for. */
const LONGEST_CHAIN = 3;

const pending = new Set<unknown>();
/** The other short timers, which nothing of ours has set off. */
const unrelated = new Set<unknown>();
const hovering = new Set<unknown>();
/** The callbacks that wait for a pause in the typing, by the id of their timer. */
const debounced = new Map<number, () => void>();
let chain = 0;

export const hasInputTimers = (): boolean => pending.size > 0;
export const hasHoverTimers = (): boolean => hovering.size > 0;

/** Counts the short timers that are waiting now as set off by the last input. A throttle serves it with an earlier one. */
export function adoptShortTimers(): void {
  for (const id of unrelated) pending.add(id);
}

/** Runs the debounced callbacks now. The driver calls it once it has typed a whole text. */
export function endTyping(): void {
  for (const [id, run] of [...debounced]) {
    if (!debounced.has(id)) continue;
    clearTimeout(id);
    run();
  }
}

/** Has to run before the page's own scripts, which keep their own references to `setTimeout`. */
export function trackInputTimers(): void {
  const { setTimeout: set, clearTimeout: clear } = globalThis;
  const tracked = (callback: unknown, ms = 0, ...args: unknown[]): unknown => {
    const cause = globalThis.event?.type ?? "";
    const depth = chain ? chain + 1 : Number(INPUT_EVENTS.test(cause));
    const timers = depth ? pending : cause === "mouseenter" ? hovering : unrelated;
    if (depth > LONGEST_CHAIN || ms > LONGEST_MS || typeof callback !== "function") {
      return set(callback as () => void, ms, ...args as []);
    }
    const run = (): void => {
      timers.delete(id);
      pending.delete(id);
      debounced.delete(id);
      chain = depth;
      try {
        callback(...args);
      } finally {
        chain = 0;
      }
    };
    const id = Number(set(run, ms));
    timers.add(id);
    if (!chain && TYPING_EVENTS.test(cause)) debounced.set(id, run);
    return id;
  };
  const untracked = (id: number): void => {
    pending.delete(id);
    hovering.delete(id);
    unrelated.delete(id);
    debounced.delete(id);
    clear(id);
  };
  addEventListener("change", adoptShortTimers, true);
  Object.assign(globalThis, { setTimeout: tracked, clearTimeout: untracked });
}
