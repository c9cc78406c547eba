/** Waiting for the page, by conditions. */

/** Resolves after the next animation frame and all its callbacks. Odoo renders and batches in those. */
export function nextFrame(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
}

/** A busy page answers after this long, so that a timeout can name its cause and no wait outlives its tool call. */
const REPORT_MS = 400;

/** Resolves with nothing once the page is idle before and after a frame, or else with what keeps it busy. */
export async function waitForIdle(busy: () => string | undefined): Promise<string | undefined> {
  const start = performance.now();
  for (let before = busy();;) {
    await nextFrame();
    const now = busy();
    if (!before && !now) return undefined;
    if (now && performance.now() - start > REPORT_MS) return now;
    before = now;
  }
}
