/** What the server tools know of Odoo's command line, options and logs, in each version. */
import type { Release } from "./server_releases.ts";

export const PROGRAM = /^(odoo[\d.]*(-bin|-server|-gevent|\.py)?|openerp-(server|gevent)|start_(odoo|openerp))$/;
/** The title that a process gives itself where `setproctitle` is installed. */
export const TITLE = /^(odoo|openerp): /;
/** The commands that serve requests. */
export const SERVING_COMMANDS = ["server", "start", "gevent"];
export const RELEASE_FILES = ["odoo/release.py", "openerp/release.py"];
export const CONFIG_VARIABLES = ["ODOO_RC", "OPENERP_SERVER"];
export const HOME_CONFIGS = [".odoorc", ".openerp_serverrc"];

export const httpPortOf = (options: Record<string, string>): string =>
  options.http_port || options.xmlrpc_port || "8069";

/** The version in the text of `release.py`. */
export function versionIn(source: string): string | undefined {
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
export function optionsOfEnvironment(release: Release, variables: Record<string, string>): Record<string, string> {
  if (!release.readsEnvironment) return {};
  const special: Record<string, string> = { ...PG_VARIABLES, db_name: "PGDATABASE", dev_mode: "ODOO_DEV" };
  return Object.fromEntries(
    Object.keys(release.defaults).map((name) => [name, variables[special[name] ?? `ODOO_${name.toUpperCase()}`]])
      .filter(([, value]) => value !== undefined),
  );
}

/** The log line that a dump of stacks follows, with the process id. */
export const DUMP_HEAD = /^.*?\d\d:\d\d:\d\d,\d+ (\d+) .*\b(?:odoo|openerp)\.tools\.misc:/;
/** The frames of a thread that is serving a request, running a cron or loading modules. */
export const AT_WORK = / in (dispatch|dispatch_rpc|_serve_db|_process_jobs?|_callback|load_modules)\b/;
/** The frames that writing the dump adds to a stack. */
export const DUMPING = / in (dumpstacks|extract_stack):/;
/** The innermost frame of an idle master process, while it handles the signal. */
export const IDLE_MASTER = / in process_signals:/;
