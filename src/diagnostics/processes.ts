/** The process table, from /proc, since a container seldom has `ps`. */
import type { Shell } from "./shell.ts";

export interface Process {
  pid: number;
  parent: number;
  /** Its id inside its container, if it is in one that the reader is not in. */
  innerPid?: number;
  user: string;
  state: string;
  argv: string[];
  uptime: number;
  cpuSeconds: number;
  memoryMb: number;
  catchesQuit: boolean;
}

const TICKS = 100;
const SIGQUIT_BIT = 4;

const SCRIPT = `export LC_ALL=C; cd /proc || exit
grep -asH '' [0-9]*/stat [0-9]*/cmdline uptime
grep -asHE '^(Uid|VmRSS|SigCgt|NSpid):' [0-9]*/status
cut -d: -f1,3 /etc/passwd | sed 's/^/users:/'`;

export async function readProcesses(shell: Shell): Promise<Process[]> {
  const files = new Map<string, string>();
  for (const line of (await shell.run(SCRIPT)).out.split("\n")) {
    const [file] = line.split(":", 1);
    files.set(file, (files.has(file) ? `${files.get(file)}\n` : "") + line.slice(file.length + 1));
  }
  const users = new Map(files.get("users")?.split("\n").map((line) => line.split(":").reverse() as [string, string]));
  return [...files].filter(([file]) => file.endsWith("/cmdline")).flatMap(([file, cmdline]) => {
    const pid = parseInt(file);
    const [stat, status] = [files.get(`${pid}/stat`), files.get(`${pid}/status`)];
    if (!stat || !status) return [];
    const fields = stat.slice(stat.lastIndexOf(")") + 2).split(" ");
    const values = (name: string): string[] =>
      status.match(new RegExp(`^${name}:\\s*(.*)`, "m"))?.[1].split(/\s+/) ?? [];
    const [uid] = values("Uid");
    return {
      pid,
      parent: Number(fields[1]),
      innerPid: Number(values("NSpid").slice(1).at(-1)) || undefined,
      user: users.get(uid) ?? uid,
      state: fields[0],
      argv: cmdline.replace(/\0+$/, "").split("\0"),
      uptime: Math.max(0, parseFloat(files.get("uptime") ?? "") - Number(fields[19]) / TICKS),
      cpuSeconds: (Number(fields[11]) + Number(fields[12])) / TICKS,
      memoryMb: Math.round(Number(values("VmRSS")[0] ?? 0) / 1024),
      catchesQuit: Boolean(parseInt(values("SigCgt")[0]?.slice(-1), 16) & SIGQUIT_BIT),
    };
  }).sort((a, b) => a.pid - b.pid);
}

/** The process `pid` and all that descend from it, parents first. */
export function familyOf(pid: number | undefined, table: Process[]): Process[] {
  const family = new Set(table.filter((process) => process.pid === pid));
  for (const member of family) for (const process of table) if (process.parent === member.pid) family.add(process);
  return [...family];
}

/** `cpu_percent` is the mean over the life of the process, as `ps` has it. */
export function usageOf({ pid, user, state, uptime, cpuSeconds, memoryMb }: Process): Record<string, unknown> {
  const cpu_percent = Math.round(1000 * cpuSeconds / Math.max(uptime, 1)) / 10;
  return { pid, user, state, cpu_percent, cpu_s: cpuSeconds, memory_mb: memoryMb, uptime_s: Math.round(uptime) };
}
