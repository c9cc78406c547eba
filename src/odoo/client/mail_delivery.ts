/** Who a message was sent to, and what became of it, as far as the user may read that. */
import { MAIL_STATUSES, NOTIFICATION_STATUSES } from "../../../profiles/trace.ts";
import { clip } from "../../core/budget.ts";
import type { Row } from "../../core/cards.ts";
import { squeezed } from "../../core/difference.ts";
import { terse } from "../../core/result.ts";
import { labelOf, nameIn, type Orm } from "./orm.ts";

export interface Recipient {
  name: string;
  /** `email`, `inbox`, `sms` and the like. */
  by: string;
  status: string;
  reason?: string;
}

const MOST_ROWS = 2_000;

const statusOf = (state: unknown): string => MAIL_STATUSES[String(state)] ?? String(state);
const idIn = (link: unknown): number => Number(Object(link)[0]);

async function reasonOf(orm: Orm, model: string, { failure_reason, failure_type }: Row): Promise<string | undefined> {
  const kind = failure_type ? labelOf((await orm.fields(model)).get("failure_type"), failure_type) : "";
  return clip(squeezed(String(failure_reason || kind)), 300) || undefined;
}

async function notified(orm: Orm, messages: number[]): Promise<[number, Recipient][]> {
  const model = "mail.notification";
  const fields = ["mail_message_id", "res_partner_id", "mail_email_address", "notification_type", "is_email"];
  const rows = await orm.searchPresent(model, [["mail_message_id", "in", messages]], [
    ...fields,
    ...NOTIFICATION_STATUSES,
    "failure_type",
    "failure_reason",
  ], { limit: MOST_ROWS, needs: "mail_message_id" });
  return await Promise.all((rows ?? []).map(async (row): Promise<[number, Recipient]> => {
    const by = String(row.notification_type ?? (row.is_email ? "email" : "inbox"));
    const state = NOTIFICATION_STATUSES.map((name) => row[name]).find(Boolean);
    const status = by === "inbox" || !state ? "sent" : statusOf(state);
    const name = nameIn(row.res_partner_id) || String(row.mail_email_address || "?");
    const reason = status === "sent" ? undefined : await reasonOf(orm, model, row);
    return [idIn(row.mail_message_id), { name, by, status, ...terse({ reason }) }];
  }));
}

/** The mails that are still in Odoo's queue. Only an administrator may read it, and most mails leave it once sent. */
async function queued(orm: Orm, messages: number[]): Promise<[number, Recipient][]> {
  const model = "mail.mail";
  const fields = [
    "mail_message_id",
    "recipient_ids",
    "email_to",
    "email_cc",
    "state",
    "failure_type",
    "failure_reason",
  ];
  const rows = await orm.searchPresent(model, [["mail_message_id", "in", messages]], fields, { limit: MOST_ROWS }) ??
    [];
  const ids = [...new Set(rows.flatMap(({ recipient_ids }) => recipient_ids as number[]))];
  const contacts = ids.length ? await orm.rows("res.partner", ids, ["display_name"]) : [];
  const names = new Map(contacts.map(({ id, display_name }) => [id, display_name]));
  const mails = rows.map(async (row) => {
    const status = statusOf(row.state);
    const reason = status === "sent" ? undefined : await reasonOf(orm, model, row);
    return [...(row.recipient_ids as number[]).map((id) => names.get(id)), row.email_to, row.email_cc].filter(Boolean)
      .map((name): [number, Recipient] => [
        idIn(row.mail_message_id),
        { name: String(name), by: "email", status, ...terse({ reason }) },
      ]);
  });
  return (await Promise.all(mails)).flat();
}

/** By the id of each message that has any. */
export async function recipientsOf(orm: Orm, messages: number[]): Promise<Map<number, Recipient[]>> {
  const found = new Map<number, Recipient[]>();
  if (!messages.length) return found;
  for (const [id, recipient] of (await Promise.all([notified(orm, messages), queued(orm, messages)])).flat()) {
    const known = found.getOrInsert(id, []);
    const same = known.find(({ name, by }) => name === recipient.name && by === recipient.by);
    if (!same) known.push(recipient);
    // The mail has the server's own words, where a notification may only have the kind of failure.
    else if (same.status === recipient.status && recipient.reason) same.reason = recipient.reason;
  }
  return found;
}
