// The server tools on a real Odoo and PostgreSQL, locally and through sshd.
import assert from "node:assert/strict";
import { exists, run } from "../../scripts/setup/shell.ts";
import { assertHas, eventually, Hands } from "../support/hands.ts";
import { OWN_ODOO } from "../support/own_odoo.ts";
import { childrenOf, isAlive } from "../support/processes.ts";
import { holding, literal, SECRETS, sql, startServer } from "../support/server.ts";
import { startSshd } from "../support/sshd.ts";

const stack = new AsyncDisposableStack();
Deno.test.afterAll(() => stack.disposeAsync());

let started;
async function start() {
  const server = await startServer(stack);
  const sshd = stack.use(await startSshd(server.env));
  const hostFile = `${server.folder}/ssh_config`;
  await Deno.writeTextFile(hostFile, sshd.entry("prod"));
  const routes = { locally: ["--toolsets", "server"], "over ssh": ["prod", "--host-file", hostFile] };
  const open = (route, ...flags) =>
    Hands.start({ args: [...routes[route], "--browser", "/no/such/browser", ...flags], env: server.env });
  return { ...server, open };
}

function test(name, body, routes = ["locally", "over ssh"]) {
  for (const route of routes) {
    Deno.test(`${name}, ${route}`, OWN_ODOO, async () => {
      const server = await (started ??= start());
      await using hands = await server.open(route);
      await body(hands, server, route);
      assert.doesNotMatch(hands.transcript, /planted-/);
    });
  }
}

test("unmanaged and supervised instances are found and described", async (hands, server, route) => {
  const { plain, supervised, stopped, db } = server;
  const { memory_mb, load } = await hands.ok("host_stats");
  assert.equal(memory_mb.total, Math.round(Deno.systemMemoryInfo().total / 2 ** 20));
  assert.equal(load.length, 3);

  const { instances } = await hands.ok("list_instances");
  const ours = instances.filter(({ name }) => name.endsWith(db) || name === plain.name);
  assert.deepEqual(ours.map(({ name, manager, status }) => [name, manager, status]), [
    [supervised, "supervisor", "running"],
    [stopped, "supervisor", "stopped"],
    [plain.name, "local", "running"],
  ]);
  assert.equal((await hands.ok("get_instance", { name: plain.name })).pid, plain.pid);

  const { processes } = await hands.ok("list_top", { name: supervised });
  assert.deepEqual(processes.map(({ pid }) => pid).sort(), [ours[0].pid, ...await childrenOf(ours[0].pid)].sort());
  const { odoo, postgres } = await hands.ok("instance_top", { name: plain.name });
  assert.match(odoo[0].command, / -w \*{8} -p /);
  assert.ok(postgres.some((backend) => backend.db === db && backend.memory_mb > 0));

  const { databases, port } = await hands.ok("instance_databases", { name: supervised });
  assert.deepEqual([databases, port], [[db], Number(server.env.PGPORT)]);
  const { version } = await hands.ok("instance_version", { name: plain.name });
  assert.ok((await sql(db, "SELECT latest_version FROM ir_module_module WHERE name = 'base'")).startsWith(version));

  const { file, options } = await hands.ok("instance_config", { name: stopped });
  assert.equal(file, server.config);
  const { workers, limit_time_real, db_maxconn, admin_passwd } = options;
  assert.deepEqual([workers, limit_time_real, db_maxconn, admin_passwd], ["1", "600", undefined, "********"]);
  const all = (await hands.ok("instance_config", { name: plain.name, mode: "expand" })).options;
  assert.deepEqual([all.db_maxconn, all.smtp_port, all.logfile], ["64", "25", plain.log]);

  const { command } = await hands.ok("instance_shell_command", { name: plain.name });
  assert.match(command, route === "locally" ? /^cd / : /^ssh -t .* prod 'cd /);
  if (route === "locally") return;
  const script = `echo 'print("in", env.cr.dbname)' | ${command}`;
  assert.match(await run(["sh", "-c", script]), new RegExp(`in ${db}`));
});

test("the named queries and the mail audit read the database", async (hands, { db }) => {
  const query = (command, more) => hands.ok("db_query", { db, command, ...more });
  const count = async (from) => Number(await sql(db, `SELECT count(*) FROM ${from}`));
  const modules = await query("modules", { offset: 1 });
  assert.equal(modules.total, await count("ir_module_module WHERE state = 'installed'"));
  assert.equal(modules.rows.length, modules.total - 1);
  const crons = await query("crons");
  assert.equal(crons.total, await count("ir_cron WHERE active"));
  assertHas(crons.rows, /"name":"Base: Auto-vacuum internal data","interval":"1 days","next_run":"\d{4}-/);
  assertHas((await query("users")).rows, '{"login":"admin","name":"Mitchell Admin","presence":"offline"}');
  assertHas((await query("params")).rows, '{"key":"shop.api_key","value":"********"}');

  assert.match((await hands.fails("not_found", "db_query", { db, command: "jobs" })).error.message, /queue_job/);
  await sql(db, "CREATE TABLE queue_job AS SELECT unnest('{done,done,failed}'::text[]) AS state");
  assert.deepEqual((await query("jobs")).rows, [{ state: "done", count: 2 }, { state: "failed", count: 1 }]);
  await sql(db, "DROP TABLE queue_job");

  const audit = await hands.ok("mail_audit", { db });
  assert.deepEqual(audit.outgoing_servers.map(({ kind }) => kind), [
    "known_relay",
    "test_catcher",
    "neutralization_stub",
  ]);
  assert.deepEqual([audit.neutralized, audit.alias_migration_unfinished, audit.mass_mailing], [
    true,
    true,
    "uninstalled",
  ]);
  assert.deepEqual(audit.odoobot, { name: "OdooBot", email: "odoobot@example.com", is_default: true });
});

test("mail_audit gives the unsent mails by reason, and says that nothing sends them", async (hands, { db }) => {
  const mail = (state, reason, later = "NULL") =>
    `INSERT INTO mail_mail (mail_message_id, state, failure_reason, scheduled_date, create_date)
      SELECT min(id), '${state}', '${reason}', ${later}, '2020-01-02 03:04:05' FROM mail_message;`;
  const failed = ["a", "b"].map((name) => mail("exception", `550 No mailbox <${name}@example.com>`)).join("");
  await sql(db, `DELETE FROM mail_mail; ${failed} ${mail("outgoing", "")} ${mail("outgoing", "", "'2999-01-01'")}`);
  const audit = await hands.ok("mail_audit", { db });
  assert.deepEqual(audit.failed, [{ mails: 2, oldest: "2020-01-02T03:04:05Z", reason: "550 No mailbox <…>" }]);
  assert.deepEqual(audit.waiting.map(({ mails, reason }) => [mails, reason]), [[1, "in the queue"], [
    1,
    "scheduled for later",
  ]]);
  const sender = "id = (SELECT res_id FROM ir_model_data WHERE name = 'ir_cron_mail_scheduler_action')";
  await sql(db, `UPDATE ir_cron SET active = true, nextcall = '2020-01-01' WHERE ${sender}`);
  assert.match((await hands.ok("mail_audit", { db })).not_sending, /max_cron_threads is 0|due since 2020/);
  await sql(db, `UPDATE ir_cron SET active = false WHERE ${sender}`);
  assert.match((await hands.ok("mail_audit", { db })).not_sending, /switched off/);
}, ["locally"]);

test("a log is filtered by level and text, and a filter cannot find a secret", async (hands, { plain }) => {
  const [mark, entry] = [
    crypto.randomUUID(),
    (level, text) => `2026-01-02 03:04:05,678 1 ${level} db odoo.test: ${text}\n`,
  ];
  const lines = entry("INFO", mark) + entry("ERROR", `failed\nTraceback\n  at ${mark}`) +
    entry("WARNING", SECRETS.parameter);
  await Deno.writeTextFile(plain.log, lines, { append: true });
  const tail = async (filter) => (await hands.ok("instance_log_tail", { name: plain.name, ...filter })).log;
  assert.equal((await tail({ text: mark.toUpperCase() })).split("\n").length, 4);
  assert.match(await tail({ text: mark, level: "WARNING" }), /^[^\n]* ERROR .*failed\nTraceback\n +at \S+$/);
  assert.equal(await tail({ text: SECRETS.parameter.slice(0, -1) }), "");
}, ["locally"]);

Deno.test("long_queries answers while another call waits for Odoo", OWN_ODOO, async () => {
  const { db, plain, env } = await (started ??= start());
  await using hands = await Hands.start({ args: ["--toolsets", "ui,server"], env });
  let slow;
  {
    await using holder = await holding(db, "LOCK res_users");
    slow = hands.fails("login_failed", "connect", { url: plain.url, db, login: "admin", password: "wrong" });
    const isSeen = async () =>
      (await hands.ok("long_queries", { db })).rows.some(({ blocked_by }) => blocked_by?.includes(holder.pid));
    await eventually("its query is seen", isSeen, 20_000);
  }
  await slow;
});

test("a lock shows in locks, long_queries and the stack that waits for it", async (hands, { db, plain }) => {
  let login;
  {
    await using holder = await holding(db, `LOCK res_users; SELECT ${literal(SECRETS.parameter)}`);
    login = fetch(`${plain.url}/web/session/authenticate`, {
      method: "POST",
      headers: { "content-type": "application/json" },
      body: JSON.stringify({ params: { db, login: "admin", password: "admin" } }),
    });
    const waiting = "SELECT 1 FROM pg_locks WHERE NOT granted AND relation = 'res_users'::regclass";
    await eventually("the login waits", () => sql(db, waiting), 60_000);

    const [lock] = (await hands.ok("db_query", { db, command: "locks" })).rows;
    assert.deepEqual([lock.blocking_pid, lock.relation], [holder.pid, "res_users"]);
    assert.equal(lock.blocking_query, "SELECT '********';");
    const rows = (await hands.ok("long_queries", { db })).rows.filter(({ user }) => user);
    assert.deepEqual(rows.map(({ pid, blocked_by }) => [pid, blocked_by]), [
      [holder.pid, undefined],
      [lock.blocked_pid, [holder.pid]],
    ]);

    const { signalled, threads } = await hands.ok("instance_dump_stacks", { name: plain.name });
    assert.deepEqual(signalled, [plain.pid]);
    assert.match(threads[0].thread, /session\/authenticate/);
    assert.match(threads[0].frames[0], /sql_db\.py:\d+ in execute/);
    assert.deepEqual([threads[0].busy, threads.at(-1).busy], [true, false]);
    assert.match((await hands.fails("timeout", "db_query", { db, command: "users" })).error.message, /locks/);
  }
  assert.ok((await (await login).json()).result.uid);
});

test(
  "stacks come from every worker of one instance, and from no other",
  async (hands, { supervised, stopped, plain }) => {
    const dumps = async () => (await Deno.readTextFile(plain.log)).split("# Thread").length;
    const before = await dumps();
    const { signalled, threads } = await hands.ok("instance_dump_stacks", { name: supervised });
    assert.ok(signalled.length >= 2);
    assert.deepEqual(new Set(threads.map(({ pid }) => pid)), new Set(signalled));
    for (const pid of signalled) assert.ok(await isAlive(pid));
    assert.equal(await dumps(), before);
    assert.match((await hands.ok("instance_log_tail", { name: supervised })).log, /File: "/);
    await hands.fails("not_found", "instance_dump_stacks", { name: stopped });
  },
);

test("the tail of a huge log is its newest lines, with bare secrets masked", async (hands, { plain }) => {
  // A hole of 100 GB takes no room, and longer than the deadline to read through.
  await Deno.truncate(plain.log, (await Deno.stat(plain.log)).size + 1e11);
  try {
    const lines = Array.from({ length: 3000 }, (_, index) => `line ${index} é`);
    await Deno.writeTextFile(plain.log, ["", ...lines, ...Object.values(SECRETS), ""].join("\n"), { append: true });
    const { log } = await hands.ok("instance_log_tail", { name: plain.name, lines: 6 });
    assert.equal(log, `line 2999 é${"\n********".repeat(5)}`);
    const long = await hands.ok("instance_log_tail", { name: plain.name, lines: 3000 });
    assert.ok(long.log.endsWith(log) && long.lines > 200);
    assert.match(long.more, /newest/);
  } finally {
    await Deno.truncate(plain.log);
  }
});

test("arguments are data", async (hands, { db, folder, env }) => {
  const witness = `${folder}/witness`;
  const odd = `'"; touch ${witness}; $(touch ${witness}) \\\n\`touch ${witness}\``;
  await hands.fails("not_found", "instance_log_tail", { name: odd });
  for (const name of [odd, `dbname=${db}`, `postgresql:///${db}`, `x' dbname='${db}`]) {
    await hands.fails("unreachable", "long_queries", { db: name, port: Number(env.PGPORT) });
  }
  assert.equal(await exists(witness), false);
  await hands.fails("bad_argument", "db_query", { db, command: "SELECT 1" });
  await hands.fails("unsupported", "mail_audit", { db: "postgres" });
});

test("only the launch flag reveals secrets", async (_, { open, db, plain }, route) => {
  await using hands = await open(route, "--include-sensitive-information");
  assertHas((await hands.ok("db_query", { db, command: "params" })).rows, SECRETS.parameter);
  const [{ smtp_user, smtp_pass }] = (await hands.ok("mail_audit", { db })).outgoing_servers;
  assert.deepEqual([smtp_user, smtp_pass], [SECRETS.smtpUser, SECRETS.smtpPass]);
  assert.equal((await hands.ok("instance_config", { name: plain.name })).options.admin_passwd, SECRETS.master);
  assertHas((await hands.ok("list_top", { name: plain.name })).processes, SECRETS.database);
  await Deno.writeTextFile(plain.log, `${SECRETS.parameter}\n`, { append: true });
  assert.equal((await hands.ok("instance_log_tail", { name: plain.name, lines: 1 })).log, SECRETS.parameter);
}, ["over ssh"]);
