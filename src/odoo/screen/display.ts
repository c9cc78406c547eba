/** Values as results show them. */
import type { Field, Value } from "../../../profiles/profile.ts";
import { clip } from "../../core/budget.ts";
import type { Shown } from "../../core/change.ts";
import { MASK } from "../../core/masking.ts";

export function isEmpty(value: Value | undefined): boolean {
  return value === undefined || value === null || value === "" || (Array.isArray(value) && !value.length);
}

/** A record is shown by its name, and a number without the noise of binary fractions. */
export function shownValue(value: Value | undefined, length = 300): Shown {
  if (Array.isArray(value)) return value.map(({ id, name }) => name || `#${id}`);
  if (typeof value === "number") return Number(value.toPrecision(14));
  if (typeof value === "string") return clip(value, length);
  return typeof value === "object" ? value?.name ?? null : value ?? null;
}

/** A field with the name, the value and the options that results give it: see `Field.knownAs`. */
export function asKnown(field: Field): Field {
  const { knownAs, value, options } = field;
  if (!knownAs) return field;
  const chosen = options?.find(({ key }) => key === value);
  const labelled = options?.filter(({ label }) => label.trim()).map(({ label }) => ({ key: label, label }));
  return { ...field, name: knownAs, value: chosen?.label ?? value, options: labelled };
}

export function shownField(field: Field, length?: number): Shown {
  const { value, secret } = asKnown(field);
  return secret && !isEmpty(value) ? MASK : shownValue(value, length);
}
