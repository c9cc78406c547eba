import { Failure } from "../../core/failure.ts";
import type { Data } from "../../core/result.ts";
import { OdooError } from "../../odoo/client/rpc.ts";
import { type Client, requireModule } from "./client.ts";

/** Odoo waits this long for a mail server before it gives its reason. */
const SMTP_MS = 60_000;
const ADDRESS = /^[\w'+=&#-]+(\.[\w'+=&#-]+)*@[\p{L}\d-]+(\.[\p{L}\d-]+)+$/u;

/** @throws `bad_argument` for anything but one bare address. */
export function recipientOf(to: string | undefined): string {
  if (to && to.length <= 254 && ADDRESS.test(to)) return to;
  throw new Failure("bad_argument", "send_test_mail needs to: one address with no name, such as ann@example.com.");
}

async function senderOf({ call, uid }: Client): Promise<string | undefined> {
  type Row = { email: string | false; company_id: [number, string] };
  const [user] = await call<Row[]>("res.users", "read", [[uid], ["email", "company_id"]]);
  if (user.email) return user.email;
  const [company] = await call<Row[]>("res.company", "read", [[user.company_id[0]], ["email"]]);
  return company.email || undefined;
}

/** Sends one mail through Odoo's own outgoing server, and keeps its record. */
export async function sendTestMail(client: Client, to: string): Promise<Data> {
  const { call, deadline } = client;
  await requireModule(client, "mail", "mail.mail");
  const keepsReason = "failure_reason" in await call<object>("mail.mail", "fields_get", [["failure_reason"]]);
  const id = await call<number>("mail.mail", "create", [{
    subject: "Test mail from Odoo",
    body_html: "<p>If you can read this, Odoo can send mail.</p>",
    email_from: await senderOf(client),
    email_to: to,
    auto_delete: false,
  }]);

  deadline.waitingFor = `Odoo to send mail.mail ${id}`;
  deadline.renew(deadline.ms + SMTP_MS);
  // Where a mail has no field for the reason, Odoo tells it only by raising.
  await call("mail.mail", "send", [[id]], { raise_exception: !keepsReason }).catch(async (error) => {
    if (!(error instanceof OdooError)) throw error;
    // Raising has put the mail back into the queue, from where it would leave later.
    await call("mail.mail", "write", [[id], { state: "exception" }]);
    throw new Failure("odoo_error", error.message, { mail_id: id, state: "exception" });
  });

  const fields = ["state", "email_from", ...keepsReason ? ["failure_reason"] : []];
  const [mail] = await call<Record<string, string | false>[]>("mail.mail", "read", [[id], fields]);
  const outcome = { mail_id: id, state: mail.state };
  if (mail.state === "sent") return { ...outcome, from: mail.email_from, to };
  throw new Failure("odoo_error", mail.failure_reason || "Odoo has not sent the mail, and gives no reason.", outcome);
}
