/** The flags of `--transport streamable-http`. */
import { isLoopback } from "./address.ts";
import { badArgument } from "./failure.ts";

export interface HttpOptions {
  /** As a URL has it: an IPv6 address is in brackets. */
  host: string;
  port: number;
  /** Further names that a request's `Host` may have. */
  allowedHosts: string[];
  maxClients: number;
  idleMs: number;
}

export const HTTP_FLAGS = {
  "transport": { type: "string" },
  "bind-host": { type: "string" },
  "bind-port": { type: "string" },
  "allow-host": { type: "string", multiple: true },
  "max-clients": { type: "string" },
  "idle-timeout": { type: "string" },
} as const;

type Flags =
  & { [Name in Exclude<keyof typeof HTTP_FLAGS, "allow-host"> | "attach" | "user-data-dir"]?: string }
  & { "allow-host"?: string[] };

/** The value of a flag that takes a whole number. */
export function numberOf(flag: string, text: string, least: number, most: number): number {
  const number = /^\d+$/.test(text) ? Number(text) : NaN;
  return number >= least && number <= most ? number : badArgument(`--${flag} takes a number from ${least} to ${most}.`);
}

export const idleMsOf = (seconds = "1800"): number => numberOf("idle-timeout", seconds, 1, 604_800) * 1000;

function hostOf(flag: string, text: string): string {
  const host = /^[\da-f.]*:[\da-f.]*:[\da-f:.]*$/i.test(text) ? `[${text}]` : text;
  const url = /^([\w.-]+|\[.+\])$/.test(host) ? URL.parse(`http://${host}`) : null;
  return url?.hostname ?? badArgument(`--${flag} takes a host name or an IP address, with no scheme or port.`);
}

/**
 * @returns nothing for stdio.
 * @throws `bad_argument`, also for a server that other machines could reach without a token.
 */
export function httpOptions(flags: Flags, token: string | undefined): HttpOptions | undefined {
  const { transport = "stdio" } = flags;
  if (transport === "stdio") {
    const stray = Object.keys(HTTP_FLAGS).find((name) => name !== "transport" && name in flags);
    return stray ? badArgument(`--${stray} needs --transport streamable-http.`) : undefined;
  }
  if (transport !== "streamable-http") badArgument("--transport takes stdio or streamable-http.");
  if (flags.attach || flags["user-data-dir"]) {
    badArgument("Over HTTP each client has a browser and a login of its own. Leave out --attach and --user-data-dir.");
  }
  if (token && !/^[!-~]+$/.test(token)) badArgument("ODOO_MCP_HTTP_TOKEN must be printable ASCII with no spaces.");
  const host = hostOf("bind-host", flags["bind-host"] ?? "127.0.0.1");
  const allowedHosts = (flags["allow-host"] ?? []).map((name) => hostOf("allow-host", name));
  const outside = [host, ...allowedHosts].find((name) => !isLoopback(name));
  if (outside && !token) badArgument(`${outside} can be reached from other machines. Set ODOO_MCP_HTTP_TOKEN.`);
  return {
    host,
    port: numberOf("bind-port", flags["bind-port"] ?? "8000", 0, 65_535),
    allowedHosts,
    maxClients: numberOf("max-clients", flags["max-clients"] ?? "8", 1, 1_000),
    idleMs: idleMsOf(flags["idle-timeout"]),
  };
}
