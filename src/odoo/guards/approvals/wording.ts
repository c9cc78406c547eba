/** An approval as a person is asked about it, and as a result and a card tell it. */
import { clip } from "../../../core/budget.ts";
import type { ApprovalCard, ApprovalView } from "../../../core/cards.ts";
import { type Code, Failure } from "../../../core/failure.ts";
import { type Data, terse } from "../../../core/result.ts";
import type { Orm } from "../../client/orm.ts";
import { type Approval, isOpen } from "./store.ts";

/** Takes out line breaks and control characters, with which a record's name could forge a line of the question. */
const oneLine = (text: string): string => text.replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, " ").trim();

export function question({ summary, records, count, also, reason, odoo, db, login }: Approval, most: number): string {
  const listed = records.slice(0, most);
  return [
    `${summary}?`,
    ...listed.map(({ model, id, name }) => `- ${clip(name, 120)} (${model} ${id})`),
    ...count > listed.length ? [`- and ${count - listed.length} more`] : [],
    ...also.length ? [`These modules go with it: ${also.join(", ")}`] : [],
    `Database ${db} at ${odoo}, as ${login}`,
    ...reason ? [`The agent's reason: ${reason}`] : [],
  ].map(oneLine).join("\n");
}

/** What became of it, once there is more to say than its status. */
export function outcomeOf({ status, outcome, operation }: Approval): string | undefined {
  const UNKNOWN = "It was started, and whether Odoo carried it out is unknown. It is not run again: check the records.";
  const words: Partial<Record<typeof status, string>> = {
    approved: operation.kind === "send" ? "It goes through when the action is repeated." : undefined,
    rejected: "A person rejected it. Nothing was done.",
    expired: "It has expired. Nothing was done.",
    done: outcome?.changes.join("; "),
    failed: outcome?.error?.message,
    unknown: [UNKNOWN, outcome?.error?.message].filter(Boolean).join(" "),
  };
  return words[status];
}

export function viewOf(approval: Approval, orm: Orm, withToken: boolean): ApprovalView {
  const { id, status, summary, model, operation, records, count, also, reason, login, expires } = approval;
  return {
    approval: { id, status },
    summary,
    model,
    ids: operation.kind === "delete" ? operation.ids : records.map(({ id }) => id),
    deletes: operation.kind === "delete",
    records: records.map((record) => ({ ...record, url: orm.urlOf(record.model, record.id) })),
    count,
    also,
    reason,
    login,
    expires,
    outcome: outcomeOf(approval),
    token: withToken && status === "pending" ? approval.token : undefined,
  };
}

export function dataOf(approval: Approval, orm: Orm, withToken: boolean): Data {
  const view = viewOf(approval, orm, withToken);
  const { summary, model, records, also, reason, expires } = approval;
  const card: ApprovalCard = { card_type: "approval", ...view, ...orm.place };
  const names = records.slice(0, 20).map(({ id, name }) => ({ id, name: clip(name, 120) }));
  const request = isOpen(approval) && terse({ model, records: names, also, reason, expires });
  return { approval: view.approval, summary, ...request, card };
}

/**
 * Ends a call whose approval has not been carried out. `data` go into the result. With `isOpen` it may still be, and the
 * result has `next` in place of an error; otherwise it was rejected, has expired or has failed.
 */
export class ApprovalPending extends Failure {
  constructor(code: Code, message: string, readonly data: Data, readonly isOpen = false) {
    super(code, message);
  }
}

export function pendingOf(approval: Approval, data: Data): ApprovalPending {
  const { id, status, outcome, operation } = approval;
  const next = operation.kind === "send" ? "repeat this action" : `odoo_approval says what became of ${id}`;
  const asking = `Nothing is done until a person approves: on the card, or with "odoo-hands approve" in a terminal. ` +
    `Tell them so; afterwards ${next}.`;
  const code = outcome?.error?.code ?? (status === "unknown" ? "timeout" : "forbidden");
  return new ApprovalPending(code, outcomeOf(approval) ?? asking, data, isOpen(approval));
}
