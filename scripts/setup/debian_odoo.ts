/** Starting Debian's Odoos, each on a database of its own. */
import { install } from "./apt.ts";
import { HOME, type PackagedVersion, provideOdoo } from "./odoo_packages.ts";
import { startPostgres } from "./postgres.ts";
import { freePort, say, withProgress } from "./shell.ts";
import { Databases, type Template } from "./templates.ts";

const DATA = `${HOME}/data`;
const logOf = (db: string): string => `${HOME}/${db}.log`;

const programs = new Map<PackagedVersion, Promise<string[]>>();
const programOf = (version: PackagedVersion): Promise<string[]> => programs.getOrInsertComputed(version, provideOdoo);

/** The command that runs Odoo on one database. `args` may begin with a subcommand, such as `shell`. */
async function odoo(version: PackagedVersion, db: string, args: string[]): Promise<string[]> {
  const options = ["-c", "/dev/null", "-D", DATA, "-d", db, "--max-cron-threads=0", `--logfile=${logOf(db)}`];
  return [...await programOf(version), ...args, ...options];
}

export interface StartedOdoo {
  url: string;
  db: string;
  /** What a test needs to start Odoos of its own. */
  variables?: Record<string, string>;
}

async function serve(
  stack: AsyncDisposableStack,
  version: PackagedVersion,
  db: string,
  env: Record<string, string>,
): Promise<string> {
  await Deno.writeTextFile(logOf(db), "");
  const port = freePort();
  const options = ["--http-interface=127.0.0.1", `--http-port=${port}`, `--db-filter=^${db}$`];
  const [program, ...args] = await odoo(version, db, options);
  const server = new Deno.Command(program, { args, env, stdin: "null", stdout: "null", stderr: "null" }).spawn();
  stack.defer(async () => {
    server.kill("SIGKILL");
    await server.status;
  });
  say(`Odoo ${version} is starting on port ${port}; its log is ${logOf(db)}`);
  return `http://127.0.0.1:${port}`;
}

/**
 * Starts an Odoo on a fresh copy of each of the templates, each as soon as that is built. `stack` stops them.
 * `meanwhile` runs beside the building, which keeps one core busy, and ends before an Odoo starts.
 */
export async function startDebianOdoos(
  stack: AsyncDisposableStack,
  templates: Template[],
  meanwhile: () => Promise<void>,
): Promise<Promise<StartedOdoo>[]> {
  await install(["postgresql", "postgresql-client"]);
  await Deno.mkdir(HOME, { recursive: true });
  const lock = stack.use(await Deno.open(`${HOME}/lock`, { create: true, write: true }));
  if (!await lock.tryLock(true)) {
    await withProgress("Waiting for another demo or test run to end", () => lock.lock(true));
  }
  const postgres = stack.use(await startPostgres(HOME));
  const databases = new Databases(postgres, DATA, odoo);
  const besides = meanwhile();
  return templates.map(async (template, index) => {
    await Promise.all([databases.provide(template), besides]);
    const db = index ? `odoo_hands_${index + 1}` : "odoo_hands";
    await databases.copy(template, db);
    const variables = {
      ...postgres.env,
      TEST_ODOO_COMMAND: JSON.stringify(await programOf(template.version)),
      TEST_ODOO_TEMPLATE: template.name,
      TEST_ODOO_DATA: DATA,
    };
    return { url: await serve(stack, template.version, db, postgres.env), db, variables };
  });
}
