/** Sends our own requests, with the certificates and the proxy of `Access`. No redirect is followed. */
import type { IncomingMessage } from "node:http";
import type { Agent } from "node:https";
import type { Access } from "../../core/access.ts";
import { proxyFor } from "../../core/proxy.ts";

export interface Sending {
  method: string;
  headers: Headers;
  body: string;
  signal: AbortSignal;
  /** A request on a connection that was used before may be sent twice, so one that may write asks for a new one. */
  isUnpooled: boolean;
}

export type Send = (url: string, sending: Sending) => Promise<Response>;

/** It takes long to load, and an Odoo on plain HTTP never needs it. */
const tls = () => import("node:tls");

const clients = new Map<string, Deno.HttpClient>();
const agents = new WeakMap<Access, Map<string, Agent>>();

async function byFetch(url: string, { body, isUnpooled, ...init }: Sending): Promise<Response> {
  const trust = url.startsWith("https:") ? await tls() : undefined;
  const client = clients.getOrInsertComputed(
    `${Boolean(trust)} ${isUnpooled}`,
    () =>
      Deno.createHttpClient({
        caCerts: trust?.getCACertificates("system"),
        ...isUnpooled && { poolMaxIdlePerHost: 0 },
      }),
  );
  const options = { ...init, body: body || undefined, redirect: "manual" as const, client };
  return await fetch(url, options);
}

function responseOf(reply: IncomingMessage): Response {
  const { statusCode: status = 0, rawHeaders: raw } = reply;
  const headers = new Headers(raw.flatMap((name, at): [string, string][] => at % 2 ? [] : [[name, raw[at + 1]]]));
  if ([204, 205, 304].includes(status)) return reply.resume() && new Response(null, { status, headers });
  const bytes = ReadableStream.from<Uint8Array<ArrayBuffer>>(reply);
  const isPacked = headers.get("Content-Encoding") === "gzip";
  return new Response(isPacked ? bytes.pipeThrough(new DecompressionStream("gzip")) : bytes, { status, headers });
}

/** `fetch` refuses a certificate that is its own authority, which is the kind that `openssl req -x509` makes. */
async function byNode(access: Access, url: string, sending: Sending): Promise<Response> {
  const { method, headers, body, signal, isUnpooled } = sending;
  const [https, { getCACertificates }] = await Promise.all([import("node:https"), tls()]);
  const proxy = proxyFor(access.proxies, new URL(url))?.href;
  const agent = agents.getOrInsert(access, new Map()).getOrInsertComputed(
    `${proxy} ${isUnpooled}`,
    () =>
      new https.Agent({
        ca: [...getCACertificates("bundled"), ...getCACertificates("system"), ...access.certificates.map(String)],
        keepAlive: !isUnpooled,
        ...proxy && { proxyEnv: { HTTPS_PROXY: proxy } },
      }),
  );
  const options = { method, agent, signal, headers: { ...Object.fromEntries(headers), "accept-encoding": "gzip" } };
  const reply = await new Promise<IncomingMessage>((resolve, reject) =>
    https.request(url, options, resolve).on("error", reject).end(body || undefined)
  );
  return responseOf(reply);
}

export function sendDirectly(access: Access | undefined, url: string, sending: Sending): Promise<Response> {
  return access?.certificates.length && url.startsWith("https:") ? byNode(access, url, sending) : byFetch(url, sending);
}
