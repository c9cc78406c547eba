/**
 * A web client may stay empty and show no error, as at the address of a deleted record or of a form that it cannot open
 * again. The only sign is that it stops making requests.
 */

const SILENCE_MS = 3_000;

let lastReply = 0;
new PerformanceObserver(() => lastReply = performance.now()).observe({ type: "resource" });

export const hasFallenSilent = (): boolean => performance.now() - lastReply >= SILENCE_MS;
