/** `--approve destructive`: deletions wait for a person, whether the page sends them or `orm_call`. */
import { DELETING_ROUTES, isBackDoor, routeOf } from "../../../profiles/deleting.ts";
import { isCallRoute, refusalReply } from "../../../profiles/reading.ts";
import { callIn, describeWrite, type OrmCall } from "../../../profiles/wire.ts";
import type { InterceptedRequest, Verdict } from "../../browser/intercept.ts";
import { isLoopback } from "../../core/address.ts";
import type { Config } from "../../core/config.ts";
import { Deadline } from "../../core/deadline.ts";
import { Failure, messageOf } from "../../core/failure.ts";
import { Orm } from "../client/orm.ts";
import type { Screen } from "../screen/screen.ts";
import type { Session } from "../session/session.ts";
import { type Deletion, deletionInCall, deletionInRoute } from "./approvals/deletions.ts";
import { MODULES_MS } from "./approvals/operations.ts";

/** Under `--read-only` nothing is left to approve. */
export function isGated({ approve, readOnly }: Config, origin: string): boolean {
  return !readOnly && (approve ? approve === "destructive" : !isLoopback(new URL(origin).hostname));
}

/** @returns what `send` gave, or `true` for a deletion that was carried out when it was approved. */
async function whenApproved(
  { approvals }: Session,
  orm: Orm,
  { operation, describe }: Deletion,
  call: OrmCall | undefined,
  send: () => Promise<unknown>,
): Promise<unknown> {
  let result: unknown = true;
  const approval = await approvals.request(orm, operation, describe);
  const sendOnce = async (): Promise<string[]> => {
    result = await send();
    return [(call && describeWrite(call, result)) ?? `sent as approved: ${approval.summary}`];
  };
  approvals.tell(orm, await approvals.advance(orm, approval, sendOnce));
  return result;
}

/** Makes one of our own calls, after a yes if it deletes. */
export async function gatedCall(screen: Screen, call: OrmCall, send: () => Promise<unknown>): Promise<unknown> {
  if (!isGated(screen.config, screen.connection.rpc.base)) return await send();
  const orm = await Orm.of(screen);
  const deletion = await deletionInCall(orm.quiet, call);
  return await (deletion ? whenApproved(screen.session, orm, deletion, call, send) : send());
}

/** An approved request is sent from here in the page's place, so that its outcome is known. */
async function judge(session: Session, { url, method, body }: InterceptedRequest): Promise<Verdict> {
  const address = new URL(url);
  const path = routeOf(address);
  const isCall = method === "POST" && isCallRoute(path);
  const call = isCall ? callIn(body) : undefined;
  if (isBackDoor(path, address.searchParams) || (isCall && !call)) {
    throw new Failure("forbidden", `Deletions wait for a person here, and this request to ${path} cannot be judged.`);
  }
  if (!call && !Object.hasOwn(DELETING_ROUTES, path)) return "pass";
  const { connection, config } = session;
  if (!connection) return "block";
  using deadline = new Deadline(config.timeoutMs);
  const { id, params } = JSON.parse(body);
  const orm = new Orm(connection, { ...connection.account.context, ...Object(call?.kwargs?.context) }, deadline);
  const deletion = call ? await deletionInCall(orm, call) : deletionInRoute(orm, path, params);
  if (!deletion) return "pass";
  // The deadline of the tool that clicked still counts. This one only frees the request in the end.
  const send = (): Promise<unknown> => {
    deadline.renew(MODULES_MS);
    return connection.rpc.post(address.pathname, params, deadline.signal);
  };
  return { json: { jsonrpc: "2.0", id, result: await whenApproved(session, orm, deletion, call, send) } };
}

/** A request that cannot be judged is not sent. */
export function judgeDeleting(session: Session, request: InterceptedRequest): Promise<Verdict> {
  return judge(session, request).catch((error) => {
    const failure = error instanceof Failure
      ? error
      : new Failure("forbidden", `A request could not be judged, and was not sent: ${messageOf(error)}`);
    session.journal.fail("network", failure);
    return request.type === "Document" ? "block" : { json: refusalReply(failure.message) };
  });
}
