// A small server to investigate: a database with planted secrets, an unmanaged Odoo, and one under supervisor.
import { freePort, run } from "../../scripts/setup/shell.ts";
import { eventually } from "./hands.ts";
import { odooCommand, setting, untilHealthy } from "./own_odoo.ts";
import { pathWith } from "./programs.ts";

export const SECRETS = {
  master: "planted-master-41c7",
  database: "planted-pg-'93 $b",
  parameter: "planted-param-77e0",
  smtpUser: "planted-user-5a21",
  smtpPass: "planted-smtp-d3f9",
};

export const literal = (text) => `'${text.replaceAll("'", "''")}'`;
export const sql = (db, statement) => run(["psql", "-XAtc", statement, db]);

export function start(stack, [program, ...args], options) {
  const child = new Deno.Command(program, { args, stdin: "null", stdout: "null", stderr: "null", ...options }).spawn();
  stack.defer(async () => {
    try {
      child.kill(options.stop);
    } catch {
      // It has ended already.
    }
    await child.status;
  });
  return child;
}

/** `stack` takes it all down again. */
export async function startServer(stack) {
  const odoo = odooCommand();
  const [PGHOST, PGPORT, TEST_ODOO_TEMPLATE] = ["PGHOST", "PGPORT", "TEST_ODOO_TEMPLATE"].map(setting);
  const folder = await Deno.realPath(await Deno.makeTempDir());
  stack.defer(() => Deno.remove(folder, { recursive: true }));

  const db = `server_${Deno.pid}`;
  await sql("postgres", `CREATE ROLE ${db} LOGIN SUPERUSER PASSWORD ${literal(SECRETS.database)}`);
  stack.defer(() => sql("postgres", `DROP ROLE ${db}`));
  await sql("postgres", `CREATE DATABASE ${db} OWNER ${db} TEMPLATE ${TEST_ODOO_TEMPLATE}`);
  stack.defer(() => sql("postgres", `DROP DATABASE ${db} WITH (FORCE)`));
  await sql(
    db,
    `INSERT INTO ir_config_parameter (key, value)
      VALUES ('shop.api_key', '${SECRETS.parameter}'), ('mail.catchall.domain', 'old.test'), ('database.is_neutralized', 'True');
    INSERT INTO ir_mail_server (name, smtp_host, smtp_port, smtp_user, smtp_pass, smtp_encryption, smtp_authentication, active, sequence)
      VALUES ('Relay', 'smtp.sendgrid.net', 587, '${SECRETS.smtpUser}', '${SECRETS.smtpPass}', 'none', 'login', true, 1),
        ('Catcher', 'mailpit', 25, NULL, NULL, 'none', 'login', true, 2),
        ('Stub', 'invalid', 1025, NULL, NULL, 'none', 'login', true, 3)`,
  );

  const [port, supervisedPort] = [freePort(), freePort()];
  const config = `${folder}/my odoo.conf`;
  await Deno.writeTextFile(
    config,
    `[options]\nadmin_passwd = ${SECRETS.master}\ndb_host = ${PGHOST}\ndb_port = ${PGPORT}\ndb_user = ${db}\n` +
      `db_password = ${SECRETS.database}\ndata_dir = ${folder}/data\nhttp_interface = 127.0.0.1\nmax_cron_threads = 0\n` +
      "db_maxconn = 64\nlimit_time_real = 600\n",
  );
  // Odoo 19 would prefer the PG variables to its file.
  const options = { cwd: folder, clearEnv: true, env: { PATH: Deno.env.get("PATH"), HOME: folder } };
  const flags = ["-c", config, "-d", db, "-w", SECRETS.database, "-p", `${port}`, "--logfile=plain.log"];
  const plain = start(stack, [...odoo, ...flags], { ...options, stop: "SIGKILL" });

  const command = [...odoo, "-c", config, "--workers=1", `--http-port=${supervisedPort}`, `--gevent-port=${freePort()}`]
    .map((word) => `"${word}"`).join(" ");
  await Deno.writeTextFile(
    `${folder}/supervisord.conf`,
    `[supervisord]\nnodaemon=true\nchildlogdir=${folder}\n[unix_http_server]\nfile=%(here)s/socket\n` +
      "[rpcinterface:supervisor]\nsupervisor.rpcinterface_factory=supervisor.rpcinterface:make_main_rpcinterface\n" +
      "[supervisorctl]\nserverurl=unix://%(here)s/socket\n[include]\nfiles=*.ini\n",
  );
  await Deno.writeTextFile(
    `${folder}/programs.ini`,
    `[program:odoo-${db}]\ncommand=${command}\nstopsignal=KILL\nstopasgroup=true\n` +
      `[program:openerp-${db}]\ncommand=${command} ; kept for later\nautostart=false\n` +
      `[program:other-${db}]\ncommand=true\nautostart=false\n`,
  );
  start(stack, ["supervisord", "-c", `${folder}/supervisord.conf`], { ...options, stop: "SIGTERM" });

  for (const at of [port, supervisedPort]) await untilHealthy(at);
  return {
    db,
    folder,
    config,
    plain: { name: `odoo-${port}`, pid: plain.pid, log: `${folder}/plain.log`, url: `http://127.0.0.1:${port}` },
    supervised: `odoo-${db}`,
    stopped: `openerp-${db}`,
    /** For whoever investigates: no user and no password, which have to come from an instance. */
    env: { PATH: await pathWith(`${folder}/bin`), PGHOST, PGPORT, PGUSER: "nobody", PGPASSWORD: "" },
  };
}

/** A backend that has run `statement` in a transaction, or is still at it, until it is disposed of. */
export async function holding(db, statement) {
  const name = crypto.randomUUID();
  const options = { args: ["-Xq", db], env: { PGAPPNAME: name }, stdin: "piped", stdout: "null" };
  const child = new Deno.Command("psql", options).spawn();
  const input = child.stdin.getWriter();
  await input.write(new TextEncoder().encode(`BEGIN; ${statement};\n`));
  const query = `SELECT pid FROM pg_stat_activity WHERE application_name = '${name}' AND query <> 'BEGIN;'
    AND (state = 'idle in transaction' OR wait_event_type = 'Lock')`;
  let pid;
  await eventually("the statement runs", async () => pid = Number(await sql(db, query)), 30_000);
  return {
    pid,
    async [Symbol.asyncDispose]() {
      await input.close();
      await child.status;
    },
  };
}
