/** Reading a database through the machine's own `psql`. */
import { PG_VARIABLES } from "../../profiles/server.ts";
import { Failure } from "../core/failure.ts";
import type { Settings } from "./settings.ts";
import type { Shell } from "./shell.ts";

export type Row = Record<string, unknown>;

/** How to connect to PostgreSQL. A libpq variable that `variables` lack comes from the shell's own environment. */
export interface Access {
  shell: Shell;
  variables: Record<string, string>;
}

const STATEMENT_MS = 10_000;
/** Short, so that a locked table is reported as locked, and no other query queues behind ours. */
const LOCK_MS = 2_000;
const CONNECT_S = 5;

const PSQL = `database=$1 sql=$2; shift 2; for variable; do export "$variable"; done
export PGCONNECT_TIMEOUT=${CONNECT_S} PGCLIENTENCODING=UTF8 PGAPPNAME=odoo-hands
printf '%s\\n' "$sql" | psql -XAtqw -v ON_ERROR_STOP=1 -d "$database"`;

export function accessOf(shell: Shell, { options, variables }: Settings): Access {
  const entries = Object.entries(PG_VARIABLES).map(([option, name]) => [name, options[option] || variables[name]]);
  return { shell, variables: Object.fromEntries(entries.filter(([, value]) => value)) };
}

export class Database {
  constructor(readonly access: Access, readonly name: string) {}

  /**
   * The rows of each query, all from one read-only transaction.
   * @throws `unreachable` without a connection, `timeout`, or `unsupported`.
   */
  async read<Name extends string>(queries: Record<Name, string>): Promise<Record<Name, Row[]>> {
    const members = Object.entries(queries).map(([key, sql]) =>
      `'${key}', (SELECT coalesce(json_agg(q), '[]') FROM (${sql}) q)`
    );
    const sql = `BEGIN READ ONLY; SET LOCAL statement_timeout = ${STATEMENT_MS}; SET LOCAL lock_timeout = ${LOCK_MS};
      SELECT json_build_object(${members.join()}); ROLLBACK;`;
    // Given bare, a name with "=" or "://" would be read as connection parameters.
    const database = `dbname='${this.name.replace(/['\\]/g, "\\$&")}'`;
    const variables = Object.entries(this.access.variables).map((entry) => entry.join("="));
    const { code, out, err } = await this.access.shell.run(PSQL, database, sql, ...variables);
    if (!code) return JSON.parse(out);
    if (code === 127) throw new Failure("unreachable", "psql is not installed there. Install PostgreSQL's client.");
    if (code !== 3) throw new Failure("unreachable", `Cannot reach database "${this.name}": ${err}`);
    const cause = `Database "${this.name}" says: ${err.split("\n")[0].replace(/^psql:\S+ /, "")}.`;
    if (/(lock|statement) timeout/.test(err)) {
      throw new Failure("timeout", `${cause} See db_query with command "locks".`);
    }
    throw new Failure("unsupported", cause);
  }

  async rows(sql: string): Promise<Row[]> {
    return (await this.read({ rows: sql })).rows;
  }
}
