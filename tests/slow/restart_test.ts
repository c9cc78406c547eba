import assert from "node:assert/strict";
import { freePort } from "../../scripts/setup/shell.ts";
import { Hands } from "../support/hands.ts";
import { create, ODOO, read, unique } from "../support/odoo.ts";
import { odooCommand, OWN_ODOO, setting, untilHealthy } from "../support/own_odoo.ts";

/** Another Odoo on the same database and sessions, until it is killed. */
async function startOdoo(port) {
  const [[program, ...words], data] = [odooCommand(), setting("TEST_ODOO_DATA")];
  const address = ["--http-interface=127.0.0.1", `--http-port=${port}`];
  const args = [...words, "-c", "/dev/null", "-D", data, "-d", ODOO.db, "--max-cron-threads=0", ...address];
  const child = new Deno.Command(program, { args, stdin: "null", stdout: "null", stderr: "null" }).spawn();
  await untilHealthy(port);
  return {
    async [Symbol.asyncDispose]() {
      child.kill("SIGKILL");
      await child.status;
    },
  };
}

Deno.test("a form outlives a restart of Odoo", OWN_ODOO, async () => {
  const port = freePort();
  await using hands = await Hands.start({ env: { ODOO_URL: `http://127.0.0.1:${port}` } });
  const model = "res.partner";
  const id = await create(model, { name: unique("Fault") });
  const city = async () => (await read(model, id, "city")).city;
  {
    await using _ = await startOdoo(port);
    await hands.ok("open_record", { model, res_id: id });
    await hands.ok("set_field", { name: "city", value: "Restarted" });
  }
  await hands.fails("unreachable", "save");
  await using _ = await startOdoo(port);
  assert.equal(await city(), false);
  await hands.ok("save");
  assert.equal(await city(), "Restarted");
});
