import type { Channel } from "./cdp.ts";

/**
 * Gives each shared worker the headers that `headersOf` has for the address of its script, before it runs. The handshake
 * of its websocket cannot be intercepted, and gets them in no other way.
 */
export async function setWorkerHeaders(
  browser: Channel,
  headersOf: (url: string) => Record<string, string>,
): Promise<void> {
  browser.on("Target.attachedToTarget", async ({ sessionId, targetInfo: { type, url } }) => {
    if (type !== "shared_worker") return;
    const worker = browser.session(sessionId);
    // A worker that waits answers nothing, so the commands are sent together. It takes them in order.
    await Promise.all([
      worker.tell("Network.enable"),
      worker.tell("Network.setExtraHTTPHeaders", { headers: headersOf(url) }),
      worker.tell("Runtime.runIfWaitingForDebugger"),
    ]);
  });
  await browser.send("Target.setAutoAttach", {
    autoAttach: true,
    waitForDebuggerOnStart: true,
    flatten: true,
    filter: [{ type: "shared_worker" }],
  });
}
