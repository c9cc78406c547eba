/** Runs every test, or those that the arguments name, and closes with the counts. */
import { messageOf } from "../src/core/failure.ts";
import { install } from "./setup/apt.ts";
import { withEnvironment } from "./setup/environment.ts";
import { say, succeeds } from "./setup/shell.ts";

/** Only the video tests need it, so the others run whether or not it can be had. */
async function provideFfmpeg(): Promise<void> {
  if (await succeeds(["ffprobe", "-version"])) return;
  await install(["ffmpeg"], "").catch((error) => say(`The video tests will fail without ffmpeg. ${messageOf(error)}`));
}

/** The server tests start an sshd and a supervisord of their own. */
async function provideServers(): Promise<void> {
  await install(["openssh-server", "openssh-client", "supervisor"], "")
    .catch((error) => say(`The server tests will fail without sshd and supervisord. ${messageOf(error)}`));
}

await withEnvironment(async (env) => {
  await provideFfmpeg();
  if (env.TEST_ODOO_COMMAND) await provideServers();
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
