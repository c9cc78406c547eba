/** Our own JSON-RPC calls to Odoo. */
import { accessOf, namesOf, readOnlyAccessOf, STORED_COOKIE } from "../../../profiles/reading.ts";
import { withHarmlessContext, writingFieldIn } from "../../../profiles/reading_calls.ts";
import {
  classOfError,
  type Fault,
  isParserRace,
  refusesContext,
  ROUTES,
  wordsOfFault,
} from "../../../profiles/wire.ts";
import type { CookieJar } from "../../browser/cookies.ts";
import { readOnlyRefusal, writingFieldRefusal } from "../../core/allowed_reads.ts";
import type { Config } from "../../core/config.ts";
import { Failure, messageOf, unlessThrows } from "../../core/failure.ts";
import { ServerClock } from "./server_clock.ts";

export const UNKNOWN_OUTCOME = "Whether Odoo carried the request out is unknown: read the record (orm_call, " +
  "open_record) before repeating it.";

/** An exception on the server, in Odoo's words. */
export class OdooError extends Failure {
  readonly exception: string;
  readonly traceback?: string;

  constructor(fault: Fault) {
    const { data = {} } = fault;
    const exception = data.name ?? "";
    const expired = classOfError(exception) === "expired";
    super(expired ? "login_failed" : "odoo_error", expired ? "The Odoo session has expired." : wordsOfFault(fault));
    this.exception = exception;
    this.traceback = data.debug;
  }
}

/** For `catch`: returns an exception of Odoo's as a value, and throws any other error again. */
export function asAnswer(error: unknown): OdooError {
  if (error instanceof OdooError && error.code === "odoo_error") return error;
  throw error;
}

export function isDenial(answer: unknown): answer is OdooError {
  return answer instanceof OdooError && classOfError(answer.exception) === "access";
}

/** Something answered, but not as Odoo does. */
export class NotOdoo extends Failure {
  constructor(message: string) {
    super("unreachable", message);
  }
}

let unpooled: Deno.HttpClient | undefined;

/** Deno sends a request again when a connection from its pool breaks, so a request that may write gets a new one. */
function clientFor(method: string, url: string, body: string): Deno.HttpClient | undefined {
  if (accessOf(method, url, body) === "reads") return undefined;
  return unpooled ??= Deno.createHttpClient({ poolMaxIdlePerHost: 0 });
}

export class Rpc {
  readonly clock = new ServerClock();

  constructor(
    readonly base: string,
    readonly jar: CookieJar,
    readonly config: Pick<Config, "readOnly"> & Partial<Pick<Config, "allowRead">>,
  ) {}

  /** A request with the jar's cookies. It follows no redirect, so nothing in it reaches another host. */
  async fetch(route: string, init: RequestInit, signal: AbortSignal): Promise<Response> {
    const [method, url, body] = [init.method ?? "GET", this.base + route, String(init.body ?? "")];
    if (this.config.readOnly) {
      if (readOnlyAccessOf(method, url, body, this.config.allowRead) !== "reads") {
        throw readOnlyRefusal(namesOf(url, body));
      }
      const field = await writingFieldIn((route, params) => this.post(route, params, signal), body);
      if (field) throw writingFieldRefusal(field);
      if (body) init = { ...init, body: withHarmlessContext(body) };
    }
    const headers = new Headers(init.headers);
    const cookies = [...await this.jar.read()].filter(([name]) => !this.config.readOnly || name !== STORED_COOKIE)
      .map(([name, value]) => `${name}=${value}`);
    if (cookies.length) headers.set("Cookie", cookies.join("; "));
    const options = { ...init, headers, signal, redirect: "manual" as const, client: clientFor(method, url, body) };
    const sent = Date.now();
    const response = await fetch(url, options)
      .catch((error) => Promise.reject(this.#broken(error, signal)));
    this.clock.observe(response.headers.get("Date"), sent, Boolean(options.client));
    await this.jar.write(response.headers.getSetCookie());
    return response;
  }

  #broken(error: Error, signal: AbortSignal): unknown {
    if (signal.aborted) return signal.reason;
    const cause = messageOf(error.cause ?? error).split(": ").slice(-2).join(": ");
    const neverSent = /\(Connect\)/.test(`${error.message} ${messageOf(error.cause)}`);
    const cure = neverSent ? "Start Odoo, or correct the URL and port." : UNKNOWN_OUTCOME;
    return new Failure("unreachable", `Odoo does not answer at ${this.base} (${cause}). ${cure}`);
  }

  /** @throws {OdooError}, `unreachable`, or `forbidden` for a redirect to another origin. */
  async post<T>(route: string, params: object, signal: AbortSignal): Promise<T> {
    const body = JSON.stringify({ jsonrpc: "2.0", method: "call", id: 1, params });
    const headers = { "Content-Type": "application/json" };
    const response = await this.fetch(route, { method: "POST", headers, body }, signal);
    const text = await response.text().catch((error) => Promise.reject(this.#broken(error, signal)));
    const elsewhere = URL.parse(response.headers.get("Location") ?? "", this.base)?.origin;
    if (elsewhere !== new URL(this.base).origin) {
      throw new Failure("forbidden", `${this.base} redirects to ${elsewhere}. If Odoo is there, connect to that URL.`);
    }
    const reply = parseReply(text);
    if (reply?.error) throw new OdooError(reply.error);
    if (reply) return (reply.result ?? null) as T;
    const isCutOff = response.ok && text.startsWith("{");
    const otherwise = isCutOff ? UNKNOWN_OUTCOME : "Check the URL.";
    const cure = response.status >= 500 ? `Odoo may be down behind its proxy. ${UNKNOWN_OUTCOME}` : otherwise;
    throw new NotOdoo(`${this.base} answered HTTP ${response.status} with something other than JSON-RPC. ${cure}`);
  }

  call<T>(model: string, method: string, args: unknown[], kwargs: object, signal: AbortSignal): Promise<T> {
    const params = { model, method, args, kwargs };
    const reads = (): boolean => accessOf("POST", this.base + ROUTES.call, JSON.stringify({ params })) === "reads";
    return this.post<T>(ROUTES.call, params, signal).catch((error) => {
      if (!(error instanceof OdooError)) throw error;
      if (isParserRace(error.exception, error.message) && reads()) return this.post<T>(ROUTES.call, params, signal);
      if (!refusesContext(error.exception, error.message)) throw error;
      // Had the TypeError come from within the method, Odoo would have rolled back, so this repeats no write.
      return this.post<T>(ROUTES.call, { ...params, kwargs: { ...kwargs, context: undefined } }, signal);
    });
  }
}

export function parseReply(text = ""): { result?: unknown; error?: Fault } | undefined {
  const reply = unlessThrows(() => JSON.parse(text));
  return reply?.jsonrpc ? reply : undefined;
}
