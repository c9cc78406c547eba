/** Whether records exist. Odoo does not say so by itself: it accepts a write to one that is gone. */
import { WITH_ARCHIVED } from "../../../profiles/data.ts";
import { isUnknownModel, missingIn, type OrmCall } from "../../../profiles/wire.ts";
import { Failure } from "../../core/failure.ts";
import { nearest } from "../../core/matching.ts";
import type { Orm } from "./orm.ts";
import { OdooError } from "./rpc.ts";

/** Those of the ids in `given` that are of no record. */
export async function missingRecords(orm: Orm, model: string, given: unknown): Promise<number[]> {
  const ids = [given].flat().filter(Number.isInteger);
  const kwargs = { context: WITH_ARCHIVED };
  const seen = await orm.attempt<number[]>({ model, method: "search", args: [[["id", "in", ids]]], kwargs });
  const known = new Set<unknown>(Array.isArray(seen) ? seen : ids);
  // A search also leaves out what this user may not see. Reading that is refused, and reading what is gone is not.
  const read: OrmCall = { model, method: "read", args: [ids.filter((id) => !known.has(id)), ["display_name"]] };
  if (known.size === new Set(ids).size) return [];
  const reply = await orm.attempt(read);
  return reply instanceof OdooError && /Missing/.test(reply.exception)
    ? read.args[0] as number[]
    : missingIn(read, reply);
}

/** @throws `not_found` if one of the ids in `given` is of no record. */
export async function requireRecords(orm: Orm, model: string, given: unknown): Promise<void> {
  const missing = await missingRecords(orm, model, given);
  if (!missing.length) return;
  const listed = missing.slice(0, 20).join(", ");
  throw new Failure("not_found", `There is no ${model} with id ${listed}. Nothing was written.`);
}

/**
 * Asks before a screen is opened, since the web client answers a wrong model or id with a crash or with another screen.
 * A lack of rights passes, so that the client can show it in Odoo's words. @throws `not_found`
 */
export async function requireOpenable(user: Orm, model: string, id: number | undefined): Promise<void> {
  // Without the page's context, the records of all the user's companies count.
  const orm = user.withContext({}).quiet;
  const reply = await orm.attempt<unknown[]>({ model, method: "read", args: [id ? [id] : [], ["display_name"]] });
  const isMissing = reply instanceof OdooError
    ? /Missing/.test(reply.exception)
    : Array.isArray(reply) && !reply.length;
  if (id && isMissing) {
    throw new Failure("not_found", `There is no ${model} with id ${id}. Find the record with search or orm_call.`);
  }
  if (!(reply instanceof OdooError) || !isUnknownModel(reply.exception, reply.message)) return;
  const models = await orm.call<{ model: string }[]>("ir.model", "search_read", [[], ["model"]]).catch(() => []);
  const candidates = nearest(model, models.map((row) => row.model), (name) => [name]);
  throw new Failure("not_found", `There is no model "${model}". Use its technical name.`, { candidates });
}
