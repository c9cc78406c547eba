/** `--approve destructive`: deletions wait for a person, whether the page sends them or `orm_call`. */
import { deletingRoute, isBackDoor, routeOf, runsActions } from "../../../profiles/deleting.ts";
import { isCallRoute, isReading, refusalReply } from "../../../profiles/reading.ts";
import { callIn, type OrmCall, writeIn } from "../../../profiles/wire.ts";
import type { InterceptedRequest, Verdict } from "../../browser/intercept.ts";
import { isLoopback } from "../../core/address.ts";
import { changeInWords } from "../../core/change.ts";
import type { Config } from "../../core/config.ts";
import { Deadline } from "../../core/deadline.ts";
import { Failure, messageOf, unlessThrows } from "../../core/failure.ts";
import type { Login } from "../client/login.ts";
import { Orm } from "../client/orm.ts";
import { type Deletion, deletionInActions, deletionInCall, deletionInRoute } from "./approvals/deletions.ts";
import { MODULES_MS } from "./approvals/operations.ts";
import type { ApprovalQueue } from "./approvals/queue.ts";
import { concerns } from "./approvals/store.ts";
import type { Judgement } from "./read_only.ts";

type Send = () => Promise<unknown>;

/** By default they wait on any Odoo but a local one. Under `--read-only` they are refused before it comes to that. */
export function holdsDeletions({ approve, readOnly }: Pick<Config, "approve" | "readOnly">, origin: string): boolean {
  return !readOnly && (approve ? approve === "destructive" : !isLoopback(new URL(origin).hostname));
}

/**
 * Which deletions wait for a person, if any do. Whatever `--approve` says, those wait that concern a record of a
 * request which a person has just rejected.
 */
function heldBy(approvals: ApprovalQueue, login: Login): ((deletion: Deletion) => boolean) | undefined {
  const { config } = approvals.options;
  const holdsAll = holdsDeletions(config, login.rpc.base);
  const rejected = config.readOnly ? [] : approvals.rejected(login);
  if (!holdsAll && !rejected.length) return undefined;
  return ({ targets, keepsData }) =>
    (holdsAll && !keepsData) ||
    rejected.some((approval) => targets.some(({ model, ids }) => concerns(approval, model, ids)));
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
  const isHeld = heldBy(approvals, orm.login);
  const deletion = isHeld && await deletionInCall(orm.quiet, call);
  return await (deletion && isHeld(deletion) ? whenApproved(approvals, orm, { ...deletion, call }, send) : send());
}

export interface DeletionGuard {
  approvals: ApprovalQueue;
  login: Login;
  timeoutMs: number;
}

/** The parameters of a page's form or link. */
async function formOf({ url, headers, body }: InterceptedRequest): Promise<Record<string, unknown>> {
  const fields = body ? await new Response(body, { headers }).formData() : [];
  return Object.fromEntries([...new URL(url).searchParams, ...fields]);
}

/** An approved call is sent from here and its reply handed to the page, so that its outcome can be stored. */
async function judge({ approvals, login, timeoutMs }: DeletionGuard, request: InterceptedRequest): Promise<Verdict> {
  const { url, method, body, type } = request;
  const address = new URL(url);
  const path = routeOf(address);
  const isCall = method === "POST" && isCallRoute(path);
  const call = isCall ? callIn(body) : undefined;
  const isUnread = isBackDoor(path, address.searchParams) || (isCall && !call);
  if (isUnread && holdsDeletions(approvals.options.config, login.rpc.base)) {
    throw new Failure("forbidden", `Deletions wait for a person here, and this request to ${path} cannot be judged.`);
  }
  const route = !isCall && ["Document", "XHR", "Fetch"].includes(type) && deletingRoute(method, path);
  const isHeld = (call ? !isReading(call) : route || runsActions(path)) && heldBy(approvals, login);
  if (!isHeld) return "pass";
  using deadline = new Deadline(timeoutMs);
  const rpc = unlessThrows(() => JSON.parse(body));
  const params = rpc ? rpc.params ?? {} : await formOf(request);
  const context = { ...login.account.context, ...Object(call ? call.kwargs?.context : rpc?.params?.context) };
  const orm = new Orm(login, deadline).withContext(context);
  const deletion =
    await (call
      ? deletionInCall(orm, call)
      : route
      ? deletionInRoute(orm, path, route, params)
      : deletionInActions(orm, path, params));
  if (!deletion || !isHeld(deletion)) return "pass";
  // A form is left to the browser, which has to follow its redirect.
  if (!rpc) return await whenApproved(approvals, orm, deletion, () => Promise.resolve()).then(() => "pass");
  // The tool that clicked keeps its own deadline. This long one only keeps the request from hanging for ever.
  const send = (): Promise<unknown> => {
    deadline.renew(MODULES_MS);
    return login.rpc.post(address.pathname + address.search, params, deadline.signal);
  };
  const result = await whenApproved(approvals, orm, { ...deletion, call }, send);
  return { json: { jsonrpc: "2.0", id: rpc.id, result } };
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
