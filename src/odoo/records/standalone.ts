/** A page of Odoo's as one file, which needs no login to be read. */
import { Buffer } from "node:buffer";
import type { Rpc } from "../client/rpc.ts";

const POLICY = `<meta charset="utf-8">` +
  `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:">`;
const PART = /<(link|img)\b(?:[^>"]|"[^"]*")*>/g;
const SCRIPT = /<script\b[^>]*?(?:\/>|>[^]*?<\/script>)/g;
/** Rules that would fetch something, which the policy then blocks with an error each. */
const FETCHING_RULE = /@font-face\s*\{[^}]*\}|@import\s*(?:url\([^)]*\)|"[^"]*"|'[^']*')[^;]*;/g;
const AT_ONCE = 4;

const attribute = (tag: string, name: string): string | undefined =>
  tag.match(new RegExp(`\\s${name}="([^"]*)"`))?.[1].replaceAll("&amp;", "&");

function addressIn(tag: string): string | undefined {
  if (tag.startsWith("<img")) return attribute(tag, "src");
  return attribute(tag, "rel") === "stylesheet" ? attribute(tag, "href") : undefined;
}

/** A part that Odoo does not give is dropped. An image from elsewhere stays, and the policy keeps it from loading. */
async function inlined(rpc: Rpc, tag: string, signal: AbortSignal): Promise<string> {
  const address = addressIn(tag);
  if (!address || !/^\/(?!\/)/.test(address)) return tag.startsWith("<img") ? tag : "";
  const response = await rpc.fetch(address, {}, signal).catch(() => signal.throwIfAborted());
  const bytes = Buffer.from(await response?.arrayBuffer() ?? new ArrayBuffer(0));
  const type = response?.ok && response.headers.get("Content-Type")?.match(/^(image\/[\w+.-]+|text\/css)/)?.[0];
  if (!type) return "";
  if (type === "text/css") {
    return `<style>${bytes.toString().replace(FETCHING_RULE, "").replaceAll("</", "<\\/")}</style>`;
  }
  return tag.replace(/\ssrc="[^"]*"/, ` src="data:${type};base64,${bytes.toString("base64")}"`);
}

/** Takes in its styles and images, and drops its scripts and web fonts. */
export async function standalone(rpc: Rpc, page: string, signal: AbortSignal): Promise<string> {
  const html = page.replace(SCRIPT, "");
  const parts = new Map<string, string>();
  const queue = new Set(html.match(PART)).values();
  await Promise.all(Array.from({ length: AT_ONCE }, async () => {
    for (const tag of queue) parts.set(tag, await inlined(rpc, tag, signal));
  }));
  return html.replace(PART, (tag) => parts.get(tag) ?? tag).replace(/^\s*(<!doctype[^>]*>)?/i, `$1${POLICY}`);
}
