/**
 * Argument types that several tools share. They take what lax clients send (an object as JSON text, a number as a
 * string), and publish schemas that strict model APIs accept: no `$ref`, and typed `items` in every array.
 */
import { z } from "zod";
import { MAX_TIMEOUT_MS } from "../core/config.ts";
import { isRecord } from "../core/result.ts";
import { unquoted } from "../core/values.ts";

const SCALARS = ["string", "number", "boolean", "object", "null"];

/** The schema of any JSON value, with lists nested `depth` deep. Deeper ones are accepted all the same. */
function anyJson(depth: number): Record<string, unknown> {
  return depth ? { type: [...SCALARS, "array"], items: anyJson(depth - 1) } : { type: SCALARS };
}

const asNumber = (value: unknown): unknown =>
  typeof value === "string" && /^\d+$/.test(value.trim()) ? Number(value) : value;

export const name = z.string().trim().min(1).max(1_000);
export const flag = z.preprocess((value) => value === "true" || (value === "false" ? false : value), z.boolean())
  .optional();
export const count = z.preprocess(asNumber, z.int().min(0));
export const id = z.preprocess(asNumber, z.int().min(1).max(2 ** 31 - 1));
export const timeout = z.preprocess(asNumber, z.int().min(1).max(MAX_TIMEOUT_MS)).optional().describe("ms");
export const row = z.union([z.int().min(0), name]);
export const page = z.preprocess(asNumber, z.union([z.int().min(1), z.enum(["next", "previous", "last"])]));
export const lineOrEditing = z.preprocess(asNumber, z.union([z.int().min(0), z.literal("editing")]));

export const value = z.custom<unknown>((given) => given !== undefined).meta(anyJson(1));
export const object = z.preprocess(unquoted, z.custom<Record<string, unknown>>(isRecord, "expected an object"))
  .meta({ type: "object", additionalProperties: true });

export function list(depth: number) {
  return z.preprocess(unquoted, z.custom<unknown[]>(Array.isArray, "expected a list"))
    .meta({ type: "array", items: anyJson(depth) });
}

export function listOf<Item extends z.ZodType>(item: Item, least = 0, most?: number) {
  const items = z.array(item).min(least);
  return z.preprocess((given) => [unquoted(given)].flat(), most ? items.max(most) : items);
}

export const ids = listOf(id, 0, 1_000);
export const domain = list(2);
export const pageSize = z.preprocess(asNumber, z.int().min(1).max(1_000));
