/** `orm_call`: any method of a model, with files in its result given by their size. */
import { readsValues, SIZES_ONLY } from "../../../profiles/data.ts";
import { isUnlink, type OrmCall, refusalInResult, writeIn } from "../../../profiles/wire.ts";
import { Failure } from "../../core/failure.ts";
import { missingRecords, requireRecords } from "../client/existence.ts";
import type { Screen } from "../screen/screen.ts";

const BASE64 = /^[A-Za-z0-9+/\n]{256,}={0,2}\n?$/;

/** A file that Odoo sent in full is given by its size. Real base64 mixes cases; a long word or number does not. */
function withSizes(_key: string, value: unknown): unknown {
  const isFile = typeof value === "string" && /[a-z]/.test(value) && /[A-Z]/.test(value) &&
    BASE64.test(value.length > 2_000 ? value.slice(0, 1_000) + value.slice(-1_000) : value);
  return isFile ? `<binary, ${Math.floor(value.replace(/[=\n]/g, "").length * 3 / 4)} bytes>` : value;
}

export const sized = <T>(data: T): T => JSON.parse(JSON.stringify(data, withSizes));

/** Odoo answers `unlink` with true for a record that was never there, and for one that it archives instead. */
async function unlink({ orm, journal }: Screen, call: OrmCall): Promise<unknown> {
  const { model, args, kwargs } = call;
  const given = [args[0] ?? kwargs?.ids].flat();
  const missing = new Set<unknown>(await missingRecords(orm, model, given));
  const result = await orm.send(call);
  const there = given.filter((id): id is number => Number.isInteger(id) && !missing.has(id));
  const ids = await missingRecords(orm, model, there);
  if (ids.length) journal.addChange({ kind: "deleted", model, ids });
  if (missing.size) journal.note(`there was no ${model} ${[...missing].join(", ")}`);
  const left = there.filter((id) => !ids.includes(id));
  if (left.length) throw new Failure("odoo_error", `Odoo gave no error, but ${model} ${left.join(", ")} still exists.`);
  return result;
}

export async function callOrm(screen: Screen, call: OrmCall): Promise<unknown> {
  const { model, method, args, kwargs = {} } = call;
  if (isUnlink(method)) return await unlink(screen, call);
  if (method === "write") await requireRecords(screen.orm, model, args[0]);
  const context = { ...readsValues(method) && SIZES_ONLY, ...Object(kwargs.context) };
  const result = await screen.orm.call(model, method, args, { ...kwargs, context });
  const refusal = refusalInResult(call, result);
  if (refusal) throw new Failure("odoo_error", refusal);
  const write = writeIn(call, result);
  if (write) screen.journal.addChange(write);
  return sized(result);
}
