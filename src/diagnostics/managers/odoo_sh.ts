import { isOdooServer, optionsOfCommand } from "../command_line.ts";
import { type Instance, tailFile } from "../instance.ts";
import type { Process } from "../processes.ts";
import type { Shell } from "../shell.ts";

/** The build whose container this is. `free` are the processes that no other manager has. */
export async function odooShInstances(shell: Shell, free: Process[]): Promise<Instance[]> {
  const { out } = await shell.run(`printf '%s\\n' "$PGDATABASE" "$ODOO_VERSION" "$HOME"`);
  const [name, version, home] = out.split("\n");
  if (!name || !version) return [];
  const processes = free.filter(({ argv }) => isOdooServer(argv) && (optionsOfCommand(argv).db_name ?? name) === name);
  return [{
    name,
    manager: "odoo.sh",
    // Its workers start with the first request.
    status: processes.length ? "running" : "idle",
    shell,
    processes,
    declared: {
      argv: ["odoo-bin", "-d", name],
      variables: { ODOO_VERSION: version, ODOO_RC: `${home}/.config/odoo/odoo.conf` },
    },
    output: (size) => tailFile(shell, `${home}/logs/odoo.log`, size),
  }];
}
