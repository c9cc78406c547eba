import { parseSetCookie } from "cookie";
import type { Protocol } from "devtools-protocol";
import type { Channel } from "./cdp.ts";

/** Where an HTTP client keeps its cookies for one origin. */
export interface CookieJar {
  read(): Promise<Map<string, string>>;
  /** Takes `Set-Cookie` headers. */
  write(headers: string[]): Promise<void>;
}

/** The value stays as the server encoded it, since it is only ever sent back. */
function parse(header: string): Protocol.Network.CookieParam {
  const { name, value = "", httpOnly = false, secure = false, maxAge } = parseSetCookie(header, { decode: String });
  return { name, value, httpOnly, secure, expires: maxAge === undefined ? undefined : Date.now() / 1000 + maxAge };
}

/** The cookies of a tab, so that our own requests share the page's Odoo session. */
export function cookiesOf(tab: Channel, url: string): CookieJar {
  return {
    async read() {
      const { cookies } = await tab.send("Network.getCookies", { urls: [url] });
      return new Map(cookies.map(({ name, value }) => [name, value]));
    },
    async write(headers) {
      const cookies = headers.map((header) => ({ ...parse(header), url, path: "/" }));
      if (cookies.length) await tab.send("Network.setCookies", { cookies });
    },
  };
}

/** Cookies in memory. `headers` keeps each `Set-Cookie` header, to be passed on to another jar. */
export class MemoryJar implements CookieJar {
  readonly headers: string[] = [];

  constructor(readonly cookies: Map<string, string> = new Map()) {}

  read(): Promise<Map<string, string>> {
    return Promise.resolve(this.cookies);
  }

  write(headers: string[]): Promise<void> {
    this.headers.push(...headers);
    for (const { name, value } of headers.map(parse)) this.cookies.set(name, value);
    return Promise.resolve();
  }
}
