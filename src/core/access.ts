/** What it takes to get through to a site: a gate's password, headers, certificates, a proxy and a second factor. */
import { Buffer } from "node:buffer";
import { X509Certificate } from "node:crypto";
import { decodeConfig } from "./config_text.ts";
import { badArgument, messageOf, unlessThrows } from "./failure.ts";
import { type Proxies, proxyLogin, readProxies } from "./proxy.ts";
import { isRecord } from "./result.ts";
import { totpKey } from "./totp.ts";

export interface Access {
  /** That of `ODOO_URL`, which alone gets `headers` and the second factor. */
  origin?: string;
  /** Under lower-case names, with basic auth among them. */
  headers: Record<string, string>;
  hasBasicAuth: boolean;
  /** Those of `ODOO_CA_FILE`. */
  certificates: X509Certificate[];
  proxies: Proxies;
  totpKey?: Uint8Array;
  allowOrigins: string[];
  /** All of the above that has to be masked. */
  secrets: string[];
}

/** The browser sets these itself, and would not take ours. */
const RESERVED = /^(host|cookie|connection|upgrade|content-.*|transfer-encoding|proxy-.*|sec-.*)$/;
const MOST_PEM_BYTES = 2 ** 22;

/** No message repeats a value, which is a secret. */
function headersIn(text: string): Record<string, string> {
  const given = text ? unlessThrows(() => JSON.parse(text)) : {};
  if (!isRecord(given)) {
    badArgument(`ODOO_HEADERS must be a JSON object, in single quotes: ODOO_HEADERS='{"X-Token": "value"}'.`);
  }
  return Object.fromEntries(
    Object.entries(given).map(([key, value]) => {
      const name = key.trim().toLowerCase();
      if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) {
        badArgument("A name in ODOO_HEADERS has a sign that no header may have.");
      }
      if (RESERVED.test(name)) badArgument(`ODOO_HEADERS cannot set ${name}, which the browser sets itself.`);
      if (typeof value === "string" && /^[\t -~]*$/.test(value)) return [name, value.trim()];
      return badArgument(`The value of ${name} in ODOO_HEADERS must be one line of ASCII text, in quotes.`);
    }),
  );
}

function certificatesIn(path: string): X509Certificate[] {
  let text: string;
  try {
    if (Deno.statSync(path).size > MOST_PEM_BYTES) throw new Error(`it has more than ${MOST_PEM_BYTES} bytes`);
    text = decodeConfig(Deno.readFileSync(path));
  } catch (error) {
    return badArgument(`Cannot read ODOO_CA_FILE ${path}: ${messageOf(error)}`);
  }
  const blocks = [...text.matchAll(/-BEGIN CERTIFICATE-+([^-]*)-+END/gi)];
  if (!blocks.length) {
    const cure = text.includes("PRIVATE KEY")
      ? "It is a private key: name the certificate."
      : "Convert a binary one with: openssl x509 -inform der -in FILE";
    badArgument(`ODOO_CA_FILE ${path} has no "BEGIN CERTIFICATE" block. ${cure}`);
  }
  return blocks.map(([, base64], index) =>
    unlessThrows(() => new X509Certificate(Buffer.from(base64.replace(/\s/g, ""), "base64"))) ??
      badArgument(`Certificate ${index + 1} in ODOO_CA_FILE ${path} is damaged.`)
  );
}

function originIn(text: string): string {
  const url = URL.parse(text.includes("://") ? text.trim() : `https://${text.trim()}`);
  if (url && /^https?:\/\/[^*@]+$/.test(url.origin) && url.href === `${url.origin}/`) return url.origin;
  return badArgument("--allow-origin takes one origin with no path and no *, such as https://js.stripe.com.");
}

/** @throws `bad_argument`, naming the setting that cannot be understood. */
export function readAccess(
  variables: Record<string, string | undefined>,
  { origin, caFile, allowOrigins }: { origin?: string; caFile?: string; allowOrigins: string[] },
): Access {
  const { ODOO_BASIC_AUTH: basic = "", ODOO_HEADERS = "", ODOO_TOTP_SECRET = "" } = variables;
  const [headers, seed, proxies] = [headersIn(ODOO_HEADERS.trim()), ODOO_TOTP_SECRET.trim(), readProxies(variables)];
  if (basic && !basic.includes(":")) badArgument("ODOO_BASIC_AUTH must be user:password.");
  if (basic && headers.authorization) badArgument("ODOO_BASIC_AUTH and ODOO_HEADERS both set Authorization. Keep one.");
  if (basic) headers.authorization = `Basic ${Buffer.from(basic).toString("base64")}`;
  const key = totpKey(seed);
  if (seed && !key) badArgument("ODOO_TOTP_SECRET must be the letters that Odoo shows beside its QR code, not a code.");
  // A token is a secret also without the "Bearer" before it.
  const tokens = Object.values(headers).flatMap((value) => [value, value.replace(/^\S+ /, "")]);
  return {
    origin,
    headers,
    hasBasicAuth: Boolean(basic),
    certificates: caFile ? certificatesIn(caFile) : [],
    proxies,
    totpKey: key,
    allowOrigins: allowOrigins.map(originIn),
    secrets: [...tokens, basic.replace(/^.*?:/, ""), seed, proxyLogin(proxies)?.password ?? ""],
  };
}

/** The headers that a request to `url` gets. */
export function headersFor(access: Access | undefined, url: string): Record<string, string> {
  return access && URL.parse(url)?.origin === access.origin ? access.headers : {};
}
