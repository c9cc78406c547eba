/** What the server tools know of Odoo's command line, options, tables and logs, in each version. */

export const PROGRAM = /^(odoo[\d.]*(-bin|-server|-gevent|\.py)?|openerp-(server|gevent)|start_(odoo|openerp))$/;
/** The commands that serve requests. */
export const SERVING_COMMANDS = ["server", "start", "gevent"];
export const RELEASE_FILES = ["odoo/release.py", "openerp/release.py"];
export const CONFIG_VARIABLES = ["ODOO_RC", "OPENERP_SERVER"];
export const HOME_CONFIGS = [".odoorc", ".openerp_serverrc"];

export const hasShell = (major: number): boolean => !(major < 9);
export const noHttpFlag = (major: number): string => major < 11 ? "--no-xmlrpc" : "--no-http";
export const httpPortOf = (options: Record<string, string>): string =>
  options.http_port || options.xmlrpc_port || "8069";

/** The version in the text of `release.py`. */
export function releaseOf(source: string): string | undefined {
  const [, major, minor] = source.match(/^version_info\s*=\s*\(\s*['"]?([\w~]+)['"]?\s*,\s*(\d+)/m) ?? [];
  return major && `${major}.${minor}`;
}

/** The flags whose option has another name. */
export const OPTION_OF_FLAG: Record<string, string> = {
  "-c": "config",
  "-d": "db_name",
  "-D": "data_dir",
  "-i": "init",
  "-l": "language",
  "-p": "http_port",
  "-P": "import_partial",
  "-r": "db_user",
  "-u": "update",
  "-w": "db_password",
  "--database": "db_name",
  "--db-filter": "dbfilter",
  "--dev": "dev_mode",
  "--load": "server_wide_modules",
  "--smtp": "smtp_server",
};

/** The flags that switch an option off. */
export const OPTION_OFF: Record<string, string> = {
  "--no-http": "http_enable",
  "--no-xmlrpc": "xmlrpc",
  "--no-xmlrpcs": "xmlrpcs",
  "--no-database-list": "list_db",
};

/** Odoo takes any unique beginning of a flag; these must be known when they are cut short. */
export const SECRET_OPTIONS = ["db_password", "smtp_password", "smtp_user"];

/** The libpq variable that stands in for an option that is not set. */
export const PG_VARIABLES = {
  db_host: "PGHOST",
  db_port: "PGPORT",
  db_user: "PGUSER",
  db_password: "PGPASSWORD",
  db_sslmode: "PGSSLMODE",
} as const;

/** The options that the environment sets. They win over the file, and lose to the command line. */
export function optionsOfEnvironment(major: number, variables: Record<string, string>): Record<string, string> {
  if (!(major >= 19)) return {};
  const special: Record<string, string> = { ...PG_VARIABLES, db_name: "PGDATABASE", dev_mode: "ODOO_DEV" };
  return Object.fromEntries(
    Object.keys(defaultsOf(major)).map((name) => [name, variables[special[name] ?? `ODOO_${name.toUpperCase()}`]])
      .filter(([, value]) => value !== undefined),
  );
}

const UNSET =
  `addons_path data_dir db_host db_name db_password db_port db_user dbfilter email_from import_partial log_db
  logfile pg_path pidfile proxy_mode smtp_password smtp_ssl smtp_user syslog test_enable test_file unaccent`;

/** An option that is off or empty by default is "". */
export function defaultsOf(major: number): Record<string, string> {
  const common = {
    ...Object.fromEntries(UNSET.split(/\s+/).map((name) => [name, ""])),
    admin_passwd: "admin",
    csv_internal_sep: ",",
    db_maxconn: "64",
    limit_memory_hard: "2684354560",
    limit_memory_soft: "2147483648",
    limit_time_cpu: "60",
    limit_time_real: "120",
    list_db: "True",
    log_db_level: "warning",
    log_handler: ":INFO",
    log_level: "info",
    max_cron_threads: "2",
    smtp_port: "25",
    smtp_server: "localhost",
    workers: "0",
  };
  if (major < 11) {
    return {
      ...common,
      db_template: "template1",
      dbfilter: ".*",
      limit_request: "8192",
      longpolling_port: "8072",
      osv_memory_age_limit: "1.0",
      xmlrpc: "True",
      xmlrpc_interface: "",
      xmlrpc_port: "8069",
    };
  }
  return {
    ...common,
    db_sslmode: "prefer",
    db_template: "template0",
    dev_mode: "",
    from_filter: "",
    gevent_port: "8072",
    http_enable: "True",
    http_interface: major < 19 ? "" : "0.0.0.0",
    http_port: "8069",
    limit_request: "65536",
    limit_time_real_cron: "-1",
    osv_memory_count_limit: "0",
    server_wide_modules: major < 19 ? "base,web" : "base,rpc,web",
    transient_age_limit: "1.0",
    x_sendfile: "",
    ...major >= 17 && { db_maxconn_gevent: "", limit_time_worker_cron: "0" },
    ...major >= 18 && { db_replica_host: "", db_replica_port: "" },
  };
}

/** The log line that a dump of stacks follows, with the process id. */
export const DUMP_HEAD = /^.*?\d\d:\d\d:\d\d,\d+ (\d+) .*\b(?:odoo|openerp)\.tools\.misc:/;

const PRESENCE_TABLES = ["mail_presence", "bus_presence", "im_chat_presence"];

/** Which of the tables exist that depend on the version or on a module. */
export const TABLES_SQL = `SELECT relname AS name FROM pg_class WHERE relkind IN ('r', 'p') AND pg_table_is_visible(oid)
  AND relname = ANY('{ir_module_module,queue_job,mail_alias_domain,${PRESENCE_TABLES}}')`;

/** A column that is a text in one version and holds translations in another. */
const english = (json: string): string => `coalesce(${json}->>'en_US', ${json}#>>'{}')`;

export const CRONS_SQL = `SELECT ${english("coalesce(to_jsonb(c)->'cron_name', to_jsonb(c)->'name')")} AS name,
  interval_number || ' ' || interval_type AS interval, to_char(nextcall, 'YYYY-MM-DD"T"HH24:MI:SS"Z"') AS next_run
  FROM ir_cron c WHERE active ORDER BY nextcall, id`;

export function usersSql(tables: string[]): string {
  const table = PRESENCE_TABLES.find((name) => tables.includes(name));
  const presence = table ? `coalesce((SELECT max(status) FROM ${table} WHERE user_id = u.id), 'offline')` : "NULL";
  return `SELECT login, p.name, ${presence} AS presence
    FROM res_users u JOIN res_partner p ON p.id = u.partner_id WHERE u.active ORDER BY login`;
}

/** The superuser is the administrator until there is a `user_admin`, and OdooBot from then on. */
export const SYSTEM_USERS_SQL = `SELECT p.name, p.email,
  CASE WHEN d.name = 'user_root' AND count(*) OVER () > 1 THEN 'odoobot' ELSE 'admin' END AS role
  FROM ir_model_data d JOIN res_users u ON u.id = d.res_id JOIN res_partner p ON p.id = u.partner_id
  WHERE d.module = 'base' AND d.model = 'res.users' AND d.name IN ('user_root', 'user_admin') ORDER BY u.id`;

export function companiesSql(tables: string[]): string {
  const domain = tables.includes("mail_alias_domain")
    ? ", (SELECT name FROM mail_alias_domain WHERE id = c.alias_domain_id) AS alias_domain"
    : "";
  return `SELECT p.name, p.email ${domain} FROM res_company c JOIN res_partner p ON p.id = c.partner_id
    WHERE to_jsonb(c)->>'active' IS DISTINCT FROM 'false' ORDER BY c.id`;
}

/** The parameter that alias domains replace. */
export const CATCHALL_DOMAIN = "mail.catchall.domain";
