import type { Card } from "./cards.ts";
import type { Change } from "./change.ts";
import type { Failure } from "./failure.ts";

/** What a tool adds to its result. `png` and `card` travel beside the text. */
export type Data = Record<string, unknown> & { png?: string; card?: Card };

/** What a tool answers: the JSON object of `content[0].text`, and a picture or a card if it has one. */
export interface Result {
  body: Record<string, unknown>;
  isError: boolean;
  /** Base64. */
  png?: string;
  card?: Card;
  /** The `changes` and the `error` of the body as data, and not masked. They are for this process alone. */
  changes?: Change[];
  failure?: Failure;
}

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** `object` without its null, false and empty members. Not for a record's values, where those mean something. */
export function terse<T extends object>(object: T): Partial<T> {
  const says = (value: unknown): boolean =>
    value !== undefined && value !== null && value !== false && value !== "" &&
    !(Array.isArray(value) && !value.length);
  return Object.fromEntries(Object.entries(object).filter(([, value]) => says(value))) as Partial<T>;
}
