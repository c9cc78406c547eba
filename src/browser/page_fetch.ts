/** Requests that a hidden page sends for us, with whatever lets its browser in: a password, a certificate, a proxy. */
import type { Browser } from "./browser.ts";
import { Tab } from "./tab.ts";

interface Reply {
  status: number;
  headers: [string, string][];
  base64: string;
}

/** A page cannot see where a redirect leads, and gets the status 0 for it. */
const FETCH = `async (url, init) => {
  const reply = await fetch(url, { ...init, redirect: "manual", cache: "no-store" });
  const [reader, blob] = [new FileReader(), await reply.blob()];
  await new Promise((resolve) => Object.assign(reader, { onloadend: resolve }).readAsDataURL(blob));
  return { status: reply.status || 303, headers: [...reply.headers], base64: reader.result.split("base64,")[1] ?? "" };
}`;

/** The requests go with the browser's cookies. The page closes with our connection to the browser. */
export async function pageFetch(browser: Browser, origin: string, signal: AbortSignal) {
  const target = { url: "about:blank", hidden: true, background: true, browserContextId: browser.contextId };
  const tab = await Tab.attach(browser, (await browser.channel.send("Target.createTarget", target, signal)).targetId);
  await tab.channel.send("Page.enable", {}, signal);
  // Any small document of that origin will do, even its page for a missing file.
  await tab.load(`${origin}/robots.txt`, signal);
  await tab.when(() => tab.documents > 0 && !tab.loading, signal);
  return async (
    url: string,
    { method, headers, body, signal }: { method: string; headers: Headers; body: string; signal: AbortSignal },
  ): Promise<Response> => {
    const args = JSON.stringify([url, { method, headers: [...headers], body: body || undefined }]);
    const { base64, ...init } = await tab.evaluate(`(${FETCH})(...${args})`, signal) as Reply;
    return new Response(base64 ? Uint8Array.fromBase64(base64) : null, init);
  };
}
