import { Buffer } from "node:buffer";
import type { Channel } from "./cdp.ts";

export interface GatedRequest {
  url: string;
  method: string;
  /** Chromium's resource type. */
  type: string;
  frameId: string;
  body: string;
}

/** Let it through, drop it, or answer it with this JSON in the server's place. */
export type Verdict = "pass" | "block" | { json: unknown };

interface Paused {
  requestId: string;
  frameId: string;
  resourceType: string;
  request: { url: string; method: string; postData?: string };
}

/** Holds every request on `channel`, redirects included, until `judge` has seen it. */
export async function gate(
  channel: Channel,
  judge: (request: GatedRequest) => Verdict | Promise<Verdict>,
): Promise<void> {
  channel.on<Paused>("Fetch.requestPaused", async ({ requestId, frameId, resourceType: type, request }) => {
    const verdict = await judge({
      url: request.url,
      method: request.method,
      type,
      frameId,
      body: request.postData ?? "",
    });
    if (verdict === "pass") return channel.tell("Fetch.continueRequest", { requestId });
    // "Aborted" leaves the page in place, where any other reason would show Chromium's error page.
    if (verdict === "block") return channel.tell("Fetch.failRequest", { requestId, errorReason: "Aborted" });
    return channel.tell("Fetch.fulfillRequest", {
      requestId,
      responseCode: 200,
      responseHeaders: [{ name: "Content-Type", value: "application/json" }],
      body: Buffer.from(JSON.stringify(verdict.json)).toString("base64"),
    });
  });
  await channel.send("Fetch.enable", { patterns: [{ urlPattern: "*" }] });
}
