/** The server tools' SQL about Odoo's tables. It goes by the tables and columns that it finds, not by the version. */

const PRESENCE_TABLES = ["mail_presence", "bus_presence", "im_chat_presence"];

/** Which of the tables exist that depend on the version or on a module. */
export const TABLES_SQL = `SELECT relname AS name FROM pg_class WHERE relkind IN ('r', 'p') AND pg_table_is_visible(oid)
  AND relname = ANY('{ir_module_module,queue_job,mail_mail,mail_alias_domain,${PRESENCE_TABLES}}')`;

/** Each takes the names that `TABLES_SQL` found. */
export const isOdooDatabase = (tables: string[]): boolean => tables.includes("ir_module_module");
export const hasQueueJobs = (tables: string[]): boolean => tables.includes("queue_job");
export const hasAliasDomains = (tables: string[]): boolean => tables.includes("mail_alias_domain");

/** Every named value that may be a secret. */
export const SECRETS_SQL = `SELECT key, value FROM ir_config_parameter
  UNION ALL SELECT key, value FROM ir_mail_server s, jsonb_each_text(to_jsonb(s))`;
/** PostgreSQL's error when `SECRETS_SQL` meets a database that is not Odoo's. */
export const NO_SECRETS_TABLE = /"ir_config_parameter" does not exist/;

/** A column that is a text in one version and holds translations in another. */
const english = (json: string): string => `coalesce(${json}->>'en_US', ${json}#>>'{}')`;

/** The queries of `db_query`. */
export function namedQueries(tables: string[]): Record<"modules" | "crons" | "jobs" | "users" | "params", string> {
  const table = PRESENCE_TABLES.find((name) => tables.includes(name));
  const presence = table ? `coalesce((SELECT max(status) FROM ${table} WHERE user_id = u.id), 'offline')` : "NULL";
  return {
    modules: `SELECT name, latest_version AS version FROM ir_module_module
      WHERE state IN ('installed', 'to upgrade', 'to remove') ORDER BY name`,
    crons: `SELECT ${english("coalesce(to_jsonb(c)->'cron_name', to_jsonb(c)->'name')")} AS name,
      interval_number || ' ' || interval_type AS interval, to_char(nextcall, 'YYYY-MM-DD"T"HH24:MI:SS"Z"') AS next_run
      FROM ir_cron c WHERE active ORDER BY nextcall, id`,
    jobs: "SELECT state, count(*) FROM queue_job GROUP BY state ORDER BY state",
    users: `SELECT login, p.name, ${presence} AS presence
      FROM res_users u JOIN res_partner p ON p.id = u.partner_id WHERE u.active ORDER BY login`,
    params: "SELECT key, value FROM ir_config_parameter ORDER BY key",
  };
}

/** The superuser is the administrator until there is a `user_admin`, and OdooBot from then on. */
const SYSTEM_USERS_SQL = `SELECT p.name, p.email,
  CASE WHEN d.name = 'user_root' AND count(*) OVER () > 1 THEN 'odoobot' ELSE 'admin' END AS role
  FROM ir_model_data d JOIN res_users u ON u.id = d.res_id JOIN res_partner p ON p.id = u.partner_id
  WHERE d.module = 'base' AND d.model = 'res.users' AND d.name IN ('user_root', 'user_admin') ORDER BY u.id`;

function companiesSql(tables: string[]): string {
  const domain = hasAliasDomains(tables)
    ? ", (SELECT name FROM mail_alias_domain WHERE id = c.alias_domain_id) AS alias_domain"
    : "";
  return `SELECT p.name, p.email ${domain} FROM res_company c JOIN res_partner p ON p.id = c.partner_id
    WHERE to_jsonb(c)->>'active' IS DISTINCT FROM 'false' ORDER BY c.id`;
}

/** The parameter that alias domains replace. */
export const CATCHALL_DOMAIN = "mail.catchall.domain";
export const NEUTRALIZED = "database.is_neutralized";
/** The host of the outgoing server that neutralizing a database adds. */
export const NEUTRALIZED_HOST = "invalid";

type MailQuery = "parameters" | "companies" | "users" | "servers" | "domains" | "modules" | "unsent" | "sender";

/** Failed and waiting mails, by reason. An address in a reason would make each its own, so it is left out. */
const UNSENT_SQL = `SELECT state, count(*) AS mails, to_char(min(since), 'YYYY-MM-DD"T"HH24:MI:SS"Z"') AS oldest, reason
  FROM (SELECT m.state, coalesce(to_jsonb(m)->>'create_date', g.date::text)::timestamp AS since,
    CASE WHEN m.state = 'exception' THEN left(regexp_replace(regexp_replace(
        coalesce(nullif(to_jsonb(m)->>'failure_reason', ''), to_jsonb(m)->>'failure_type', 'unknown'),
        '[^\\s<>''"(]+@[\\w.-]+', '…', 'g'), '\\s+', ' ', 'g'), 300)
      WHEN to_jsonb(m)->>'scheduled_date' > to_char(now() AT TIME ZONE 'UTC', 'YYYY-MM-DD"T"HH24:MI:SS')
        THEN 'scheduled for later'
      ELSE 'in the queue' END AS reason
    FROM mail_mail m JOIN mail_message g ON g.id = m.mail_message_id WHERE m.state IN ('exception', 'outgoing')) unsent
  GROUP BY state, reason ORDER BY count(*) DESC, reason LIMIT 20`;

/** The scheduled action that sends the queue. */
const SENDER_SQL = `SELECT c.active, to_char(c.nextcall, 'YYYY-MM-DD"T"HH24:MI:SS"Z"') AS next_run,
  floor(extract(epoch FROM now() AT TIME ZONE 'UTC' - c.nextcall) / 60)::int AS minutes_late
  FROM ir_cron c JOIN ir_model_data d ON d.model = 'ir.cron' AND d.res_id = c.id
  WHERE d.module = 'mail' AND d.name = 'ir_cron_mail_scheduler_action'`;

export const hasMailQueue = (tables: string[]): boolean => tables.includes("mail_mail");

export function mailQueries(tables: string[]): Record<MailQuery, string> {
  return {
    parameters:
      `SELECT key, value FROM ir_config_parameter WHERE key LIKE 'mail.%' OR key = '${NEUTRALIZED}' ORDER BY key`,
    companies: companiesSql(tables),
    users: SYSTEM_USERS_SQL,
    servers: `SELECT name, active, smtp_host, smtp_port, smtp_encryption, smtp_user, smtp_pass,
      to_jsonb(s)->>'from_filter' AS from_filter FROM ir_mail_server s ORDER BY active DESC, sequence, id`,
    domains: hasAliasDomains(tables)
      ? "SELECT name, bounce_alias, catchall_alias, default_from FROM mail_alias_domain ORDER BY sequence, id"
      : "SELECT WHERE false",
    modules: "SELECT state FROM ir_module_module WHERE name = 'mass_mailing'",
    unsent: hasMailQueue(tables) ? UNSENT_SQL : "SELECT WHERE false",
    sender: SENDER_SQL,
  };
}
