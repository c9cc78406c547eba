/** Finding the instances of a machine. */
import { Failure } from "../core/failure.ts";
import type { Instance } from "./instance.ts";
import { dockerInstances } from "./managers/docker.ts";
import { localInstances } from "./managers/local.ts";
import { odooShInstances } from "./managers/odoo_sh.ts";
import { supervisorInstances } from "./managers/supervisor.ts";
import { systemdInstances } from "./managers/systemd.ts";
import { type Process, readProcesses } from "./processes.ts";
import type { Shell } from "./shell.ts";

const MANAGERS = [supervisorInstances, systemdInstances, dockerInstances, odooShInstances, localInstances];

/** Each process belongs to one instance at most, and each instance has a name of its own. */
export async function discover(shell: Shell): Promise<Instance[]> {
  const instances: Instance[] = [];
  // The paths of a process in a container mean nothing outside it.
  let free: Process[] = (await readProcesses(shell)).filter(({ innerPid }) => !innerPid);
  for (const find of MANAGERS) {
    const found = await find(shell, free);
    free = free.filter((process) => !found.some(({ processes }) => processes.includes(process)));
    instances.push(...found);
  }
  for (const namesakes of Map.groupBy(instances, ({ name }) => name).values()) {
    if (namesakes.length === 1) continue;
    namesakes.forEach((instance, index) => instance.name += `-${instance.processes[0]?.pid ?? index + 1}`);
  }
  return instances;
}

/** @throws `not_found`. A name is never guessed, since a signal may follow. */
export function instanceNamed(name: string, instances: Instance[]): Instance {
  const found = instances.find((instance) => instance.name === name) ??
    instances.find((instance) => instance.name === `${name}.service`);
  if (found) return found;
  const candidates = instances.map((instance) => instance.name);
  throw new Failure("not_found", `There is no instance "${name}". See list_instances.`, { candidates });
}
