/**
 * The page's writes are sent from here. When a connection that it has used before breaks ahead of the reply, Chromium
 * sends the request again, though Odoo may have committed it.
 */
import { accessOf } from "../../../profiles/reading.ts";
import type { InterceptedRequest, Verdict } from "../../browser/intercept.ts";
import type { Rpc } from "../client/rpc.ts";

/** Whether a request is JSON that may write. An upload is left to the browser, which alone has the file's bytes. */
export function mayWrite({ type, method, url, headers, body }: InterceptedRequest): boolean {
  const isJson = Boolean(body && new Headers(headers).get("Content-Type")?.includes("json"));
  return isJson && (type === "XHR" || type === "Fetch") && accessOf(method, url, body) === "unknown";
}

export async function sendOnce(
  rpc: Rpc,
  request: InterceptedRequest,
  signal: AbortSignal,
): Promise<Verdict> {
  const { method, url, headers, body } = request;
  try {
    const { pathname, search } = new URL(url);
    const reply = await rpc.fetch(pathname + search, { method, headers, body }, signal);
    // The body is handed on unpacked, so the headers that describe its packing are left out.
    const passed = [...reply.headers].filter(([name]) => !/^(set-cookie|\w+-encoding|content-length)$/.test(name));
    return { status: reply.status, headers: passed, bytes: await reply.bytes() };
  } catch {
    return "break";
  }
}
