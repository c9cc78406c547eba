/** The file of `--audit-log`. It is opened for each line, so it can be rotated by renaming it. */
import { appendFileSync, chmodSync, statSync } from "node:fs";
import { Failure, messageOf } from "./failure.ts";

export interface AuditLine {
  time: string;
  client: string;
  client_name?: string;
  tool: string;
  arguments: unknown;
  user: string | null;
  db: string | null;
  odoo: string | null;
  /** `ok`, `pending`, `cancelled`, or an error code. */
  outcome: string;
  ms: number;
}

const FORMAT = 1;
const MODE = 0o600;

/** @throws `bad_argument` for a file that cannot be appended to. */
export function prepareAuditLog(path: string): void {
  try {
    appendFileSync(path, "", { mode: MODE });
    const stats = statSync(path);
    if (stats.isFile() && (stats.mode & 0o777) !== MODE && Deno.build.os !== "windows") chmodSync(path, MODE);
  } catch (error) {
    throw new Failure("bad_argument", `--audit-log ${path} cannot be opened: ${messageOf(error)}`);
  }
}

/** @returns why the line could not be written. It then goes to standard error. */
export function appendAuditLine(path: string, line: AuditLine): string | undefined {
  const text = JSON.stringify({ v: FORMAT, ...line });
  try {
    appendFileSync(path, `${text}\n`, { mode: MODE });
  } catch (error) {
    const fault = `The audit log cannot be written: ${messageOf(error)}`;
    console.error(`odoo-hands: ${fault}\n${text}`);
    return fault;
  }
}
