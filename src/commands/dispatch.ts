/** Every command but `call`. */
import { COMMANDS, type Invocation } from "../core/config.ts";
import { Failure } from "../core/failure.ts";
import { nearest } from "../core/matching.ts";
import { VERSION } from "../core/version.ts";
import { approve } from "./approve.ts";
import { crawl } from "./crawl.ts";
import { doctor } from "./doctor.ts";
import { HELP } from "./help.ts";
import { prepare } from "./prepare.ts";
import { record } from "./record.ts";
import { run } from "./run.ts";
import { serve } from "./serve.ts";

function nearestCommand(word: string): string {
  const [command] = nearest(word, [...COMMANDS, "--help", "--version"], (name) => [name.replace("--", "")]);
  return `The nearest command is "odoo-hands ${command}".`;
}

export async function dispatch(invocation: Invocation, args: string[]): Promise<number> {
  const { config, words, help, version } = invocation;
  if (help || version) {
    console.log(help ? HELP : VERSION);
    return 0;
  }
  prepare(config);
  // A mistyped command is a valid name for a host, and serving looks like hanging.
  if (config.host && /^[a-z]+$/i.test(config.host)) {
    console.error(`odoo-hands: serving MCP, with "${config.host}" as the ssh host. ${nearestCommand(config.host)}`);
  }
  const [command, ...rest] = words;
  if (!words.length) return await serve(config);
  if (words.join(" ") === "doctor") return await doctor(config, args.filter((arg) => arg !== "doctor"));
  if (command === "approve") return await approve(rest, config);
  if (command === "run") return await run(rest, invocation);
  if (command === "crawl") return await crawl(rest, invocation);
  if (command === "record") return await record(rest, invocation);
  throw new Failure("bad_argument", `Unknown command "${words.join(" ")}". ${nearestCommand(command)} See --help.`);
}
