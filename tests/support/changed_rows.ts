// The rows that PostgreSQL has written since a moment, by their transactions. It needs `psql` and the PG* variables.
import { ODOO } from "./odoo.ts";
import { OWN_ODOO } from "./own_odoo.ts";
import { sql } from "./server.ts";

/** The options of a test that needs them. */
export const WITH_POSTGRES = { ignore: OWN_ODOO.ignore && !Deno.env.get("PGHOST") };

const TABLES = `SELECT m.model, c.table_name FROM ir_model m
  JOIN information_schema.columns c ON c.table_name = replace(m.model, '.', '_') AND c.column_name = 'write_date'
  JOIN pg_tables t ON t.tablename = c.table_name AND t.schemaname = 'public'
  WHERE NOT coalesce((to_jsonb(m)->>'transient')::bool, c.table_name ~ 'wizard')`;

const linesOf = async (statement) =>
  (await sql(ODOO.db, statement)).split("\n").filter(Boolean).map((line) => line.split("|"));

/** @returns what gives `created sale.order 7` and the like for each row that has been written and stamped since. */
export async function watchRows() {
  const tables = await linesOf(TABLES);
  const [[transaction, now]] = await linesOf("SELECT txid_current(), now() AT TIME ZONE 'UTC'");
  const ofTable = ([model, table]) =>
    `SELECT create_date > '${now}', '${model}', id FROM ${table} WHERE xmin::text::bigint > ${transaction} AND write_date > '${now}'`;
  return async () =>
    (await linesOf(tables.map(ofTable).join(" UNION ALL ") + " ORDER BY id"))
      .map(([isNew, model, id]) => `${isNew === "t" ? "created" : "changed"} ${model} ${id}`);
}
