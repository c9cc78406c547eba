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

interface Timer {
  run(): void;
  /** `other` is one that no input has set off. */
  cause: "input" | "hover" | "other";
  /** Set where it waits for a pause in the typing, or in the changes of a form. */
  waitsFor?: "typing" | "changes";
}

const timers = new Map<number, Timer>();
let chain = 0;

export const hasInputTimers = (): boolean => timers.values().some(({ cause }) => cause === "input");
export const hasHoverTimers = (): boolean => timers.values().some(({ cause }) => cause === "hover");

/** Counts the other short timers that are waiting now as set off by the last input. */
export function adoptShortTimers(waitsFor?: Timer["waitsFor"]): void {
  for (const timer of timers.values()) if (timer.cause === "other") Object.assign(timer, { cause: "input", waitsFor });
}

function runEarly(pause: Timer["waitsFor"]): void {
  for (const [id, { run, waitsFor }] of [...timers]) {
    if (waitsFor !== pause || !timers.has(id)) continue;
    clearTimeout(id);
    run();
  }
}

/** Runs the debounced callbacks now. The driver calls it once it has typed a whole text. */
export const endTyping = (): void => runEarly("typing");

/** The same for those that wait for further changes, since the driver makes the next only after they have run. */
export const endChanges = (): void => runEarly("changes");

/** Has to run before the page's own scripts, which keep their own references to `setTimeout`. */
export function trackInputTimers(): void {
  const { setTimeout: set, clearTimeout: clear } = globalThis;
  const tracked = (callback: unknown, ms = 0, ...args: unknown[]): unknown => {
    const event = globalThis.event?.type ?? "";
    const depth = chain ? chain + 1 : Number(INPUT_EVENTS.test(event));
    if (depth > LONGEST_CHAIN || ms > LONGEST_MS || typeof callback !== "function") {
      return set(callback as () => void, ms, ...args as []);
    }
    const run = (): void => {
      timers.delete(id);
      chain = depth;
      try {
        callback(...args);
      } finally {
        chain = 0;
      }
    };
    const id = Number(set(run, ms));
    const waitsFor = chain
      ? undefined
      : TYPING_EVENTS.test(event)
      ? "typing"
      : event === "change"
      ? "changes"
      : undefined;
    timers.set(id, { run, cause: depth ? "input" : event === "mouseenter" ? "hover" : "other", waitsFor });
    return id;
  };
  const untracked = (id: number): void => {
    timers.delete(id);
    clear(id);
  };
  // A throttle may serve a change with a timer that it has set earlier.
  addEventListener("change", () => adoptShortTimers("changes"), true);
  Object.assign(globalThis, { setTimeout: tracked, clearTimeout: untracked });
}
