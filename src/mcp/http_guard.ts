/** Who may speak to the HTTP server. */
import { createHash, timingSafeEqual } from "node:crypto";
import { isIP } from "node:net";
import { isLoopback } from "../core/address.ts";
import type { HttpOptions } from "../core/http_options.ts";

/** An HTTP refusal, with the JSON-RPC error that MCP clients show. */
export function refusal(status: number, message: string, headers?: HeadersInit, code = -32_000): Response {
  return Response.json({ jsonrpc: "2.0", error: { code, message }, id: null }, { status, headers });
}

/** Against DNS rebinding: a web page can point its own host name at this machine, but not an IP address. */
function isOurs(hostname: string, { host, allowedHosts }: HttpOptions): boolean {
  if (isLoopback(hostname) || hostname === host || allowedHosts.includes(hostname)) return true;
  return !isLoopback(host) && isIP(hostname.replace(/^\[|\]$/g, "")) > 0;
}

function isSameOrigin(origin: string, host: string): boolean {
  const protocol = origin.match(/^https?:/)?.[0];
  return protocol !== undefined && origin === URL.parse(`${protocol}//${host}`)?.origin;
}

/** Compares digests, which have one length, so that the time taken does not reveal the token's length. */
function hasToken(authorization: string | null, token: string): boolean {
  const digest = (text: string): Uint8Array => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(authorization?.match(/^Bearer +(\S+)$/i)?.[1] ?? ""), digest(token));
}

/** @returns the refusal of a request that is not let in. It repeats nothing of the request. */
export function guard(headers: Headers, options: HttpOptions, token: string | undefined): Response | undefined {
  const host = headers.get("host") ?? "";
  const hostname = /^([\w.-]+|\[[\da-f:.]+\])(:\d+)?$/i.test(host) && URL.parse(`http://${host}`)?.hostname;
  if (!hostname || !isOurs(hostname, options)) {
    return refusal(403, "The Host header does not name this server. A person can add a name with --allow-host.");
  }
  const origin = headers.get("origin");
  if (origin !== null && !isSameOrigin(origin, host)) return refusal(403, "Pages of another Origin are not served.");
  if (token && !hasToken(headers.get("authorization"), token)) {
    return refusal(401, 'Send the header "Authorization: Bearer" with the value of ODOO_MCP_HTTP_TOKEN.', {
      "WWW-Authenticate": "Bearer",
    });
  }
}
