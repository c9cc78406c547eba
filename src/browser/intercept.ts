import { Buffer } from "node:buffer";
import type { Channel } from "./cdp.ts";

export interface InterceptedRequest {
  url: string;
  method: string;
  /** Chromium's resource type. */
  type: string;
  frameId: string;
  headers: Record<string, string>;
  body: string;
}

interface Reply {
  status: number;
  headers: [string, string][];
  bytes: Uint8Array;
}

interface Amendment {
  amended: Partial<Pick<InterceptedRequest, "headers" | "body">>;
}

/** What to do with a request: continue it, amended or not, abort it, fail it as a broken connection would, or fulfil it. */
export type Verdict = "pass" | "block" | "break" | Amendment | { json: unknown } | Reply;

function jsonReply(json: unknown): Reply {
  return { status: 200, headers: [["Content-Type", "application/json"]], bytes: Buffer.from(JSON.stringify(json)) };
}

/** The same verdict, with further headers on a request that goes on. They are not carried over to a redirect. */
export function withHeaders(verdict: Verdict, request: InterceptedRequest, more: Record<string, string>): Verdict {
  const amended = verdict === "pass" ? {} : typeof verdict === "object" && "amended" in verdict && verdict.amended;
  if (!amended || !Object.keys(more).length) return verdict;
  const kept = Object.entries(amended.headers ?? request.headers).filter(([name]) => !more[name.toLowerCase()]);
  return { amended: { ...amended, headers: { ...Object.fromEntries(kept), ...more } } };
}

/** Holds every request on `channel`, redirects included, until `judge` has seen it. */
export async function intercept(
  channel: Channel,
  judge: (request: InterceptedRequest) => Verdict | Promise<Verdict>,
  proxyLogin?: { username: string; password: string },
): Promise<void> {
  channel.on(
    "Fetch.authRequired",
    ({ requestId, authChallenge: { source } }) =>
      channel.tell("Fetch.continueWithAuth", {
        requestId,
        authChallengeResponse: source === "Proxy"
          ? { response: "ProvideCredentials", ...proxyLogin }
          : { response: "Default" },
      }),
  );
  channel.on("Fetch.requestPaused", async ({ requestId, frameId, resourceType: type, request }) => {
    const { url, method, headers, postData: body = "" } = request;
    const verdict = await judge({ url, method, type, frameId, headers, body });
    if (verdict === "pass") return channel.tell("Fetch.continueRequest", { requestId });
    // "Aborted" leaves the page in place, where any other reason would show Chromium's error page.
    if (verdict === "block") return channel.tell("Fetch.failRequest", { requestId, errorReason: "Aborted" });
    if (verdict === "break") return channel.tell("Fetch.failRequest", { requestId, errorReason: "ConnectionFailed" });
    if ("amended" in verdict) {
      const { headers, body } = verdict.amended;
      return channel.tell("Fetch.continueRequest", {
        requestId,
        headers: headers && Object.entries(headers).map(([name, value]) => ({ name, value })),
        postData: body && Buffer.from(body).toString("base64"),
      });
    }
    const reply = "json" in verdict ? jsonReply(verdict.json) : verdict;
    return channel.tell("Fetch.fulfillRequest", {
      requestId,
      responseCode: reply.status,
      // Chromium has no phrase of its own for a code such as a CDN's 520, and would leave the request hanging.
      responsePhrase: String(reply.status),
      responseHeaders: reply.headers.map(([name, value]) => ({ name, value })),
      body: reply.bytes.toBase64(),
    });
  });
  await channel.send("Fetch.enable", { patterns: [{ urlPattern: "*" }], handleAuthRequests: Boolean(proxyLogin) });
}
