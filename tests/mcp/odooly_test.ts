import assert from "node:assert/strict";
import { Hands } from "../support/hands.ts";
import { withOdooly } from "../support/odooly.ts";

const CALLS = {
  list_odooly_envs: {},
  instance_odooly_env: { name: "odoo-acme-production.service" },
  odooly_run_script: { script: "restore_app_icons", env: "acme-prod" },
};
const [PASSWORD, KEY] = ["planted-password", "planted-api-key"];
const listed = async (hands) => (await hands.client.listTools()).tools.filter(({ name }) => name in CALLS).length;

/** A server that refuses everything by repeating it, and a file that points there. */
function echo() {
  const requests = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, async (request) => {
    requests.push(await request.text());
    return Response.json({ jsonrpc: "2.0", error: { message: requests.join() } });
  });
  const ini = `[DEFAULT]\nhost = 127.0.0.1\nport = ${server.addr.port}\ndatabase = acme\nusername = ann
[acme-prod]\npassword = ${PASSWORD}\n[keyed]\napi_key = ${KEY}\n[python]\nscheme = local`;
  return { requests, ini, [Symbol.asyncDispose]: () => server.shutdown() };
}

Deno.test("without its flag the odooly plugin is not listed, and each call names the flag", async () => {
  await using hands = await Hands.start({ args: ["--toolsets", "ui,server"] });
  assert.equal(await listed(hands), 0);
  for (const [tool, args] of Object.entries(CALLS)) {
    assert.match((await hands.fails("forbidden", tool, args)).error.message, /--enable-plugins=odooly/);
  }
});

Deno.test("the odooly plugin reads this machine's file, whatever the toolsets and the pin", async () => {
  await using hands = await withOdooly(undefined, { args: ["--toolsets", "ui", "127.0.0.1"] });
  assert.equal(await listed(hands), 3);
  assert.ok((await hands.fails("not_found", "list_odooly_envs")).error.message.includes(hands.ini));
  await Deno.writeTextFile(hands.ini, "[DEFAULT]\n[acme-prod]\ndatabase = acme\n[demo]");
  assert.deepEqual((await hands.ok("list_odooly_envs")).envs, ["acme-prod", "demo"]);
  assert.equal((await hands.ok("instance_odooly_env", CALLS.instance_odooly_env)).env, "acme-prod");
  assert.equal((await hands.ok("instance_odooly_env", { ...CALLS.instance_odooly_env, db: "other" })).env, null);
  const { error } = await hands.fails("not_found", "odooly_run_script", { ...CALLS.odooly_run_script, env: "dem" });
  assert.equal(error.candidates[0], "demo");
});

Deno.test("odooly's passwords and keys stay hidden, with --include-sensitive-information too", async () => {
  await using server = echo();
  await using hands = await withOdooly(server.ini, { args: ["--include-sensitive-information"] });
  for (const [tool, args] of Object.entries(CALLS)) await hands.call(tool, args);
  const { error } = await hands.fails("login_failed", "odooly_run_script", {
    script: "restore_app_icons",
    env: "keyed",
  });
  assert.match(error.message, /"ann","\*{8}"/);
  for (const secret of [PASSWORD, KEY]) {
    assert.ok(server.requests.join().includes(secret));
    assert.ok(!hands.transcript.includes(secret));
  }
});

Deno.test("a script that cannot run is refused before any request", async () => {
  await using server = echo();
  // The same server, under an address that does not count as loopback.
  await using hands = await withOdooly(`${server.ini}\n[far]\nhost = [::ffff:127.0.0.1]\npassword = ${PASSWORD}`, {
    env: { ODOO_MCP_ALLOW_REMOTE: "0" },
  });
  const run = async (code, script, env, to) =>
    (await hands.fails(code, "odooly_run_script", { script, env, to })).error.message;
  const mail = "ann@example.com";
  for (const to of [undefined, "", "ann", `${mail},b@example.com`, `${mail}\nBcc: b@example.com`, `Ann <${mail}>`]) {
    assert.match(await run("bad_argument", "send_test_mail", "acme-prod", to), /one address/);
  }
  await run("bad_argument", "restore_app_icons", "acme-prod", mail);
  await run("bad_argument", "other_script", "acme-prod");
  await run("unsupported", "restore_app_icons", "python");
  assert.match(await run("login_failed", "create_test_job", "keyed"), /web session.*API key/);
  assert.match(await run("forbidden", "restore_app_icons", "far"), /ODOO_MCP_ALLOW_REMOTE/);

  await using reader = await withOdooly(server.ini, { args: ["--read-only"] });
  await reader.ok("list_odooly_envs");
  for (const [script, to] of [["create_test_job"], ["restore_app_icons"], ["send_test_mail", mail]]) {
    const { error } = await reader.fails("forbidden", "odooly_run_script", { script, env: "acme-prod", to });
    assert.match(error.message, /--read-only/);
  }
  assert.deepEqual(server.requests, []);
});

Deno.test("the working folder's odooly.ini is read, unless the home folder has one", async () => {
  const section = (name) => `[${name}]\nhost = localhost\nusername = admin\n`;
  await using hands = await withOdooly();
  await Deno.writeTextFile(`${hands.folder}/odooly.ini`, section("here"));
  assert.match((await hands.ok("list_odooly_envs")).text_, /"here"/);
  await Deno.writeTextFile(hands.ini, section("at_home"));
  assert.doesNotMatch((await hands.ok("list_odooly_envs")).text_, /"here"/);
});
