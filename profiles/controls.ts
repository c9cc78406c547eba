/** Controls that Odoo draws the same way in every version. */
import { shown, wordsOf } from "../src/page/dom.ts";
import type { Control, Option } from "./profile.ts";

/** The select of a selection field. Its values are JSON unless `keyOf` says otherwise; `false` is the empty option. */
export function nativeSelect(
  field: Element,
  keyOf: (value: string) => Option["key"] | false = (value) => JSON.parse(value || "false"),
): Control | undefined {
  const select = field instanceof HTMLSelectElement ? field : shown<HTMLSelectElement>(field, "select");
  if (!select) return undefined;
  const options = [...select.options].filter((option) => option.style.display !== "none")
    .map((option) => ({ key: keyOf(option.value), label: option.text, index: option.index }));
  const blank = options.find((option) => option.key === false)?.index;
  const keyed = options.flatMap(({ key, ...option }) => key === false ? [] : { key, ...option });
  return { kind: "select", select, options: keyed, blank };
}

/** An element with the words that it shows, as a tab or a dropdown has them. */
export const labelled = <T extends Element>(el: T): { label: string; el: T } => ({ label: wordsOf(el), el });

export const withWords = (elements: Element[], words: string): Element | undefined =>
  elements.find((el) => wordsOf(el) === words);
