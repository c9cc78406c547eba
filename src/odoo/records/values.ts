/** A field's value in plain words. */
import { clip } from "../../core/budget.ts";
import type { Column, Row, Table } from "../../core/cards.ts";

const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", quot: '"', "#34": '"', "#39": "'", nbsp: " " };

/** Odoo stores html as lxml writes it, with no other entities than these. */
export const textOfHtml = (html: string): string =>
  html.replace(/<(style|script)\b[^]*?<\/\1>/g, "").replace(/<br\b[^>]*>|<\/(p|div|li|tr|h\d)>/g, "\n")
    .replace(/<\/t[dh]>/g, " ").replace(/<[^>]*>/g, "").replace(/&(#?\w+);/g, (all, name) => ENTITIES[name] ?? all)
    .replace(/\s*\n\s*/g, "\n").trim();

export function isBlank({ name, type, format, selection }: Column, row: Row): boolean {
  const value = row[name];
  if (type === "html" && value) return !textOfHtml(value as string);
  if (format === "stars" && value === selection?.[0][0]) return true;
  return !value || (Array.isArray(value) && !value.length);
}

/** For the text of a result: as Odoo's `read` gives it, but html as text and an x2many as names. */
export function resultValueOf({ name, type }: Column, row: Row, names: Table["names"]): unknown {
  const value = row[name];
  if (Array.isArray(value) && name in names) {
    const unnamed = value.findIndex((id) => !(id in names[name]));
    const known = value.slice(0, unnamed < 0 ? undefined : unnamed).map((id) => names[name][id]);
    return [...known, ...unnamed < 0 ? [] : [`… ${value.length - unnamed} more`]];
  }
  return typeof value === "string" ? clip(type === "html" ? textOfHtml(value) : value, 300) : value;
}

/** For a sentence. */
export function wordsOf(column: Column, row: Row, names: Table["names"]): string {
  const value = resultValueOf(column, row, names);
  if (Array.isArray(value)) return column.type === "many2one" ? value[1] : value.join(", ");
  return column.selection?.find(([key]) => key === value)?.[1] ?? (value === false ? "" : String(value ?? ""));
}
