import { approve } from "./commands/approve.ts";
import { doctor } from "./commands/doctor.ts";
import { HELP } from "./commands/help.ts";
import { run } from "./commands/run.ts";
import { serve } from "./commands/serve.ts";
import { prepareAuditLog } from "./core/audit_log.ts";
import { readInvocation } from "./core/config.ts";
import { Failure } from "./core/failure.ts";
import { VERSION } from "./core/version.ts";

async function main(args: string[]): Promise<number> {
  const invocation = readInvocation(args, Deno.env.toObject());
  const { config, words, help, version } = invocation;
  if (help || version) {
    console.log(help ? HELP : VERSION);
    return 0;
  }
  // A proxy in the environment must not see what is meant for this machine, the password above all.
  const noProxy = Deno.env.get("NO_PROXY") ?? Deno.env.get("no_proxy");
  Deno.env.set("NO_PROXY", [noProxy, "localhost,127.0.0.0/8,::1"].filter(Boolean).join(","));
  if (config.auditLog) prepareAuditLog(config.auditLog);
  if (!words.length) return await serve(config);
  if (words.join(" ") === "doctor") return await doctor(config, args.filter((arg) => arg !== "doctor"));
  if (words[0] === "approve") return await approve(words.slice(1), config);
  if (words[0] === "run") return await run(words.slice(1), invocation);
  throw new Failure("bad_argument", `Unknown command "${words.join(" ")}". See --help.`);
}

function report(error: unknown): number {
  console.error(error instanceof Failure ? `odoo-hands: ${error.message}` : error);
  return 2;
}

if (import.meta.main) Deno.exit(await main(Deno.args).catch(report));
