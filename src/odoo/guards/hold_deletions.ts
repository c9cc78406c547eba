/** `--approve destructive`: deletions wait for a person, whether the page sends them or `orm_call`. */
import { DELETING_ROUTES, isBackDoor, routeOf } from "../../../profiles/deleting.ts";
import { isCallRoute, refusalReply } from "../../../profiles/reading.ts";
import { callIn, type OrmCall, writeIn } from "../../../profiles/wire.ts";
import type { InterceptedRequest, Verdict } from "../../browser/intercept.ts";
import { isLoopback } from "../../core/address.ts";
import { changeInWords } from "../../core/change.ts";
import type { Config } from "../../core/config.ts";
import { Deadline } from "../../core/deadline.ts";
import { Failure, messageOf } from "../../core/failure.ts";
import type { Login } from "../client/login.ts";
import { Orm } from "../client/orm.ts";
import { type Deletion, deletionInCall, deletionInRoute } from "./approvals/deletions.ts";
import { MODULES_MS } from "./approvals/operations.ts";
import type { ApprovalQueue } from "./approvals/queue.ts";
import type { Judgement } from "./read_only.ts";

type Send = () => Promise<unknown>;

/** By default they wait on any Odoo but a local one. Under `--read-only` they are refused before it comes to that. */
export function holdsDeletions({ approve, readOnly }: Config, origin: string): boolean {
  return !readOnly && (approve ? approve === "destructive" : !isLoopback(new URL(origin).hostname));
}

/** @returns what `send` gave, or `true` for a deletion that was carried out when it was approved. */
async function whenApproved(
  approvals: ApprovalQueue,
  orm: Orm,
  deletion: Deletion,
  send: Send,
): Promise<unknown> {
  const { operation, describe, call } = deletion;
  let result: unknown = true;
  const approval = await approvals.request(orm, operation, describe);
  const carryOut = async (): Promise<string[]> => {
    result = await send();
    const write = call && writeIn(call, result);
    return [write ? changeInWords(write) : `sent as approved: ${approval.summary}`];
  };
  approvals.resultOf(orm, await approvals.advance(orm, approval, carryOut));
  return result;
}

/** Sends one of our own calls through `send`: at once if it deletes nothing, and otherwise once it is approved. */
export async function sendIfApproved(
  approvals: ApprovalQueue,
  orm: Orm,
  call: OrmCall,
  send: Send,
): Promise<unknown> {
  const deletion = await deletionInCall(orm.quiet, call);
  return await (deletion ? whenApproved(approvals, orm, { ...deletion, call }, send) : send());
}

export interface DeletionGuard {
  approvals: ApprovalQueue;
  login: Login;
  timeoutMs: number;
}

/** An approved request is sent from here and its reply handed to the page, so that its outcome can be stored. */
async function judge(guard: DeletionGuard, { url, method, body }: InterceptedRequest): Promise<Verdict> {
  const { approvals, login, timeoutMs } = guard;
  const address = new URL(url);
  const path = routeOf(address);
  const isCall = method === "POST" && isCallRoute(path);
  const call = isCall ? callIn(body) : undefined;
  if (isBackDoor(path, address.searchParams) || (isCall && !call)) {
    throw new Failure("forbidden", `Deletions wait for a person here, and this request to ${path} cannot be judged.`);
  }
  if (!call && !Object.hasOwn(DELETING_ROUTES, path)) return "pass";
  using deadline = new Deadline(timeoutMs);
  const { id, params } = JSON.parse(body);
  const orm = new Orm(login, deadline).withContext({ ...login.account.context, ...Object(call?.kwargs?.context) });
  const deletion = call ? await deletionInCall(orm, call) : deletionInRoute(orm, path, params);
  if (!deletion) return "pass";
  // The tool that clicked keeps its own deadline. This long one only keeps the request from hanging for ever.
  const send = (): Promise<unknown> => {
    deadline.renew(MODULES_MS);
    return login.rpc.post(address.pathname, params, deadline.signal);
  };
  return { json: { jsonrpc: "2.0", id, result: await whenApproved(approvals, orm, { ...deletion, call }, send) } };
}

/** Judges a request of the page. One that cannot be judged is not sent. */
export function judgeDeleting(guard: DeletionGuard, request: InterceptedRequest): Promise<Judgement> {
  return judge(guard, request).then((verdict) => ({ verdict }), (error) => {
    const refusal = error instanceof Failure
      ? error
      : new Failure("forbidden", `A request could not be judged, and was not sent: ${messageOf(error)}`);
    return { verdict: request.type === "Document" ? "block" : { json: refusalReply(refusal.message) }, refusal };
  });
}
