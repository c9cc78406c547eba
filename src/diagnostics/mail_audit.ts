/** Whether a database can send mail, to where and as whom, and which mails it has not sent. */
import {
  CATCHALL_DOMAIN,
  hasAliasDomains,
  hasMailQueue,
  mailQueries,
  NEUTRALIZED,
  NEUTRALIZED_HOST,
} from "../../profiles/server_sql.ts";
import { terse } from "../core/result.ts";
import type { OpenDatabase } from "./databases.ts";
import type { Row } from "./postgres.ts";
import { checkOdoo } from "./queries.ts";

const DEFAULT_ADDRESS = /[@.](example\.(com|org|net)|yourcompany\.com)>?$/i;
const CATCHER = /mailhog|mailpit|mailcatcher|maildev|mailtrap|smtp4dev|papercut|inbucket|greenmail|ethereal\.email/i;
const CATCHER_PORT = 1025;
const RELAY =
  /(^|\.)(gmail|google|googlemail|office365|outlook|sendgrid|mailgun|mailjet|amazonaws|postmarkapp|sparkpostmail|mandrillapp|brevo|sendinblue|smtp2go|zoho|ovh|gandi|infomaniak|odoo)\.\w+$|^live\.smtp\.mailtrap\.io$/i;

function kindOfServer({ smtp_host, smtp_port }: Row): string {
  const host = `${smtp_host}`.trim();
  if (host === NEUTRALIZED_HOST) return "neutralization_stub";
  if (RELAY.test(host)) return "known_relay";
  return CATCHER.test(host) || smtp_port === CATCHER_PORT ? "test_catcher" : "other";
}

const flagged = (row: Row): Row => ({ ...row, ...terse({ is_default: DEFAULT_ADDRESS.test(`${row.email}`) }) });

/** A worker looks for due actions once a minute, and may be busy with another. */
const LATE_MINUTES = 10;

/** Why nothing sends the mails that wait, if nothing does. */
function whyNotSending(sender: Row | undefined, hasCronWorkers: boolean): string | undefined {
  if (!sender) return "The scheduled action that sends the queue has been deleted.";
  if (!sender.active) return "The scheduled action that sends the queue is switched off.";
  if (!hasCronWorkers) return "No instance on this machine runs scheduled actions: max_cron_threads is 0.";
  if (Number(sender.minutes_late) < LATE_MINUTES) return undefined;
  return `The scheduled action that sends the queue has been due since ${sender.next_run}, so no worker is running it.`;
}

function queueOf(unsent: Row[], sender: Row | undefined, hasCronWorkers: boolean): Row {
  const of = (wanted: string): Row[] =>
    unsent.filter(({ state }) => state === wanted).map(({ state: _, ...row }) => row);
  const not_sending = whyNotSending(sender, hasCronWorkers);
  return {
    failed: of("exception"),
    waiting: of("outgoing"),
    ...not_sending ? { not_sending } : { next_run: sender?.next_run },
  };
}

/** `hasCronWorkers` is false if the machine runs Odoo, and none of its instances runs scheduled actions. */
export async function mailAudit(open: OpenDatabase, hasCronWorkers: boolean): Promise<Row> {
  checkOdoo(open);
  const { database, tables } = open;
  const hasDomains = hasAliasDomains(tables);
  const { parameters, companies, users, servers, domains, modules, unsent, sender } = await database.read(
    mailQueries(tables),
  );
  const parameter = (name: string): string => `${parameters.find(({ key }) => key === name)?.value ?? ""}`;
  const formerDomain = parameter(CATCHALL_DOMAIN);
  const isMigrated = domains.some(({ name }) => name === formerDomain) && companies.every((row) => row.alias_domain);
  return {
    neutralized: /^(true|t|1)$/i.test(parameter(NEUTRALIZED)),
    ...hasMailQueue(tables) && queueOf(unsent, sender[0], hasCronWorkers),
    outgoing_servers: servers.map((row) => ({ ...terse(row), active: row.active, kind: kindOfServer(row) })),
    parameters: parameters.filter(({ key }) => key !== NEUTRALIZED),
    ...hasDomains && { alias_domains: domains, alias_migration_unfinished: Boolean(formerDomain) && !isMigrated },
    companies: companies.map(flagged),
    ...Object.fromEntries(users.map(({ role, ...user }) => [role, flagged(user)])),
    mass_mailing: modules[0]?.state ?? "absent",
  };
}
