/** Runs the sweep of all standard screens, or of the menus that begin with one of the arguments. */
import { withEnvironment } from "./setup/environment.ts";

await withEnvironment(async (env) => {
  const args = ["run", "-A", "--no-check", "tests/sweep/main.ts", ...Deno.args];
  return (await new Deno.Command(Deno.execPath(), { args, env }).spawn().status).code;
});
