// Two small Odoos of a test's own: one with the sound test addon, and one upgraded to the addon with its faults.
import { dirname } from "node:path";
import { freePort, run } from "../../scripts/setup/shell.ts";
import { eventually } from "./hands.ts";
import { VERSION } from "./odoo.ts";
import { odooCommand } from "./own_odoo.ts";
import { addonFiles } from "./planted_addon.ts";
import { sql, start } from "./server.ts";

/** Odoo looks for addons in its data folder too. */
async function writeAddon(data, faulty) {
  for (const [name, text] of Object.entries(addonFiles(faulty))) {
    const path = `${data}/addons/${VERSION}.0/planted/${name}`;
    await Deno.mkdir(dirname(path), { recursive: true });
    await Deno.writeTextFile(path, text);
  }
}

async function serve(stack, command, db) {
  const port = freePort();
  start(stack, [...command, "--http-interface=127.0.0.1", `--http-port=${port}`, `--db-filter=^${db}$`], {
    stop: "SIGKILL",
  });
  const url = `http://127.0.0.1:${port}`;
  const answers = () =>
    fetch(`${url}/web/login`, { redirect: "manual" }).then(
      async (reply) => await reply.text() && reply.status < 400,
      () => false,
    );
  await eventually("Odoo answers", answers, 180_000);
  return { url, db, env: { ODOO_URL: url, ODOO_DB: db, ODOO_LOGIN: "admin", ODOO_PASSWORD: "admin" } };
}

/** `stack` takes them down again. */
export async function startPlanted(stack) {
  const folder = await Deno.realPath(await Deno.makeTempDir());
  stack.defer(() => Deno.remove(folder, { recursive: true }));
  const [sound, faulty] = ["sound", "faulty"].map((name) => `planted_${name}_${Deno.pid}`);
  const odoo = (db) => [...odooCommand(), "-c", "/dev/null", "-D", `${folder}/${db}`, "-d", db, "--max-cron-threads=0"];
  const once = ["--stop-after-init", "--no-http"];
  for (const db of [sound, faulty]) {
    await writeAddon(`${folder}/${db}`, db === faulty);
    stack.defer(() => sql("postgres", `DROP DATABASE IF EXISTS ${db} WITH (FORCE)`));
  }
  await run([...odoo(sound), "-i", "planted", ...VERSION < 19 ? ["--without-demo=all"] : [], ...once]);
  await sql("postgres", `CREATE DATABASE ${faulty} TEMPLATE ${sound}`);
  await Deno.mkdir(`${folder}/${faulty}/filestore`);
  await run(["cp", "-r", `${folder}/${sound}/filestore/${sound}`, `${folder}/${faulty}/filestore/${faulty}`]);
  await run([...odoo(faulty), "-u", "planted", ...once]);
  return { sound: await serve(stack, odoo(sound), sound), faulty: await serve(stack, odoo(faulty), faulty) };
}
