// A shell with `odoo-hands` on its PATH, a home folder of its own, and a working folder.
import { browserFlags } from "./browser.ts";
import { eventually, RUN } from "./hands.ts";
import { pathWith } from "./programs.ts";

export async function shell(variables = {}) {
  const home = await Deno.realPath(await Deno.makeTempDir());
  const command = [Deno.execPath(), ...RUN].map((word) => `"${word}"`).join(" ");
  const PATH = await pathWith(`${home}/bin`, {
    "odoo-hands": `exec ${command} "$@" --headless ${browserFlags().join(" ")}`,
  });
  const sessions = `${home}/.odoo-hands/sessions`;
  const sockets = async () =>
    (await Array.fromAsync(Deno.readDir(sessions)).catch(() => [])).flatMap(({ name }) =>
      name.match(/(.*)\.sock$/)?.[1] ?? []
    ).sort();
  async function run(script, more = {}) {
    const env = { PATH, HOME: home, DENO_DIR: `${home}/deno`, ...variables, ...more };
    const { code, stdout, stderr } = await new Deno.Command("sh", { args: ["-ec", script], cwd: home, env }).output();
    const [out, err] = [stdout, stderr].map((bytes) => new TextDecoder().decode(bytes));
    return { code, out, err };
  }
  return {
    home,
    sessions,
    sockets,
    run,
    async [Symbol.asyncDispose]() {
      for (const name of await sockets()) await run(`odoo-hands call disconnect --session ${name}`);
      await eventually(
        "the folder is removed",
        () => Deno.remove(home, { recursive: true }).then(() => true, () => false),
      );
    },
  };
}
