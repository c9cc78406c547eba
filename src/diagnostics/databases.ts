/** Which databases an instance has, and which instance leads to a database. */
import { TABLES_SQL } from "../../profiles/server_sql.ts";
import { failedWith, type Failure, unlessThrows } from "../core/failure.ts";
import type { Instance } from "./instance.ts";
import { type Access, accessOf, Database } from "./postgres.ts";
import { type Settings, settingsOf } from "./settings.ts";
import type { Shell } from "./shell.ts";

const DEFAULT_PORT = 5432;

const DATABASES_SQL = `SELECT datname AS name, pg_get_userbyid(datdba) = current_user AS owned FROM pg_database
  WHERE datallowconn AND NOT datistemplate AND datname <> 'postgres' ORDER BY 1`;
const PORT_SQL = "SELECT current_setting('port')::int AS port";

export interface InstanceDatabases {
  /** A database that could be reached, for queries about the whole PostgreSQL server. */
  entry: Database;
  /** The databases that the instance's PostgreSQL user owns, and those that `db_name` names. */
  databases: string[];
  /** Those of them that Odoo serves, going by `db_name` and `dbfilter`. */
  served: string[];
  port: number;
}

const namedBy = ({ options }: Settings): string[] =>
  options.db_name?.split(",").map((name) => name.trim()).filter(Boolean) ?? [];

/** The first of `databases` that can be reached, with the result of `work` on it. */
async function firstReached<T>(
  databases: Database[],
  work: (database: Database) => Promise<T>,
): Promise<[Database, T]> {
  let first: Failure | undefined;
  for (const database of databases) {
    try {
      return [database, await work(database)];
    } catch (error) {
      if (!failedWith(error, "unreachable")) throw error;
      first ??= error;
    }
  }
  throw first;
}

function isServed(name: string, settings: Settings): boolean {
  const [filter, named] = [settings.options.dbfilter, namedBy(settings)];
  if (!filter) return !named.length || named.includes(name);
  // Python has patterns that JavaScript has not.
  const pattern = unlessThrows(() => new RegExp(`^(?:${filter.replace(/%[hd]/g, ".*")})`));
  return named.includes(name) || !pattern || pattern.test(name);
}

export async function databasesOf(instance: Instance): Promise<InstanceDatabases> {
  const settings = await settingsOf(instance);
  const [access, named] = [accessOf(instance.shell, settings), namedBy(settings)];
  const [entry, { all, ports }] = await firstReached(
    [...named.slice(0, 1), "postgres"].map((name) => new Database(access, name)),
    (database) => database.read({ all: DATABASES_SQL, ports: PORT_SQL }),
  );
  const databases = all.filter(({ name, owned }) => owned || named.includes(`${name}`)).map(({ name }) => `${name}`);
  const port = Number(access.variables.PGPORT ?? ports[0].port);
  return { entry, databases, served: databases.filter((name) => isServed(name, settings)), port };
}

export interface OpenDatabase {
  database: Database;
  /** Which of the tables it has that depend on Odoo's version or on a module. */
  tables: string[];
  port: number;
}

/**
 * Tries the instances that name the database, then `psql` with its own defaults, then the other instances.
 * An instance's password goes to its own port only.
 */
export async function openDatabase(
  shell: Shell,
  instances: Instance[],
  db: string,
  port?: number,
): Promise<OpenDatabase> {
  const routes: Access[] = [{ shell, variables: port ? { PGPORT: `${port}` } : {} }];
  for (const instance of instances) {
    const settings = await settingsOf(instance);
    const access = accessOf(instance.shell, settings);
    if (port && port !== Number(access.variables.PGPORT ?? DEFAULT_PORT)) continue;
    if (port) access.variables.PGPORT = `${port}`;
    if (namedBy(settings).includes(db)) routes.unshift(access);
    else routes.push(access);
  }
  const isSame = (a: Access, b: Access): boolean =>
    a.shell === b.shell && JSON.stringify(a.variables) === JSON.stringify(b.variables);
  const distinct = routes.filter((route) => routes.find((other) => isSame(route, other)) === route);
  const read = (database: Database) => database.read({ tables: TABLES_SQL, ports: PORT_SQL });
  const [database, { tables, ports }] = await firstReached(distinct.map((route) => new Database(route, db)), read);
  const reached = Number(database.access.variables.PGPORT ?? ports[0].port);
  return { database, tables: tables.map(({ name }) => `${name}`), port: reached };
}
