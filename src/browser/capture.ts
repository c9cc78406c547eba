import type { Tab } from "./tab.ts";

/** Model APIs refuse taller images. */
const MAX_HEIGHT = 7_800;

/** A PNG of the tab, in base64. */
export async function capture(tab: Tab, signal: AbortSignal): Promise<string> {
  return (await tab.ask<{ data: string }>("Page.captureScreenshot", { format: "png" }, signal)).data;
}

/** The same as a JPEG, which is quicker to make and a fifth of the size. */
export async function captureJpeg(tab: Tab, signal: AbortSignal): Promise<string> {
  return (await tab.ask<{ data: string }>("Page.captureScreenshot", { format: "jpeg", quality: 75 }, signal)).data;
}

/** Runs `work` with the viewport `extra` pixels taller. Odoo scrolls inside the page, so only this shows all of it. */
export async function whileTaller<T>(tab: Tab, extra: number, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  if (extra <= 0) return await work();
  const { cssVisualViewport: view } = await tab.ask<{ cssVisualViewport: Record<string, number> }>(
    "Page.getLayoutMetrics",
    {},
    signal,
  );
  const height = Math.min(MAX_HEIGHT, Math.ceil(view.clientHeight + extra));
  await tab.ask(
    "Emulation.setDeviceMetricsOverride",
    { width: 0, height, deviceScaleFactor: 0, mobile: false },
    signal,
  );
  try {
    return await work();
  } finally {
    await tab.channel.tell("Emulation.clearDeviceMetricsOverride");
  }
}
