/** Runs the program that the first argument names against the test Odoo: the sweep, the benchmark or the soak. */
import { withEnvironment } from "./setup/environment.ts";
import { APPS, DEMO } from "./setup/templates.ts";
import { providePrograms } from "./test/programs.ts";

/** The benchmark's tasks D and E need the further apps. */
const needsApps = Deno.args.includes("--apps");

await withEnvironment(
  async ([odoo]) => {
    const args = ["run", "-A", "--no-check", ...Deno.args];
    return (await new Deno.Command(Deno.execPath(), { args, env: await odoo }).spawn().status).code;
  },
  [needsApps ? APPS : DEMO],
  needsApps ? providePrograms : undefined,
);
