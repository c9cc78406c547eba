/** `--read-only`, for the browser's requests and for our own. */
import { accessOf, refusalReply } from "../../../profiles/reading.ts";
import { callIn } from "../../../profiles/wire.ts";
import type { InterceptedRequest, Verdict } from "../../browser/intercept.ts";
import { Failure } from "../../core/failure.ts";
import type { Journal } from "../tab/journal.ts";

function refusal(url: string, body: string): Failure {
  const call = callIn(body);
  const what = call ? `${call.model}.${call.method}` : new URL(url).pathname;
  return new Failure(
    "forbidden",
    `odoo-hands runs with --read-only, and ${what} is not known to only read, so it was not sent. ` +
      `click_button "discard" drops a form's changes.`,
  );
}

/** @throws `forbidden` */
export function requireReading(verb: string, url: string, body: string): void {
  if (accessOf(verb, url, body) !== "reads") throw refusal(url, body);
}

/** What a page can do without. */
const TRIMMINGS = ["Image", "Font", "Media", "Manifest", "Stylesheet", "Script", "Other"];

export function judgeReading({ method, url, body, type }: InterceptedRequest, journal: Journal): Verdict {
  const access = accessOf(method, url, body);
  if (access === "reads") return "pass";
  if (access === "chore") return { json: { jsonrpc: "2.0", id: null, result: {} } };
  const failure = refusal(url, body);
  if (method === "GET" && TRIMMINGS.includes(type)) journal.log({ kind: "network", message: failure.message });
  else journal.fail("network", failure);
  return type === "XHR" || type === "Fetch" ? { json: refusalReply(failure.message) } : "block";
}
