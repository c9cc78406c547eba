/** An Odoo instance, whoever manages it. */
import { isOdooServer } from "./command_line.ts";
import { familyOf, type Process } from "./processes.ts";
import type { Output, Shell } from "./shell.ts";

/** How much of a log's end is wanted. A file is cut by `bytes`, and a journal or container log by `lines`. */
export interface TailSize {
  lines: number;
  bytes: number;
}

export interface Instance {
  name: string;
  manager: "systemd" | "supervisor" | "odoo.sh" | "docker" | "local";
  /** `running`, `stopped`, or the manager's own word. */
  status: string;
  /** Where its files and its database are reached. */
  shell: Shell;
  /** Its Odoo processes as `shell` sees them, the master first. */
  processes: Process[];
  /** How its manager starts it. Used when no running process shows that. */
  declared?: { argv: string[]; folder?: string; user?: string; variables?: Record<string, string> };
  container?: string;
  /** What its manager has kept of its output. */
  output?(size: TailSize): Promise<Output>;
}

export const ODOO_NAME = /odoo|openerp/i;

export function odooUnder(pid: number | undefined, table: Process[]): Process[] {
  return familyOf(pid, table).filter(({ argv }) => isOdooServer(argv));
}

export function rowOf({ name, status, manager, processes: [master] }: Instance): Record<string, unknown> {
  return { name, status, uptime_s: master && Math.round(master.uptime), manager, pid: master?.pid };
}

export function tailFile(shell: Shell, path: string, { bytes }: TailSize): Promise<Output> {
  return shell.run(`[ -f "$2" ] || { echo "$2 is not a file." >&2; exit 1; }; tail -c "$1" -- "$2"`, `${bytes}`, path);
}
