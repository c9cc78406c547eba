import { Failure } from "./failure.ts";

export function isLoopback(hostname: string): boolean {
  return /^((.+\.)?localhost|127\.\d+\.\d+\.\d+|\[::1\])$/.test(hostname);
}

/**
 * An Odoo address as people type it, with or without the scheme.
 * @throws `bad_argument`, without repeating the text, which may hold a password.
 */
export function parseAddress(text: string): URL {
  const typed = text.trim();
  const hasScheme = typed.includes("://");
  const url = URL.parse(hasScheme ? typed : `http://${typed}`);
  if (!url || !["http:", "https:"].includes(url.protocol)) {
    throw new Failure("bad_argument", "The Odoo URL must look like http://localhost:8069 or https://erp.example.com.");
  }
  if (url.username || url.password) {
    throw new Failure("bad_argument", "Take the user and password out of the URL; give them as login and password.");
  }
  if (!hasScheme && !isLoopback(url.hostname) && !url.port) url.protocol = "https:";
  return url;
}

/** @throws `forbidden` when `path` leads to another origin. */
export function onOrigin(origin: string, path: string): URL {
  const url = URL.parse(path, origin);
  if (url?.origin === origin && url.protocol !== "blob:" && !url.username && !url.password) return url;
  throw new Failure("forbidden", `Only paths on ${origin} can be opened, such as /my/orders.`);
}
