// `odoo-hands call`, with no Odoo.
import assert from "node:assert/strict";
import { freePort, run } from "../../scripts/setup/shell.ts";
import { eventually } from "../support/hands.ts";
import { shell } from "../support/shell.ts";

const noOdoo = () => shell({ ODOO_URL: `http://127.0.0.1:${freePort()}` });

/** The servers that were started for a session of this name, which is that of one test alone. */
const serversOf = async (name) =>
  (await run(["ps", "-eo", "pid,args"])).split("\n").filter((line) =>
    line.includes("--serve") && line.includes(`--session=${name}`)
  )
    .map((line) => parseInt(line));

Deno.test("call lists the tools and their arguments with no server", async () => {
  await using sh = await noOdoo();
  assert.match((await sh.run("odoo-hands call")).out, /^fill_form +The short way/m);
  assert.match((await sh.run("odoo-hands call click_button --help")).out, /^name: string\nline\?: integer/m);
  const unknown = await sh.run("odoo-hands call clik_button --help");
  assert.deepEqual([unknown.code, /Nearest: click_button/.test(unknown.err)], [2, true]);
  assert.deepEqual([(await sh.run("odoo-hands call disconnect")).code, await sh.sockets()], [0, []]);
});

Deno.test("call exits with 0, 1 or 2, and never repeats what may be a password", async () => {
  await using sh = await noOdoo();
  const codes = [];
  for (
    const words of [
      "recording",
      `recording '{"nothing": 1}'`,
      "where_am_i",
      "no_tool",
      "recording {} {}",
      "recording --session ../up",
    ]
  ) {
    codes.push((await sh.run(`odoo-hands call ${words}`)).code);
  }
  assert.deepEqual(codes, [0, 1, 2, 2, 2, 2]);
  const { code, err } = await sh.run(`odoo-hands call connect '{password: hunter2}'`);
  assert.deepEqual([code, /not JSON/.test(err), err.includes("hunter2")], [2, true, false]);
  const piped = await sh.run(`printf '\\357\\273\\277{"clear": true}\\r\\n' | odoo-hands call recording -`);
  assert.deepEqual(JSON.parse(piped.out), { ok: true, steps: [] });
});

Deno.test("first calls that come at once share one server, which only this user can reach", async () => {
  await using sh = await noOdoo();
  const name = `shared-${Deno.pid}`;
  const results = await Promise.all([1, 2, 3].map(() => sh.run(`odoo-hands call recording --session ${name}`)));
  assert.deepEqual(results.map(({ code }) => code), [0, 0, 0]);
  await eventually("one server is left", async () => (await serversOf(name)).length === 1);
  const modes = [sh.sessions, `${sh.sessions}/${name}.sock`].map((path) => Deno.statSync(path).mode & 0o777);
  assert.deepEqual(modes, [0o700, 0o600]);
  await sh.run("odoo-hands call recording --session other");
  await sh.run(`odoo-hands call disconnect --session ${name}`);
  await eventually("it has ended", async () => !(await serversOf(name)).length);
  assert.deepEqual(await sh.sockets(), ["other"]);
});

Deno.test("a server that was killed is replaced, and an idle one ends", async () => {
  await using sh = await noOdoo();
  const name = `killed-${Deno.pid}`;
  await sh.run(`odoo-hands call recording --session ${name}`);
  Deno.kill((await serversOf(name))[0], "SIGKILL");
  await eventually("it has gone", async () => !(await serversOf(name)).length);
  assert.deepEqual(await sh.sockets(), [name]);
  assert.equal((await sh.run(`odoo-hands call recording --session ${name} --idle-timeout 2`)).code, 0);
  await eventually("it has ended", async () => !(await serversOf(name)).length && !(await sh.sockets()).length);
});

Deno.test("a call with other settings than its session's is not made", async () => {
  await using sh = await noOdoo();
  await sh.run("odoo-hands call recording");
  const guarded = await sh.run("odoo-hands call recording --read-only");
  assert.deepEqual([guarded.code, /--read-only.*call disconnect/.test(guarded.err)], [2, true]);
  assert.match((await sh.run("odoo-hands call recording", { ODOO_URL: "http://127.0.0.1:1" })).err, /ODOO_URL/);
  assert.equal((await sh.run("odoo-hands call recording", { ODOO_URL: "" })).code, 0);
});
