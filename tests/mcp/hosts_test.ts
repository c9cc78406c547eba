// The pin and the filter, against sshds on loopback.
import assert from "node:assert/strict";
import { eventually, Hands } from "../support/hands.ts";
import { isAlive } from "../support/processes.ts";
import { pathWith } from "../support/programs.ts";
import { startSshd } from "../support/sshd.ts";

/** `alpha` and `beta` each pass for an odoo.sh build of their own name. `far` is beta behind alpha. */
function test(name, body, scripts = () => ({})) {
  Deno.test(name, async () => {
    await using stack = new AsyncDisposableStack();
    const folder = await Deno.makeTempDir();
    stack.defer(() => Deno.remove(folder, { recursive: true }));
    const PATH = await pathWith(`${folder}/bin`, scripts(folder));
    const alpha = stack.use(await startSshd({ PATH, PGDATABASE: "alpha", ODOO_VERSION: "17.0" }));
    const beta = stack.use(await startSshd({ PATH, PGDATABASE: "beta", ODOO_VERSION: "18.0" }));
    const config = `\uFEFF${alpha.entry("alpha")}${beta.entry("beta")}${beta.entry("far")}ProxyJump alpha\n` +
      beta.entry("keyless", "none");
    await Deno.writeTextFile(`${folder}/config`, config.replaceAll("\n", "\r\n"));
    const start = async (args, env) =>
      stack.use(await Hands.start({ args: [...args, "--host-file", `${folder}/config`], env: { PATH, ...env } }));
    await body({ start, alpha, beta, folder });
  });
}

const buildOn = async (hands, args) =>
  (await hands.ok("list_instances", args)).instances.find(({ manager }) => manager === "odoo.sh").name;

test("a call that differs from the pin is refused before any connection", async ({ start, alpha, beta }) => {
  const hands = await start(["alpha"], { ODOO_MCP_ALLOW_REMOTE: "1" });
  for (const args of [{ host: "beta" }, { host: "x@alpha" }, { ssh_port: beta.port }, { host: "-V" }]) {
    await hands.fails("forbidden", "host_stats", args);
  }
  assert.deepEqual([await alpha.connections(), await beta.connections()], [0, 0]);
  assert.deepEqual((await hands.ok("list_hosts")).hosts, ["alpha"]);
  assert.equal(await buildOn(hands, { host: "alpha" }), "alpha");
  assert.equal(await alpha.connections(), 1);
});

test("a call that misses the filter is refused before any connection", async ({ start, alpha, beta }) => {
  const hands = await start(["--multi", "--host-filter", "alpha|bet"]);
  for (const host of ["beta", "x@alpha", undefined]) await hands.fails("forbidden", "host_stats", { host });
  assert.deepEqual([await alpha.connections(), await beta.connections()], [0, 0]);
  assert.deepEqual((await hands.ok("list_hosts")).hosts, ["alpha"]);
  assert.equal(await buildOn(hands, { host: "alpha" }), "alpha");
});

test("with --multi each alias reaches its own target, with no prompt", async ({ start, alpha }) => {
  const hands = await start(["--multi"]);
  assert.equal(await buildOn(hands, { host: "alpha" }), "alpha");
  assert.equal(await buildOn(hands, { host: "beta" }), "beta");
  assert.equal((await hands.ok("instance_version", { host: "far", name: "beta" })).version, "18.0");
  assert.equal(await alpha.connections(), 2);
  await hands.fails("bad_argument", "host_stats", { host: "-V" });
  assert.match(
    (await hands.fails("unreachable", "host_stats", { host: "keyless" })).error.message,
    /Permission denied/,
  );
});

test("a call that runs out of time ends what it started, here and there", async ({ start, folder }) => {
  const hands = await start(["--multi"], { ODOO_MCP_TIMEOUT_MS: "4000" });
  for (const host of [undefined, "alpha"]) {
    await hands.fails("timeout", "host_stats", { host });
    const pid = Number(await Deno.readTextFile(`${folder}/pid`));
    await Deno.remove(`${folder}/pid`);
    await eventually("the program ends", async () => !await isAlive(pid));
  }
}, (folder) => ({ getconf: `echo $$ > ${folder}/pid; exec tail -f /dev/null` }));
