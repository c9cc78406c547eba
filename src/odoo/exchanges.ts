/** What the page's requests tell: refusals, broken connections, and writes. */
import { callIn, describeWrite, faultInPage, refusalInResult } from "../../profiles/wire.ts";
import type { Exchange } from "../browser/traffic.ts";
import { Failure } from "../core/failure.ts";
import type { Journal } from "./journal.ts";
import { OdooError, parseReply, UNKNOWN_OUTCOME } from "./rpc.ts";

export function logExchange(
  journal: Journal,
  { url, type, isPage, postData, status = 0, body, error }: Exchange,
): void {
  const { pathname } = new URL(url);
  const call = callIn(postData);
  const source = call ? `${call.model}.${call.method}` : pathname;
  const isRpc = postData?.includes('"jsonrpc"') ?? false;
  // A script or a style that is missing is worth knowing of, but says nothing of the action.
  const matters = isPage || (postData !== undefined && (type === "XHR" || type === "Fetch"));
  const report = (kind: "network" | "http", failure: Failure): void =>
    matters ? journal.fail(kind, failure, source) : journal.log({ kind, message: failure.message, source });
  const outcome = postData === undefined ? "" : ` ${UNKNOWN_OUTCOME}`;
  if (error) return report("network", new Failure("unreachable", `${source} got no answer (${error}).${outcome}`));
  const reply = parseReply(body);
  const fault = reply?.error ?? (status >= 400 ? faultInPage(body) : undefined);
  if (fault?.isOurs) return;
  if (fault) return journal.fail("rpc", new OdooError(fault), source);
  if (status >= 502 && status <= 504) {
    return report("http", new Failure("unreachable", `${source} got HTTP ${status} from a proxy.${outcome}`));
  }
  if (status >= 400) {
    const code = status === 404 ? "not_found" : "odoo_error";
    return report("http", new Failure(code, `${source} answered HTTP ${status}.`));
  }
  if (call && isRpc && !reply && body !== undefined) {
    return report("http", new Failure("unreachable", `${source} got an answer that is not Odoo's.${outcome}`));
  }
  const refusal = call && reply && refusalInResult(call, reply.result);
  if (refusal) return journal.fail("rpc", new Failure("odoo_error", refusal), source);
  const write = call && reply && describeWrite(call, reply.result);
  if (write) journal.note(write);
}
