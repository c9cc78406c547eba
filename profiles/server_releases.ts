/** What each release of Odoo's server has: a row is the one before it, with what differs. */

export interface Release {
  hasShell: boolean;
  noHttpFlag: string;
  /** Whether variables such as `ODOO_WORKERS` set options. */
  readsEnvironment: boolean;
  /** An option that is off or empty by default is "". */
  defaults: Record<string, string>;
}

/** `release` with what differs. An option whose default is `null` is gone. */
function changed(
  release: Release,
  differences: Partial<Release>,
  defaults: Record<string, string | null> = {},
): Release {
  const kept = Object.entries({ ...release.defaults, ...defaults })
    .flatMap(([name, value]) => value === null ? [] : [[name, value]]);
  return { ...release, ...differences, defaults: Object.fromEntries(kept) };
}

const UNSET = `addons_path data_dir db_host db_name db_password db_port db_user email_from import_partial log_db logfile
  pg_path pidfile proxy_mode smtp_password smtp_ssl smtp_user syslog test_enable test_file unaccent xmlrpc_interface`;

const v8: Release = {
  hasShell: false,
  noHttpFlag: "--no-xmlrpc",
  readsEnvironment: false,
  defaults: {
    ...Object.fromEntries(UNSET.split(/\s+/).map((name) => [name, ""])),
    admin_passwd: "admin",
    csv_internal_sep: ",",
    db_maxconn: "64",
    db_template: "template1",
    dbfilter: ".*",
    limit_memory_hard: "2684354560",
    limit_memory_soft: "2147483648",
    limit_request: "8192",
    limit_time_cpu: "60",
    limit_time_real: "120",
    list_db: "True",
    log_db_level: "warning",
    log_handler: ":INFO",
    log_level: "info",
    longpolling_port: "8072",
    max_cron_threads: "2",
    osv_memory_age_limit: "1.0",
    smtp_port: "25",
    smtp_server: "localhost",
    workers: "0",
    xmlrpc: "True",
    xmlrpc_port: "8069",
  },
};
const v9 = changed(v8, { hasShell: true });
const v11 = changed(v9, { noHttpFlag: "--no-http" }, {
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
  longpolling_port: null,
  osv_memory_age_limit: null,
  osv_memory_count_limit: "0",
  server_wide_modules: "base,web",
  transient_age_limit: "1.0",
  x_sendfile: "",
  xmlrpc: null,
  xmlrpc_interface: null,
  xmlrpc_port: null,
});
const v17 = changed(v11, {}, { db_maxconn_gevent: "", limit_time_worker_cron: "0" });
const v18 = changed(v17, {}, { db_replica_host: "", db_replica_port: "" });
const v19 = changed(v18, { readsEnvironment: true }, {
  http_interface: "0.0.0.0",
  server_wide_modules: "base,rpc,web",
});

/** Each row holds from its version up to the next row's. */
const RELEASES: [number, Release][] = [[8, v8], [9, v9], [11, v11], [17, v17], [18, v18], [19, v19]];

/** Where the version cannot be read: the options that 11 and all later ones have, with the defaults of 19. */
const UNKNOWN = changed(
  v11,
  {},
  Object.fromEntries(Object.keys(v11.defaults).map((name) => [name, v19.defaults[name]])),
);

/** @param version such as `17.0` or `saas~17.2`. One that is older than all rows gets the first. */
export function releaseOf(version: string | undefined): Release {
  const major = version?.match(/\d+/)?.[0];
  return major ? RELEASES.findLast(([since]) => since <= Number(major))?.[1] ?? v8 : UNKNOWN;
}
