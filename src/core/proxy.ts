/** `HTTPS_PROXY`, `HTTP_PROXY` and `NO_PROXY`, read once for the browser and for our own requests. */
import { BlockList, isIP } from "node:net";
import { isLoopback } from "./address.ts";
import { unlessThrows } from "./failure.ts";

export interface Proxies {
  http?: URL;
  https?: URL;
  /** Names, each with its subdomains; addresses; ranges such as 10.0.0.0/8; or `*`. */
  bypass: string[];
}

export function readProxies(variables: Record<string, string | undefined>): Proxies {
  const read = (name: string): string => (variables[name.toLowerCase()] || variables[name] || "").trim();
  const address = (text: string): URL | undefined =>
    URL.parse(text.includes("://") ? text : `http://${text}`) ?? undefined;
  const bypass = read("NO_PROXY").toLowerCase().split(/[\s,]+/).map((entry) => entry.replace(/^\*?\./, ""));
  return { http: address(read("HTTP_PROXY")), https: address(read("HTTPS_PROXY")), bypass: bypass.filter(Boolean) };
}

function covers(entry: string, host: string): boolean {
  const [network, bits] = entry.split("/");
  if (!bits || !isIP(host)) return entry === "*" || `.${host}`.endsWith(`.${entry}`);
  const [range, family] = [new BlockList(), isIP(host) === 6 ? "ipv6" : "ipv4"] as const;
  unlessThrows(() => range.addSubnet(network, Number(bits), family));
  return range.check(host, family);
}

/** A proxy never sees what is meant for this machine, the password above all. */
export function proxyFor(proxies: Proxies, { protocol, hostname }: URL): URL | undefined {
  const host = hostname.replace(/^\[|\]$/g, "");
  if (isLoopback(hostname) || proxies.bypass.some((entry) => covers(entry, host))) return undefined;
  return protocol === "https:" ? proxies.https : proxies.http;
}

/** The same for Deno's `fetch`. */
export function proxyVariables({ http, https, bypass }: Proxies): Record<string, string> {
  return {
    ...http && { HTTP_PROXY: http.href },
    ...https && { HTTPS_PROXY: https.href },
    NO_PROXY: [...bypass, "localhost", "127.0.0.0/8", "::1"].join(),
  };
}

/** The same for Chromium, which leaves loopback out by itself, and asks for the proxy's password when it needs it. */
export function proxyFlags({ http, https, bypass }: Proxies): string[] {
  const servers = Object.entries({ http, https }).flatMap(([scheme, url]) =>
    url ? `${scheme}=${url.protocol}//${url.host}` : []
  );
  const rules = bypass.flatMap((entry) =>
    isIP(entry) === 6 ? `[${entry}]` : isIP(entry) || /[*/]/.test(entry) ? entry : [entry, `*.${entry}`]
  );
  return servers.length ? [`--proxy-server=${servers.join(";")}`, `--proxy-bypass-list=${rules.join(";")}`] : [];
}

export function proxyLogin({ http, https }: Proxies): { username: string; password: string } | undefined {
  const url = [https, http].find((url) => url?.username);
  const decoded = (text: string): string => unlessThrows(() => decodeURIComponent(text)) ?? text;
  return url && { username: decoded(url.username), password: decoded(url.password) };
}
