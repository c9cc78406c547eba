import { httpPortOf } from "../../../profiles/server.ts";
import { isOdooServer } from "../command_line.ts";
import { type Instance, odooUnder } from "../instance.ts";
import type { Process } from "../processes.ts";
import { settingsOf } from "../settings.ts";
import type { Shell } from "../shell.ts";

/** The Odoos among the processes that no manager has. Each is named after its HTTP port. */
export function localInstances(shell: Shell, free: Process[]): Promise<Instance[]> {
  const servers = free.filter(({ argv }) => isOdooServer(argv));
  const masters = servers.filter(({ parent }) => !servers.some(({ pid }) => pid === parent));
  return Promise.all(masters.map(async ({ pid }) => {
    const processes = odooUnder(pid, servers);
    const instance: Instance = { name: "", manager: "local", status: "running", shell, processes };
    instance.name = `odoo-${httpPortOf((await settingsOf(instance)).options)}`;
    return instance;
  }));
}
