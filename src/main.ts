import { call } from "./commands/call/client.ts";
import { readInvocation } from "./core/config.ts";
import { Failure } from "./core/failure.ts";

/** `call` runs once for each tool call, so the rest of the program is only set up for the other commands. */
async function main(args: string[]): Promise<number> {
  const invocation = readInvocation(args, Deno.env.toObject());
  const [command, ...rest] = invocation.words;
  if (command === "call" && !invocation.version) return await call(rest, invocation);
  return await (await import("./commands/dispatch.ts")).dispatch(invocation, args);
}

function report(error: unknown): number {
  console.error(error instanceof Failure ? `odoo-hands: ${error.message}` : error);
  return 2;
}

if (import.meta.main) Deno.exit(await main(Deno.args).catch(report));
