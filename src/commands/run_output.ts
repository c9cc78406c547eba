/** What `run` and `crawl` print and write. */
import { dirname } from "node:path";
import type { Config } from "../core/config.ts";
import { Failure, messageOf } from "../core/failure.ts";
import { addressOf } from "../odoo/client/login.ts";
import { indented, type Verdict } from "../tour/scenario/verdict.ts";
import { printable } from "./terminal.ts";

const LABELS: Record<Verdict["status"], string> = { "passed": "ok   ", "failed": "FAIL ", "could not run": "ERROR" };

/** What tells one Odoo from the other that it is compared with. */
export function odooOf(config: Config, configs: Config[]): string {
  const login = configs.some(({ login }) => login !== config.login) ? ` as ${config.login}` : "";
  return `${addressOf({}, config).host}${config.db ? `/${config.db}` : ""}${login}`;
}

export function print({ file, name, status, seconds, details }: Verdict): void {
  const title = `${LABELS[status]} ${file}${name === file ? "" : `: ${name}`} (${seconds.toFixed(1)} s)`;
  console.log(printable(details ? `${title}\n${indented(details)}` : title));
}

export async function writeJunit(path: string | undefined, text: string): Promise<void> {
  if (path === undefined) return;
  // It may be a device or a link, such as /dev/stdout, so it is written in place.
  await Deno.mkdir(dirname(path), { recursive: true }).then(() => Deno.writeTextFile(path, text)).catch((error) => {
    throw new Failure("bad_argument", `--junit ${path} cannot be written: ${messageOf(error)}`);
  });
}

/** Prints the counts. @returns 0 when all passed, 1 when one failed, and 2 when one could not run. */
export function conclude(verdicts: Verdict[]): number {
  const [passed, failed, broken] = Object.keys(LABELS)
    .map((wanted) => verdicts.filter(({ status }) => status === wanted).length);
  console.log(`${passed} passed, ${failed} failed${broken ? `, ${broken} could not run` : ""}`);
  return broken ? 2 : failed ? 1 : 0;
}
