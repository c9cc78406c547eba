/** Tells apart what can stand between us and Odoo, and names the setting that gets past it. */
import { type Access, headersFor } from "../../core/access.ts";
import { Failure, messageOf } from "../../core/failure.ts";
import { proxyFor } from "../../core/proxy.ts";

export const UNKNOWN_OUTCOME = "Whether Odoo carried the request out is unknown: read the record (orm_call, " +
  "open_record) before repeating it.";

/** The lines of an env file that a failure can name as its `setting`. */
export const SETTINGS = {
  basicAuth: "ODOO_BASIC_AUTH='user:password'",
  headers: `ODOO_HEADERS='{"Header-Name": "value"}'`,
  caFile: "ODOO_CA_FILE=/path/to/certificate.pem",
  proxy: "HTTPS_PROXY=http://user:password@proxy:3128",
  db: "ODOO_DB=name",
  totp: "ODOO_TOTP_SECRET=letters-beside-the-QR-code",
  remote: "ODOO_MCP_ALLOW_REMOTE=1",
};

/** Something answered, but not as Odoo does. */
export class NotOdoo extends Failure {
  constructor(message: string, details?: Record<string, unknown>) {
    super("unreachable", message, details);
  }
}

const BY_HAND =
  "For a sign-on, call connect with a window and no password, or --attach to a browser that is logged in.";

export function redirected(base: string, elsewhere: string | undefined): Failure {
  const cure = `If Odoo is there, connect to that URL. For an access proxy's token, set ODOO_HEADERS. ${BY_HAND}`;
  return new Failure("forbidden", `${base} redirects to ${elsewhere}. ${cure}`);
}

/** Whether a person could get past it by logging in. */
export function isGate(error: unknown): boolean {
  return error instanceof Failure && error.message.includes(BY_HAND);
}

function proxyFailure(proxy: URL | undefined, cause: string): Failure {
  const cure = /407|authenticat/i.test(cause)
    ? `${proxy?.username ? "Correct the" : "Put a"} user and password in HTTPS_PROXY.`
    : "Correct HTTPS_PROXY or the URL, or list the site in NO_PROXY.";
  const message = `The proxy ${proxy?.host ?? "on the way"} did not connect to Odoo (${cause}). ${cure}`;
  return new Failure("unreachable", message, { setting: SETTINGS.proxy });
}

/** For a reply that is not Odoo's. Nothing if it is no gate's either. */
export function gateIn(
  { status, headers }: Response,
  text: string,
  base: string,
  access?: Access,
): Failure | undefined {
  if (status === 407) return proxyFailure(access && proxyFor(access.proxies, new URL(base)), "HTTP 407");
  if (status === 400 && /HTTPS port|SSL-enabled|HTTPS server/.test(text)) {
    return new NotOdoo(`${base} speaks HTTPS. Begin the URL with https://.`);
  }
  if (status !== 401 && status !== 403) return undefined;
  const isSet = Object.keys(access?.headers ?? {}).length > 0;
  const isSent = Object.keys(headersFor(access, base)).length > 0;
  const elsewhere = isSet && !isSent &&
    `ODOO_BASIC_AUTH and ODOO_HEADERS are only sent to ODOO_URL, ${access?.origin}.`;
  if (/\bBasic\b/i.test(headers.get("WWW-Authenticate") ?? "")) {
    const cure = access?.hasBasicAuth ? "It refuses ODOO_BASIC_AUTH: correct that." : "Set ODOO_BASIC_AUTH.";
    const message = `${base} asks for basic auth (HTTP ${status}), before Odoo's own login. ${elsewhere || cure}`;
    return new NotOdoo(message, { setting: SETTINGS.basicAuth });
  }
  const hasOwn = Object.keys(access?.headers ?? {}).length > Number(access?.hasBasicAuth ?? 0);
  const cure = hasOwn ? "Check the names and values in ODOO_HEADERS." : "If it takes a token, set ODOO_HEADERS.";
  const message = `A gate in front of ${base} refuses the request (HTTP ${status}). ${elsewhere || cure} ${BY_HAND}`;
  return new NotOdoo(message, { setting: SETTINGS.headers });
}

/** For a request that got no reply. The patterns hold the words of both `fetch` and `node:https`. */
export function brokenConnection(error: unknown, base: string, access?: Access): Failure {
  const { cause: inner, code = "", syscall = "" } = Object(error);
  const all = `${code} ${syscall} ${messageOf(error)} ${messageOf(inner ?? "")}`;
  const cause = messageOf(inner ?? error).split(": ").slice(-2).join(": ");
  const fail = (message: string, setting?: string): Failure => new Failure("unreachable", message, { setting });
  if (/not valid for|NotValidForName|ALTNAME/.test(all)) {
    return fail(`The certificate of ${base} is for another name (${cause}). Use a name that it lists in ODOO_URL.`);
  }
  if (/expired|NotValidYet|NOT_YET_VALID/i.test(all)) {
    return fail(`The certificate of ${base} has expired, or is not valid yet. Have it renewed, or check this clock.`);
  }
  if (/CertificateRequired|certificate required/i.test(all)) {
    return fail(`${base} asks for a client certificate. Use --attach with a browser that has it.`);
  }
  if (/certificate|_CERT|SIGNATURE/.test(all)) {
    const cure = access?.certificates.length
      ? "ODOO_CA_FILE holds neither its authority nor that self-signed certificate."
      : "Set ODOO_CA_FILE to a PEM file with its authority, or with that self-signed certificate.";
    return fail(`The certificate of ${base} is not trusted. ${cure}`, SETTINGS.caFile);
  }
  if (/corrupt message|InvalidContentType|wrong version|before secure TLS|handshake eof/i.test(all)) {
    return fail(`${base} does not speak HTTPS (${cause}). Begin the URL with http://, or correct the port.`);
  }
  const neverSent = /\(Connect\)|ECONNREFUSED|ENOTFOUND|PROXY|^\w+ (connect|getaddrinfo) /.test(all);
  const proxy = access && proxyFor(access.proxies, new URL(base));
  if (neverSent && proxy) return proxyFailure(proxy, cause);
  const cure = neverSent ? "Start Odoo, or correct the URL and port." : UNKNOWN_OUTCOME;
  const far = neverSent && base.startsWith("https:") ? " Behind a company's proxy, set HTTPS_PROXY." : "";
  return fail(`Odoo does not answer at ${base} (${cause}). ${cure}${far}`);
}
