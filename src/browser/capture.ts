import { until } from "../core/deadline.ts";
import type { Params } from "./cdp.ts";
import type { Tab } from "./tab.ts";

/** Model APIs refuse taller images. */
const MAX_HEIGHT = 7_800;

const STALLED_MS = 400;

/** Chromium draws a background or minimised tab only during a screencast, so a screenshot that stalls starts one. */
async function screenshot(tab: Tab, params: Params<"Page.captureScreenshot">, signal: AbortSignal): Promise<string> {
  const shot = tab.ask("Page.captureScreenshot", params, signal).then(({ data }) => data);
  const stalled = AbortSignal.timeout(STALLED_MS);
  try {
    return await until(shot, stalled);
  } catch (error) {
    if (error !== stalled.reason) throw error;
  }
  const screencast = await until(tab.browser.channelTo(tab.id), signal);
  screencast.tell("Page.startScreencast", { maxWidth: 1, maxHeight: 1 });
  return await shot.finally(() => void tab.browser.channel.detach(screencast));
}

/** A PNG of the tab, in base64. */
export const capture = (tab: Tab, signal: AbortSignal): Promise<string> => screenshot(tab, { format: "png" }, signal);

/** The same as a JPEG, which is quicker to make and a fifth of the size. */
export const captureJpeg = (tab: Tab, signal: AbortSignal): Promise<string> =>
  screenshot(tab, { format: "jpeg", quality: 75 }, signal);

/** Runs `work` with the viewport `extra` pixels taller. Odoo scrolls inside the page, so only this shows all of it. */
export async function whileTaller<T>(tab: Tab, extra: number, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
  if (extra <= 0) return await work();
  const { cssVisualViewport: view } = await tab.ask("Page.getLayoutMetrics", {}, signal);
  const height = Math.min(MAX_HEIGHT, Math.ceil(view.clientHeight + extra));
  const metrics = { width: 0, height, deviceScaleFactor: 0, mobile: false };
  await tab.ask("Emulation.setDeviceMetricsOverride", metrics, signal);
  try {
    return await work();
  } finally {
    await tab.channel.tell("Emulation.clearDeviceMetricsOverride");
  }
}
