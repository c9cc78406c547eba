/** What Odoo makes of values when it stores them. This runs in the driver. */
import type { Link } from "./profile.ts";

/** One entry of a properties field, as `read` gives it. */
export interface StoredProperty {
  name: string;
  type: string;
  value?: unknown;
  tags?: [key: string, name: string][] | false;
}

/** The value of a property that links several things. Any other is stored as a field of its type is. */
export function valueOfProperty({ type, value, tags }: StoredProperty): Link[] | undefined {
  if (type === "many2many") return (value as [number, string][] | false || []).map(([id, name]) => ({ id, name }));
  if (type !== "tags") return undefined;
  const keys = value as string[] | false || [];
  return (tags || []).flatMap(([key, name], index) => keys.includes(key) ? { id: index + 1, name } : []);
}

/** Whether Odoo rewrites the letter case, spaces and punctuation of that field: a tax or bank account number. */
export const isIdentifier = (name: string): boolean => /^(vat|acc_number|bic)$/.test(name);

/** The field that a quick create without a form of its own asks for. Odoo derives it from the name that it stores. */
export const DISPLAY_NAME = "display_name";
