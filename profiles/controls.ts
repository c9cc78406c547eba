/** Controls that Odoo draws the same way in every version. */
import { shown } from "../src/page/dom.ts";
import type { Loose } from "./loose.ts";
import type { Control } from "./profile.ts";

/** The select of a selection field. Its values are JSON unless `keyOf` says otherwise; `false` is the empty option. */
export function nativeSelect(
  field: Element,
  keyOf: (value: string) => Loose = (value) => JSON.parse(value || "false"),
): Control | undefined {
  const select = shown<HTMLSelectElement>(field, "select");
  if (!select) return undefined;
  const options = [...select.options].filter((option) => option.style.display !== "none")
    .map((option) => ({ key: keyOf(option.value), label: option.text, index: option.index }));
  const blank = options.find((option) => option.key === false)?.index;
  return { kind: "select", select, options: options.filter((option) => option.key !== false), blank };
}
