/** What an instance's processes use. */
import { failedWith } from "../core/failure.ts";
import type { Masker } from "../core/masking.ts";
import { maskedCommand } from "./command_line.ts";
import { databasesOf } from "./databases.ts";
import type { Instance } from "./instance.ts";
import type { Row } from "./postgres.ts";
import { readProcesses, usageOf } from "./processes.ts";
import type { Shell } from "./shell.ts";

const BACKENDS_SQL = `SELECT pid, datname AS db, state AS activity FROM pg_stat_activity
  WHERE pid <> pg_backend_pid() ORDER BY state = 'idle', pid`;

export function odooTop({ processes }: Instance, { reveals }: Masker): Row[] {
  return processes.map((process) => ({
    ...usageOf(process),
    command: reveals ? process.argv.join(" ") : maskedCommand(process.argv),
  }));
}

/** The backends on its databases. Those that run on `machine`, in a container or not, come with their usage. */
export async function postgresTop(instance: Instance, machine: Shell): Promise<{ postgres?: Row[]; note?: string }> {
  try {
    const { entry, served } = await databasesOf(instance);
    const backends = (await entry.rows(BACKENDS_SQL)).filter(({ db }) => served.includes(`${db}`));
    const table = (await readProcesses(machine)).filter(({ argv }) => argv[0].startsWith("postgres: "));
    const postgres = backends.map((backend) => {
      const process = table.find(({ pid, innerPid = pid, argv }) =>
        innerPid === backend.pid && argv[0].includes(` ${backend.db} `)
      );
      return { ...process && usageOf(process), ...backend };
    });
    return { postgres };
  } catch (error) {
    if (failedWith(error, "unreachable")) return { note: error.message };
    throw error;
  }
}
