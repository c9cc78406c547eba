// Every row that is committed to the test database, as PostgreSQL sees it. It needs `psql` and the PG* variables.
import { ODOO } from "../support/odoo.ts";
import { sql } from "../support/server.ts";

const STOP = "SET client_min_messages = warning; DROP SCHEMA IF EXISTS watch CASCADE;";

// The log is written in the same transaction, so what Odoo rolls back is not in it.
const START = `
  CREATE SCHEMA watch;
  CREATE TABLE watch.log (entry jsonb);
  CREATE FUNCTION watch.note() RETURNS trigger LANGUAGE plpgsql AS $$
    DECLARE
      before jsonb := to_jsonb(OLD);
      fields jsonb := coalesce(to_jsonb(NEW), before);
      columns jsonb := (SELECT jsonb_agg(key) FROM jsonb_each(fields) WHERE value <> before -> key);
    BEGIN
      IF TG_OP <> 'UPDATE' OR columns IS NOT NULL THEN
        INSERT INTO watch.log SELECT jsonb_build_object('table', TG_TABLE_NAME, 'verb', lower(TG_OP), 'columns', columns,
          'transaction', txid_current(), 'type', fields ->> 'mimetype',
          'about', coalesce(fields ->> 'url', fields ->> 'module', fields ->> 'key', fields ->> 'model', fields ->> 'res_model'));
      END IF;
      RETURN NULL;
    END $$;
  DO $$ DECLARE name text; BEGIN
    FOR name IN SELECT tablename FROM pg_tables WHERE schemaname = 'public' LOOP
      EXECUTE format('CREATE TRIGGER watch AFTER INSERT OR UPDATE OR DELETE ON %I FOR EACH ROW EXECUTE FUNCTION watch.note()', name);
    END LOOP;
  END $$;`;

const TAKE =
  "WITH taken AS (DELETE FROM watch.log RETURNING entry) SELECT coalesce(jsonb_agg(DISTINCT entry), '[]') FROM taken";

const sets = (column) => ({ columns }) => columns?.includes(column);
const setsOnly = ({ columns }, ...names) =>
  columns?.every((name) => [...names, "write_date", "write_uid"].includes(name));
const inTable = (...names) => ({ table }) => names.includes(table);

/**
 * Odoo's own books, as docs/read-only.md lists them. Any other change is one of business data. Each test is given a
 * change, and all the changes of its transaction.
 */
const BOOKS = {
  "logins": inTable("res_users_log", "res_device_log", "res_users_settings"),
  "OdooBot's welcome": (change, all) =>
    all.some(sets("odoobot_state")) &&
    (setsOnly(change, "odoobot_state") ||
      [change.table, change.about].some((name) => /^(mail|discuss).channel/.test(name))),
  "caches": ({ table }) => table.startsWith("orm_signaling_"),
  "presence": inTable("bus_presence", "mail_presence", "bus_bus"),
  // Odoo 16 gives a bundle its address in a second step.
  "assets": ({ table, about, type }) =>
    table === "ir_attachment" &&
    (/^\/web\/(assets\/|content\/\d+-\w+\/.*\.(css|js)$)/.test(about) ||
      (about === "ir.ui.view" && /css|javascript/.test(type))),
  // Odoo takes any write to an invoice for an edit by hand.
  "access tokens": (change) => sets("access_token")(change) && setsOnly(change, "access_token", "is_manually_modified"),
  "an invoice's time stamp": (change) => inTable("account_move", "account_move_line")(change) && setsOnly(change),
  "export ids": ({ table, about }) => table === "ir_model_data" && about === "__export__",
};

const inWords = ({ verb, table, columns, about }) =>
  `${verb} ${table}${about ? ` (${about})` : ""}${columns ? `: ${columns.join(", ")}` : ""}`;

export async function watchDatabase() {
  await sql(ODOO.db, STOP + START);
  return {
    /** What has changed since this was last asked: the names of the `books`, and each change of `business` data. */
    async take() {
      const changes = JSON.parse(await sql(ODOO.db, TAKE));
      const transactions = Map.groupBy(changes, ({ transaction }) => transaction);
      const bookOf = (change) =>
        Object.keys(BOOKS).find((name) => BOOKS[name](change, transactions.get(change.transaction)));
      return {
        books: [...new Set(changes.flatMap((change) => bookOf(change) ?? []))],
        business: [...new Set(changes.filter((change) => !bookOf(change)).map(inWords))],
      };
    },
    [Symbol.asyncDispose]: () => sql(ODOO.db, STOP),
  };
}
