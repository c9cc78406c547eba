/** Runs the program that the first argument names against the test Odoo: the sweep, the benchmark or the soak. */
import { withEnvironment } from "./setup/environment.ts";

await withEnvironment(async ([env]) => {
  const args = ["run", "-A", "--no-check", ...Deno.args];
  return (await new Deno.Command(Deno.execPath(), { args, env }).spawn().status).code;
});
