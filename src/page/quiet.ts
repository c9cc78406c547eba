/** Waiting for the page, by conditions. */

/** The next animation frame with all that it sets off. Odoo renders and batches on frames. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** One wait lasts at most this long, so that the driver hears what it is waiting for, and no wait outlives its call. */
const REPORT_MS = 400;

/** Resolves with nothing once the page is idle before and after a frame, or else with what keeps it busy. */
export async function quiet(busy: () => string | undefined): Promise<string | undefined> {
  const start = performance.now();
  for (let before = busy();;) {
    await nextFrame();
    const now = busy();
    if (!before && !now) return undefined;
    if (now && performance.now() - start > REPORT_MS) return now;
    before = now;
  }
}
