/** `--read-only`, for the page's requests. `Rpc` holds our own to the same rule. */
import { accessOf, refusalReply } from "../../../profiles/reading.ts";
import type { InterceptedRequest, Verdict } from "../../browser/intercept.ts";
import type { Failure } from "../../core/failure.ts";
import { readOnlyRefusal } from "../client/rpc.ts";

/** What a guard makes of a request. */
export interface Judgement {
  verdict: Verdict;
  /** Why it was not sent. */
  refusal?: Failure;
  /** Whether the page can do without it, so that the refusal is logged and fails no action. */
  isMinor?: boolean;
}

/** Chromium's resource types for the parts of a page that carry no action. */
const ASSETS = ["Image", "Font", "Media", "Manifest", "Stylesheet", "Script", "Other"];

export function judgeReading({ method, url, body, type }: InterceptedRequest): Judgement {
  const access = accessOf(method, url, body);
  if (access === "reads") return { verdict: "pass" };
  if (access === "background") return { verdict: { json: { jsonrpc: "2.0", id: null, result: {} } } };
  const refusal = readOnlyRefusal(url, body);
  const verdict = type === "XHR" || type === "Fetch" ? { json: refusalReply(refusal.message) } : "block";
  return { verdict, refusal, isMinor: method === "GET" && ASSETS.includes(type) };
}
