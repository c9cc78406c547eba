import assert from "node:assert/strict";
import { F } from "../support/fixture.ts";
import { count, create, idOf, ODOO, read, rows, rpc, runPython, temporary, unique } from "../support/odoo.ts";
import { withOdooly } from "../support/odooly.ts";
import { REFUSAL, startSmtp } from "../support/smtp.ts";

const { protocol, hostname, port } = new URL(ODOO.url);
const PASSWORD = ODOO.password.replaceAll("%", "%%");
const INI = `[DEFAULT]
scheme = ${protocol.slice(0, -1)}
host = ${hostname}
port = ${port}
database = ${ODOO.db}
username = ${ODOO.login}
password = ${PASSWORD}
[web]
[external]
server = ${ODOO.url}/jsonrpc
[wrong]
password = not-the-password
[wrong-key]
api_key = not-the-key
`;
/** One for each way to log in. */
const ENVS = ["web", "external"];
const ICON = "base,static/description/icon.png";

/** The defaults of `connect` are no environment's. */
const start = (more = "") => withOdooly(INI + more, { env: { ODOO_DB: "unused", ODOO_LOGIN: "unused" } });

const outgoingServer = (smtp) =>
  temporary("ir.mail_server", { name: unique("Test"), smtp_host: "127.0.0.1", smtp_port: smtp.port, sequence: -1000 });

/** An address, whose mails are deleted afterwards. */
function mailbox(name) {
  const to = `${unique(name).replace(" ", "+")}@example.com`;
  const mails = () => rows("mail.mail", [["email_to", "=", to]], "state");
  // Only the superuser may delete a message that belongs to no record.
  const remove = () => runPython(`env["mail.mail"].sudo().search([("email_to", "=", "${to}")]).unlink()`);
  return { to, mails, [Symbol.asyncDispose]: remove };
}

/** An Odoo in a container has a loopback of its own. */
async function sharesLoopback() {
  await using smtp = await startSmtp();
  await using server = await outgoingServer(smtp);
  await rpc("ir.mail_server", "test_smtp_connection", [[server.id]]).catch(() => {});
  return smtp.connections > 0;
}
const withSmtp = { ignore: !await sharesLoopback() };

Deno.test("send_test_mail arrives at the outgoing server, once and from the user", withSmtp, async () => {
  await using hands = await start();
  await using smtp = await startSmtp();
  await using _ = await outgoingServer(smtp);
  const [{ email }] = await rows("res.users", [["login", "=", ODOO.login]], "email");
  for (const env of ENVS) {
    await using box = mailbox("ann");
    const { mail_id, from } = await hands.ok("odooly_run_script", { script: "send_test_mail", env, to: box.to });
    const arrived = smtp.mails.filter(({ to }) => to.includes(box.to));
    assert.deepEqual(arrived.map(({ to }) => to), [[box.to]]);
    assert.match(arrived[0].text, /^Subject: Test mail from Odoo$/m);
    assert.equal(from, email);
    assert.deepEqual(await box.mails(), [{ id: mail_id, state: "sent" }]);
  }
});

Deno.test("a test mail that is refused gives Odoo's reason, and does not stay queued", withSmtp, async () => {
  await using hands = await start();
  await using smtp = await startSmtp();
  await using _ = await outgoingServer(smtp);
  for (const env of ENVS) {
    await using box = mailbox("nobody");
    const { error } = await hands.fails("odoo_error", "odooly_run_script", {
      script: "send_test_mail",
      env,
      to: box.to,
    });
    assert.ok(error.message.includes(REFUSAL), error.message);
    assert.deepEqual(await box.mails(), [{ id: error.mail_id, state: "exception" }]);
  }
});

async function menuWith(web_icon) {
  const name = unique("App");
  const menu = await temporary("ir.ui.menu", { name, web_icon });
  const icon = async () => (await read("ir.ui.menu", menu.id, "web_icon_data")).web_icon_data;
  async function empty() {
    await runPython(F.emptyIcon(menu.id));
    assert.ok(!await icon());
  }
  return { ...menu, name, icon, empty };
}

async function assertRestores(hands, env) {
  await using menu = await menuWith(ICON);
  const image = await menu.icon();
  await menu.empty();
  const run = () => hands.ok("odooly_run_script", { script: "restore_app_icons", env });
  assert.ok((await run()).restored.includes(menu.name));
  assert.ok(image);
  assert.equal(await menu.icon(), image);
  assert.deepEqual((await run()).restored, []);
}

Deno.test("restore_app_icons restores an emptied icon, and passes over one that is drawn", async () => {
  await using hands = await start();
  await using _ = await menuWith("fa fa-star,#ffffff,#000000");
  for (const env of ENVS) await assertRestores(hands, env);
});

Deno.test("restore_app_icons names an icon whose file is gone, and restores the others", async () => {
  await using hands = await start();
  await using lost = await menuWith("base,static/description/gone.png");
  await using menu = await menuWith(ICON);
  await menu.empty();
  const { error } = await hands.fails("odoo_error", "odooly_run_script", { script: "restore_app_icons", env: "web" });
  assert.deepEqual(error.failed.map(({ menu }) => menu), [lost.name]);
  assert.deepEqual(error.restored, [menu.name]);
  assert.ok(await menu.icon());
});

/** Calls a method for which Odoo may first ask for the password. */
async function confirmed(model, method, id) {
  const action = await rpc(model, method, [[id]]);
  if (action?.res_model !== "res.users.identitycheck") return action;
  const values = { password: ODOO.password };
  await rpc(action.res_model, "write", [[action.res_id], values]);
  return await rpc(action.res_model, "run_check", [[action.res_id]], { context: values });
}

Deno.test("a script logs in with an API key", { ignore: !F.hasApiKeys }, async () => {
  const name = unique("Key");
  const wizard = "res.users.apikeys.description";
  const key = (await confirmed(wizard, "make_key", await create(wizard, { name }))).context.default_key;
  try {
    await using hands = await start(`[keyed]\npassword =\napi_key = ${key}`);
    await assertRestores(hands, "keyed");
  } finally {
    await confirmed("res.users.apikeys", "remove", await idOf("res.users.apikeys", name));
  }
});

Deno.test("a wrong password or key fails the login", async () => {
  await using hands = await start();
  for (const env of ["wrong", "wrong-key"]) {
    await hands.fails("login_failed", "odooly_run_script", { script: "restore_app_icons", env });
    // A login that succeeds resets the count after which Odoo turns this address away.
    await hands.ok("odooly_run_script", { script: "restore_app_icons", env: "web" });
  }
});

const hasQueue = Boolean(await count("ir.module.module", [["name", "=", "queue_job"], ["state", "=", "installed"]]));

Deno.test(`create_test_job ${hasQueue ? "queues a job" : "names the missing module"}`, async () => {
  await using hands = await start();
  const args = { script: "create_test_job", env: "external" };
  if (!hasQueue) {
    const { error } = await hands.fails("not_found", "odooly_run_script", args);
    return assert.match(error.message, /queue_job is not installed/);
  }
  const { uuid, job_id } = await hands.ok("odooly_run_script", args);
  const jobs = await rows("queue.job", [["uuid", "=", uuid]], "method_name");
  await rpc("queue.job", "unlink", [[job_id]]);
  assert.deepEqual(jobs, [{ id: job_id, method_name: "_test_job" }]);
});
