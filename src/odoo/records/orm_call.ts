/** ORM calls that are no part of an action on the screen. */
import { describeWrite, missingIn, type OrmCall } from "../../../profiles/wire.ts";
import { Failure } from "../../core/failure.ts";
import { Orm } from "../client/orm.ts";
import { asAnswer, type OdooError } from "../client/rpc.ts";
import type { Screen } from "../screen/screen.ts";

const READS = ["read", "search_read", "web_read", "web_search_read"];
const BASE64 = /^[A-Za-z0-9+/\n]{256,}={0,2}\n?$/;

/** A file that Odoo sent in full is given by its size. Real base64 mixes cases; a long word or number does not. */
function withSizes(_key: string, value: unknown): unknown {
  const isFile = typeof value === "string" && /[a-z]/.test(value) && /[A-Z]/.test(value) &&
    BASE64.test(value.length > 2_000 ? value.slice(0, 1_000) + value.slice(-1_000) : value);
  return isFile ? `<binary, ${Math.floor(value.replace(/[=\n]/g, "").length * 3 / 4)} bytes>` : value;
}

export const sized = <T>(data: T): T => JSON.parse(JSON.stringify(data, withSizes));

/** Odoo answers `true` to a write on records that do not exist. @throws `not_found` */
export async function requireRecords(screen: Screen, model: string, given: unknown): Promise<void> {
  const ids = [given].flat().filter(Number.isInteger);
  const context = { active_test: false };
  const seen = await attempt<number[]>(screen, model, "search", [[["id", "in", ids]]], { context });
  const known = new Set<unknown>(Array.isArray(seen) ? seen : ids);
  // A search also leaves out what this user may not see. Reading that is refused, and reading what is gone is not.
  const read: OrmCall = { model, method: "read", args: [ids.filter((id) => !known.has(id)), ["display_name"]] };
  const missing = known.size < ids.length ? missingIn(read, await attempt(screen, model, read.method, read.args)) : [];
  if (!missing.length) return;
  throw new Failure(
    "not_found",
    `There is no ${model} with id ${missing.slice(0, 20).join(", ")}. Nothing was written.`,
  );
}

export async function callOrm(
  screen: Screen,
  model: string,
  method: string,
  args: unknown[],
  kwargs: Record<string, unknown>,
): Promise<unknown> {
  if (method === "write") await requireRecords(screen, model, args[0]);
  const context = { ...READS.includes(method) && { bin_size: true }, ...Object(kwargs.context) };
  const result = await screen.call(model, method, args, { ...kwargs, context });
  const write = describeWrite({ model, method, args }, result);
  if (write) screen.journal.note(write);
  return sized(result);
}

/** A call whose refusal is an answer like any other, and is not logged. */
export async function attempt<T>(
  screen: Screen,
  model: string,
  method: string,
  args: unknown[],
  kwargs: Record<string, unknown> = {},
): Promise<T | OdooError> {
  return await (await Orm.of(screen)).quiet.call<T>(model, method, args, kwargs).catch(asAnswer);
}
