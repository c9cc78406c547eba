/** Runs every test, or those that the arguments name, and closes with the counts. */
import { withEnvironment } from "./setup/environment.ts";

await withEnvironment(async (env) => {
  const report = await Deno.makeTempFile({ suffix: ".xml" });
  const args = ["test", "-A", "--no-check", `--junit-path=${report}`, ...Deno.args.length ? Deno.args : ["tests"]];
  const { code } = await new Deno.Command(Deno.execPath(), { args, env }).spawn().status;
  const cases = (await Deno.readTextFile(report)).split("<testcase ").slice(1);
  await Deno.remove(report);
  const count = (pattern: RegExp): number => cases.filter((text) => pattern.test(text)).length;
  const [failed, skipped] = [count(/<(failure|error)\b/), count(/<skipped\b/)];
  const passed = cases.length - failed - skipped;
  console.log(`${passed} passed, ${failed} failed${skipped ? `, ${skipped} skipped` : ""}`);
  return code || (passed ? 0 : 1);
});
