/** A PostgreSQL cluster of our own, on loopback. The system's cluster is left alone. */
import { exists, freePort, isRoot, run, succeeds } from "./shell.ts";

export interface Postgres extends AsyncDisposable {
  /** What `psql` and Odoo need to reach it. */
  env: Record<string, string>;
  sql(statement: string): Promise<string>;
}

/** The data are throwaway, so nothing waits for the disk. */
const SETTINGS = [
  "listen_addresses=127.0.0.1",
  "unix_socket_directories=",
  "fsync=off",
  "synchronous_commit=off",
  "jit=off",
];

async function binaries(): Promise<string> {
  const versions = (await Array.fromAsync(Deno.readDir("/usr/lib/postgresql"))).map(({ name }) => Number(name));
  for (const version of versions.sort((a, b) => b - a)) {
    if (await exists(`/usr/lib/postgresql/${version}/bin/initdb`)) return `/usr/lib/postgresql/${version}/bin`;
  }
  throw new Error("PostgreSQL is installed without its server programs.");
}

export async function startPostgres(home: string): Promise<Postgres> {
  const bin = await binaries();
  const [data, secret] = [`${home}/postgres`, `${home}/postgres-password`];
  // PostgreSQL refuses to run as root.
  const owner = isRoot ? ["runuser", "-u", "postgres", "--"] : [];
  const control = (...args: string[]): string[] => [...owner, `${bin}/pg_ctl`, "-D", data, ...args];
  if (!await exists(`${data}/PG_VERSION`)) {
    await Deno.mkdir(data, { recursive: true });
    await Deno.writeTextFile(secret, crypto.randomUUID(), { mode: 0o600 });
    if (isRoot) await run(["chown", "postgres", data, secret]);
    const options = ["-U", "odoo", "-A", "scram-sha-256", `--pwfile=${secret}`, "-E", "UTF8", "--locale=C.UTF-8"];
    await run([...owner, `${bin}/initdb`, "-D", data, ...options], { cwd: "/" });
  }
  const stop = (): Promise<string> => run(control("-m", "fast", "stop"), { cwd: "/" });
  // A run that was killed leaves its cluster running.
  if (await succeeds(control("status"))) await stop();
  const port = freePort();
  const options = [`-p ${port}`, ...SETTINGS.map((setting) => `-c ${setting}`)].join(" ");
  await run(control("-w", "-l", `${data}/log`, "-o", options, "start"), { cwd: "/" });
  const env = {
    PGHOST: "127.0.0.1",
    PGPORT: String(port),
    PGUSER: "odoo",
    PGPASSWORD: await Deno.readTextFile(secret),
  };
  return {
    env,
    sql: (statement) => run([`${bin}/psql`, "-XAtc", statement, "postgres"], { env }),
    [Symbol.asyncDispose]: async () => void await stop(),
  };
}
