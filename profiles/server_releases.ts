/** What each release of Odoo's server has: a row is the one before it, with what differs. */

export interface Release {
  hasShell: boolean;
  noHttpFlag: string;
  /** Whether variables such as `ODOO_WORKERS` set options. */
  readsEnvironment: boolean;
  /** An option that is off or empty by default is "". */
  defaults: Record<string, string>;
}

const withDefaults = (release: Release, more: Release["defaults"]): Release => (
  { ...release, defaults: { ...release.defaults, ...more } }
);

const UNSET = `addons_path data_dir db_host db_name db_password db_port db_user email_from import_partial log_db logfile
  pg_path pidfile proxy_mode smtp_password smtp_ssl smtp_user syslog test_enable test_file unaccent `;

const COMMON = {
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

const v8: Release = {
  hasShell: false,
  noHttpFlag: "--no-xmlrpc",
  readsEnvironment: false,
  defaults: {
    ...COMMON,
    db_template: "template1",
    dbfilter: ".*",
    limit_request: "8192",
    longpolling_port: "8072",
    osv_memory_age_limit: "1.0",
    xmlrpc: "True",
    xmlrpc_interface: "",
    xmlrpc_port: "8069",
  },
};
const v9 = { ...v8, hasShell: true };
const v11 = withDefaults({ ...v9, noHttpFlag: "--no-http", defaults: COMMON }, {
  db_sslmode: "prefer",
  db_template: "template0",
  dbfilter: "",
  dev_mode: "",
  from_filter: "",
  gevent_port: "8072",
  http_enable: "True",
  http_interface: "",
  http_port: "8069",
  limit_request: "65536",
  limit_time_real_cron: "-1",
  osv_memory_count_limit: "0",
  server_wide_modules: "base,web",
  transient_age_limit: "1.0",
  x_sendfile: "",
});
const v17 = withDefaults(v11, { db_maxconn_gevent: "", limit_time_worker_cron: "0" });
const v18 = withDefaults(v17, { db_replica_host: "", db_replica_port: "" });
const SINCE_19 = { http_interface: "0.0.0.0", server_wide_modules: "base,rpc,web" };
const v19 = withDefaults({ ...v18, readsEnvironment: true }, SINCE_19);

/** Each row holds from its version up to the next row's. */
const RELEASES: [number, Release][] = [[8, v8], [9, v9], [11, v11], [17, v17], [18, v18], [19, v19]];

/** Where the version cannot be read: the options that 11 and all later ones have, with the defaults of 19. */
const UNKNOWN = withDefaults(v11, SINCE_19);

/** @param version such as `17.0` or `saas~17.2`. One that is older than all rows gets the first. */
export function releaseOf(version: string | undefined): Release {
  const major = version?.match(/\d+/)?.[0];
  return major ? RELEASES.findLast(([since]) => since <= Number(major))?.[1] ?? v8 : UNKNOWN;
}
