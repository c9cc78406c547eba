// Does to the browser that a server has launched what a person or the system might.
import { Browser } from "../../src/browser/browser.ts";
import { Tab } from "../../src/browser/tab.ts";
import { eventually } from "./hands.ts";
import { childrenOf, isAlive } from "./processes.ts";

export async function withTab(hands, work) {
  const [pid] = await childrenOf(hands.pid);
  const [, profile] = (await Deno.readTextFile(`/proc/${pid}/cmdline`)).match(/--user-data-dir=([^\0 ]+)/);
  const [port] = (await Deno.readTextFile(`${profile}/DevToolsActivePort`)).split("\n");
  const browser = await Browser.attach(port, AbortSignal.timeout(30_000));
  try {
    const { targetId } = (await browser.pages()).find(({ url }) => url.startsWith("http"));
    await work(await Tab.attach(browser, targetId), browser.channel);
  } finally {
    await browser.close();
  }
}

export const LOSSES = {
  async "the browser killed"(hands) {
    const [pid] = await childrenOf(hands.pid);
    Deno.kill(pid, "SIGKILL");
    await eventually("the browser has ended", async () => !await isAlive(pid));
  },
  "the tab closed": (hands) =>
    withTab(hands, async ({ id: targetId, channel }, browser) => {
      await browser.tell("Target.closeTarget", { targetId });
      await eventually("the tab has closed", () => channel.ended.aborted);
    }),
  "the tab crashed": (hands) =>
    withTab(hands, async ({ channel }) => {
      await channel.send("Inspector.enable");
      await channel.tell("Page.crash");
    }),
};

/** Puts another tab in front, and minimises the window. */
export const hide = (hands) =>
  withTab(hands, async ({ id: targetId }, browser) => {
    await browser.send("Target.createTarget", { url: "about:blank" });
    const { windowId } = await browser.send("Browser.getWindowForTarget", { targetId });
    await browser.send("Browser.setWindowBounds", { windowId, bounds: { windowState: "minimized" } });
  });

/** A person's click on the first of these that is shown, and else on an empty part of the top bar. */
export const clickAsPerson = (hands, css) =>
  withTab(hands, async (tab) => {
    const middle = (css) => {
      const box = [...document.querySelectorAll(css)].find((el) => el.checkVisibility())?.getBoundingClientRect();
      return box ? { x: box.left + box.width / 2, y: box.top + box.height / 2 } : { x: innerWidth * 0.6, y: 5 };
    };
    const point = await tab.evaluate(`(${middle})(${JSON.stringify(css)})`, AbortSignal.timeout(30_000));
    for (const type of ["mousePressed", "mouseReleased"]) {
      await tab.channel.send("Input.dispatchMouseEvent", { type, ...point, button: "left", clickCount: 1 });
    }
  });
