import { isOdooServer } from "../command_line.ts";
import { type Instance, ODOO_NAME, odooUnder } from "../instance.ts";
import { readProcesses } from "../processes.ts";
import { type Shell, withArguments } from "../shell.ts";

const FORMAT = [".Names", ".State", ".Image", ".Command", ...["project", "service", "oneoff"].map(composeLabel)]
  .map((field) => `{{${field}}}`).join("\t");
const LIST = `command -v docker >/dev/null && docker ps --all --no-trunc --format "$1"`;
/** The other services of a Compose project, which often have "odoo" in their names too. */
const COMPANION = /postgres|postgis|pgbouncer|nginx|traefik|redis|backup|(^|[-_])db\b/i;

function composeLabel(name: string): string {
  return `.Label "com.docker.compose.${name}"`;
}

function inside(host: Shell, container: string): Shell {
  return {
    run: (script, ...args) =>
      host.run(`printf '{\\n%s} </dev/null' "$2" | docker exec -i "$1" sh`, container, withArguments(script, args)),
  };
}

/** An instance has the name of its Compose project, or else, and where a project has several Odoos, of its container. */
export async function dockerInstances(host: Shell): Promise<Instance[]> {
  const containers = (await host.run(LIST, FORMAT)).out.split("\n").map((line) => {
    const [container, state, image = "", command, project, service, oneOff] = line.split("\t");
    const isCompanion = COMPANION.test(`${image.split("/").at(-1)} ${service || container}`);
    const isOdoo = ODOO_NAME.test(`${image} ${command} ${service}`) && !isCompanion && oneOff !== "True";
    return { container, state, project, isOdoo };
  }).filter(({ isOdoo }) => isOdoo);
  return await Promise.all(containers.map(async ({ container, state, project }): Promise<Instance> => {
    const shell = inside(host, container);
    const table = state === "running" ? await readProcesses(shell) : [];
    return {
      name: !project || containers.filter((other) => other.project === project).length > 1 ? container : project,
      manager: "docker",
      status: state === "exited" ? "stopped" : state,
      shell,
      processes: odooUnder(table.find(({ argv }) => isOdooServer(argv))?.pid, table),
      container,
      output: ({ lines }) => host.run(`docker logs --tail "$2" "$1" 2>&1`, container, `${lines}`),
    };
  }));
}
