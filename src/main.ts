import { approve } from "./commands/approve.ts";
import { doctor } from "./commands/doctor.ts";
import { HELP } from "./commands/help.ts";
import { run } from "./commands/run.ts";
import { serve } from "./commands/serve.ts";
import { prepareAuditLog } from "./core/audit_log.ts";
import { COMMANDS, readInvocation } from "./core/config.ts";
import { Failure } from "./core/failure.ts";
import { nearest } from "./core/matching.ts";
import { proxyVariables } from "./core/proxy.ts";
import { VERSION } from "./core/version.ts";

function nearestCommand(word: string): string {
  const [command] = nearest(word, [...COMMANDS, "--help", "--version"], (name) => [name.replace("--", "")]);
  return `The nearest command is "odoo-hands ${command}".`;
}

async function main(args: string[]): Promise<number> {
  const invocation = readInvocation(args, Deno.env.toObject());
  const { config, words, help, version } = invocation;
  if (help || version) {
    console.log(help ? HELP : VERSION);
    return 0;
  }
  for (const [name, value] of Object.entries(proxyVariables(config.access.proxies))) Deno.env.set(name, value);
  if (config.auditLog) prepareAuditLog(config.auditLog);
  // A mistyped command is a valid name for a host, and serving looks like hanging.
  if (config.host && /^[a-z]+$/i.test(config.host)) {
    console.error(`odoo-hands: serving MCP, with "${config.host}" as the ssh host. ${nearestCommand(config.host)}`);
  }
  if (!words.length) return await serve(config);
  if (words.join(" ") === "doctor") return await doctor(config, args.filter((arg) => arg !== "doctor"));
  if (words[0] === "approve") return await approve(words.slice(1), config);
  if (words[0] === "run") return await run(words.slice(1), invocation);
  throw new Failure("bad_argument", `Unknown command "${words.join(" ")}". ${nearestCommand(words[0])} See --help.`);
}

function report(error: unknown): number {
  console.error(error instanceof Failure ? `odoo-hands: ${error.message}` : error);
  return 2;
}

if (import.meta.main) Deno.exit(await main(Deno.args).catch(report));
