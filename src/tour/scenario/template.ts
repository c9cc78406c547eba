/** The `${…}` references in a step's texts. */
import { mapTexts } from "../../core/step.ts";

export type Scalar = string | number | boolean;

/** Gives the value of `customer` or `order.id`. */
export type Lookup = (reference: string) => Scalar;

/** The variables that every scenario has. */
export const BUILT_IN = ["unique", "today"];

/** `today`, or a number of days after or before it: `today+3`. */
export const DAY = /^today([+-]\d{1,5})?$/;

export const isBuiltIn = (reference: string): boolean => BUILT_IN.includes(reference) || DAY.test(reference);

/** A valid name for a variable or a record. */
export const NAME = /^[A-Za-z_][A-Za-z0-9_]*$/;

const PART = /\$\$\{|\$\{([^}]*)(\}?)/g;

/** What stands in the braces of each reference. One that is never closed gives `undefined`. */
export function referencesIn(text: string): (string | undefined)[] {
  return [...text.matchAll(PART)].filter(([part]) => part !== "$${").map(([, inside, end]) => end ? inside : undefined);
}

/** `data` with its references replaced. A text that is one reference and no more takes the type of the value. */
export function filled<T>(data: T, lookup: Lookup): T {
  return mapTexts(data, (text) => {
    const [, only] = text.match(/^\$\{([^}]*)\}$/) ?? [];
    if (only) return lookup(only);
    return text.replace(PART, (part, inside) => part === "$${" ? "${" : String(lookup(inside)));
  }) as T;
}
