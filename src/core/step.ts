/** A tool call with its arguments, as a recording and a scenario file hold it. */
import type { Code } from "./failure.ts";

export interface Step {
  tool: string;
  /** In a text, `${name}` stands for a variable, `${name.id}` and `${name.name}` for a record, and `$${` for `${`. */
  args: Record<string, unknown>;
  /** A name for the record that is open after this step. */
  as?: string;
  /** By model, a name or `null` for each record that the steps have made up to and with this one, oldest first. */
  made?: Record<string, (string | null)[]>;
  /** The error code that the step is expected to fail with. */
  fails?: Code;
}

/** `data` with every text in it replaced. Keys stay. */
export function mapTexts(data: unknown, replace: (text: string) => unknown): unknown {
  if (typeof data === "string") return replace(data);
  if (Array.isArray(data)) return data.map((item) => mapTexts(item, replace));
  if (typeof data !== "object" || data === null) return data;
  return Object.fromEntries(Object.entries(data).map(([key, value]) => [key, mapTexts(value, replace)]));
}

/** Escapes `${`, so that a step takes the text literally. */
export const literal = (text: string): string => text.replaceAll("${", () => "$${");
