/** Puts what a request of the page has come to into the journal: a refusal, a broken connection, or a write. */
import {
  callIn,
  faultInPage,
  isSave,
  isWithoutDatabase,
  missingIn,
  refusalInResult,
  refusalOfRoute,
  writeIn,
} from "../../../profiles/wire.ts";
import type { Exchange } from "../../browser/traffic.ts";
import { Failure, unlessThrows } from "../../core/failure.ts";
import { UNKNOWN_OUTCOME } from "../client/gates.ts";
import { OdooError, parseReply, sessionExpired } from "../client/rpc.ts";
import type { Journal } from "./journal.ts";

/** Its model and method, or else its route. */
export function nameOfRequest({ url, postData }: Exchange): string {
  const call = callIn(postData);
  return call ? `${call.model}.${call.method}` : new URL(url).pathname;
}

export function logExchange(journal: Journal, exchange: Exchange): void {
  const { url, type, isPage, postData, status = 0, body, error } = exchange;
  const { pathname } = new URL(url);
  const call = callIn(postData);
  const source = nameOfRequest(exchange);
  const isRpc = postData?.includes('"jsonrpc"') ?? false;
  // Only a failed page or call fails the action. A missing script or style is just logged.
  const matters = isPage || (postData !== undefined && (type === "XHR" || type === "Fetch"));
  const report = (kind: "network" | "http", failure: Failure): void =>
    matters ? journal.fail(kind, failure, source) : journal.log({ kind, message: failure.message, source });
  const unanswered = (kind: "network" | "http", got: string): void => {
    if (call && isSave(call)) journal.isSaveInDoubt = true;
    const outcome = postData === undefined ? "" : ` ${UNKNOWN_OUTCOME}`;
    report(kind, new Failure("unreachable", `${source} got ${got}.${outcome}`));
  };
  if (error) return unanswered("network", `no answer (${error})`);
  const reply = parseReply(body);
  const fault = reply?.error ?? (status >= 400 ? faultInPage(body) : undefined);
  if (fault?.isOurs) return;
  if (fault) return journal.fail("rpc", new OdooError(fault), source);
  if (isWithoutDatabase(pathname, status)) return journal.fail("rpc", sessionExpired(), source);
  if (status >= 502) return unanswered("http", `HTTP ${status} from a proxy`);
  if (status >= 400) {
    const code = status === 404 ? "not_found" : "odoo_error";
    return report("http", new Failure(code, `${source} answered HTTP ${status}.`));
  }
  if (call && isRpc && !reply && body !== undefined) return unanswered("http", "an answer that is not Odoo's");
  const said = !call && refusalOfRoute(pathname, reply ? reply.result : unlessThrows(() => JSON.parse(body ?? "")));
  if (said) return journal.fail("rpc", new Failure("odoo_error", said), source);
  if (!call || !reply) return;
  const refusal = refusalInResult(call, reply.result);
  if (refusal) return journal.fail("rpc", new Failure("odoo_error", refusal), source);
  const write = writeIn(call, reply.result);
  if (write) journal.addChange(write);
  for (const id of missingIn(call, reply.result)) journal.retract({ kind: "saved", model: call.model, ids: [id] });
}
