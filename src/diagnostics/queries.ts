/** The named queries. No argument of a tool is ever part of their text. */
import { hasQueueJobs, isOdooDatabase, namedQueries } from "../../profiles/server_sql.ts";
import { clip } from "../core/budget.ts";
import { Failure } from "../core/failure.ts";
import type { Masker } from "../core/masking.ts";
import type { OpenDatabase } from "./databases.ts";
import type { Row } from "./postgres.ts";

const LONGEST_TEXT = 600;

const seconds = (since: string): string => `round(extract(epoch FROM clock_timestamp() - ${since})::numeric, 1)`;

/** PostgreSQL cuts a long statement short, perhaps within a secret. The masker knows such a cut by the "…". */
const text = (backend: string): string =>
  `${backend}.query || CASE WHEN octet_length(${backend}.query) + 4 >=
    (SELECT setting::int FROM pg_settings WHERE name = 'track_activity_query_size') THEN '…' ELSE '' END`;

const ACTIVITY_SQL = `SELECT pid, usename AS user, application_name AS application, state,
  ${seconds("query_start")} AS query_s, ${seconds("xact_start")} AS transaction_s,
  wait_event_type || ': ' || wait_event AS waiting_for, nullif(pg_blocking_pids(pid), '{}') AS blocked_by,
  ${text("a")} AS query FROM pg_stat_activity a
  WHERE datname = current_database() AND state IS DISTINCT FROM 'idle' AND pid <> pg_backend_pid() ORDER BY query_start`;

const LOCKS_SQL = `SELECT a.pid AS blocked_pid, ${seconds("a.query_start")} AS blocked_s, ${text("a")} AS blocked_query,
  (SELECT min(relation::regclass::text) FROM pg_locks WHERE pid = a.pid AND (NOT granted OR locktype = 'tuple')) AS relation,
  blocker AS blocking_pid, b.application_name AS blocking_application, b.state AS blocking_state,
  ${seconds("b.xact_start")} AS blocking_transaction_s, ${text("b")} AS blocking_query
  FROM pg_stat_activity a CROSS JOIN unnest(pg_blocking_pids(a.pid)) blocker LEFT JOIN pg_stat_activity b ON b.pid = blocker
  WHERE a.datname = current_database() ORDER BY a.query_start`;

export const COMMANDS = ["modules", "crons", "jobs", "users", "locks", "params"] as const;
export type Command = typeof COMMANDS[number];

/** @throws `unsupported` for a database that is not Odoo's. */
export function checkOdoo({ database, tables }: OpenDatabase): void {
  if (isOdooDatabase(tables)) return;
  throw new Failure("unsupported", `"${database.name}" is not an Odoo database. See instance_databases.`);
}

function sqlOf(command: Command, open: OpenDatabase): string {
  if (command === "locks") return LOCKS_SQL;
  checkOdoo(open);
  if (command === "jobs" && !hasQueueJobs(open.tables)) {
    throw new Failure("not_found", `The module queue_job is not installed in "${open.database.name}".`);
  }
  return namedQueries(open.tables)[command];
}

/** Masks before it clips, since the masker would not know the first part of a secret. */
function shortened(rows: Row[], masker: Masker): Row[] {
  return masker.data(rows, true).map((row) =>
    Object.fromEntries(
      Object.entries(row).filter(([, value]) => value !== null)
        .map(([key, value]) => [key, typeof value === "string" ? clip(value, LONGEST_TEXT) : value]),
    )
  );
}

export async function namedQuery(open: OpenDatabase, command: Command, masker: Masker): Promise<Row[]> {
  return shortened(await open.database.rows(sqlOf(command, open)), masker);
}

export async function longQueries({ database }: OpenDatabase, masker: Masker): Promise<Row[]> {
  return shortened(await database.rows(ACTIVITY_SQL), masker);
}
