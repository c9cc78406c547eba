/** Our own JSON-RPC calls to Odoo. */
import { accessOf, namesOf, readOnlyAccessOf, STORED_COOKIE } from "../../../profiles/reading.ts";
import { withHarmlessContext, writingFieldIn } from "../../../profiles/reading_calls.ts";
import {
  classOfError,
  type Fault,
  isParserRace,
  isWithoutDatabase,
  refusesContext,
  ROUTES,
  wordsOfFault,
} from "../../../profiles/wire.ts";
import type { CookieJar } from "../../browser/cookies.ts";
import { headersFor } from "../../core/access.ts";
import { readOnlyRefusal, writingFieldRefusal } from "../../core/allowed_reads.ts";
import type { Config } from "../../core/config.ts";
import { Failure, unlessThrows } from "../../core/failure.ts";
import { brokenConnection, gateIn, NotOdoo, redirected, UNKNOWN_OUTCOME } from "./gates.ts";
import { ServerClock } from "./server_clock.ts";
import { type Send, sendDirectly } from "./transport.ts";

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

export const sessionExpired = (): OdooError => new OdooError({ data: { name: "SessionExpired" } });

export interface RpcOptions extends Pick<Config, "readOnly">, Partial<Pick<Config, "allowRead" | "access">> {
  /** Sends the requests in our place. */
  send?: Send;
}

export class Rpc {
  readonly clock = new ServerClock();

  constructor(
    readonly base: string,
    readonly jar: CookieJar,
    readonly config: RpcOptions,
  ) {}

  /** A request with the jar's cookies. It follows no redirect, so nothing in it reaches another host. */
  async fetch(route: string, init: RequestInit, signal: AbortSignal): Promise<Response> {
    const [method, url, body] = [init.method ?? "GET", this.base + route, String(init.body ?? "")];
    const { access, send = sendDirectly.bind(null, access) } = this.config;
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
    for (const [name, value] of Object.entries(headersFor(access, url))) headers.set(name, value);
    const isUnpooled = accessOf(method, url, body) !== "reads";
    const sent = Date.now();
    const response = await send(url, { method, headers, body: String(init.body ?? ""), signal, isUnpooled })
      .catch((error) => Promise.reject(this.#broken(error, signal)));
    this.clock.observe(response.headers.get("Date"), sent, isUnpooled);
    await this.jar.write(response.headers.getSetCookie());
    return response;
  }

  #broken(error: Error, signal: AbortSignal): unknown {
    if (signal.aborted) return signal.reason;
    return error instanceof Failure ? error : brokenConnection(error, this.base, this.config.access);
  }

  /** @throws {OdooError}, `unreachable`, or `forbidden` for a redirect to another origin. */
  async post<T>(route: string, params: object, signal: AbortSignal): Promise<T> {
    const body = JSON.stringify({ jsonrpc: "2.0", method: "call", id: 1, params });
    const headers = { "Content-Type": "application/json" };
    const response = await this.fetch(route, { method: "POST", headers, body }, signal);
    const text = await response.text().catch((error) => Promise.reject(this.#broken(error, signal)));
    const elsewhere = URL.parse(response.headers.get("Location") ?? "", this.base)?.origin;
    if (elsewhere !== new URL(this.base).origin) throw redirected(this.base, elsewhere);
    const reply = parseReply(text);
    if (reply?.error) throw new OdooError(reply.error);
    if (reply) return (reply.result ?? null) as T;
    if (isWithoutDatabase(route, response.status)) throw sessionExpired();
    const gate = gateIn(response, text, this.base, this.config.access);
    if (gate) throw gate;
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
