/** Whether a field holds what a check wants. */
import type { Field, Link } from "../../../../profiles/profile.ts";
import { isMoment } from "../../../core/clock.ts";
import { fold } from "../../../core/matching.ts";
import { isRecord } from "../../../core/result.ts";
import { asBoolean, asMoment, asNumber, asText, inUnit, refuse } from "../../../core/values.ts";
import { isEmpty, shownValue } from "../../screen/display.ts";

export type Compared = Pick<Field, "name" | "type" | "value" | "options" | "digits" | "unit">;

export const has = (text: string, part: string): boolean => fold(text).includes(fold(part));

/** The text of `{"contains": text}`. An empty one would be a check that cannot fail. */
export function partWanted(name: string, wanted: unknown): string | undefined {
  if (!isRecord(wanted) || !("contains" in wanted)) return undefined;
  const part = asText(name, wanted.contains);
  return fold(part) && Object.keys(wanted).length === 1 ? part : refuse(name, `{"contains": "some text"}`, wanted);
}

function isLink(name: string, link: Link, wanted: unknown): boolean {
  if (isRecord(wanted)) {
    return "id" in wanted ? link.id === asNumber(name, wanted.id, true) : refuse(name, `a name or {"id"}`, wanted);
  }
  return [link.name, link.name.replace(/^\[.*?\] /, "")].some((each) => fold(each) === fold(asText(name, wanted)));
}

function areLinks(name: string, links: Link[], wanted: unknown): boolean {
  if (typeof wanted === "number") return links.length === wanted;
  const left = [...links];
  return [wanted].flat().every((item) => {
    const index = left.findIndex((link) => isLink(name, link, item));
    return index >= 0 && left.splice(index, 1);
  }) && !left.length;
}

/** @throws `bad_argument` where `wanted` is no value of the field's type. */
export function holds(field: Compared, wanted: unknown, timeZone: string): boolean {
  const { name, type, value, options, digits } = field;
  const label = options?.find(({ key }) => key === value)?.label;
  const part = partWanted(name, wanted);
  if (part) return has([label ?? shownValue(value, Infinity) ?? ""].flat().join("\n"), part);
  if (type === "boolean") return value === asBoolean(name, wanted);
  if (wanted === null || wanted === false || wanted === "") return isEmpty(value);
  if (typeof value === "number" && type !== "selection") {
    const rounding = digits === undefined ? Math.abs(value) * 1e-12 : 0.4999999 * 10 ** -digits;
    return Math.abs(value - asNumber(name, inUnit(wanted, field.unit), false)) <= rounding;
  }
  if (type === "date" || type === "datetime") return isMoment(value, asMoment(name, wanted, type, timeZone));
  if (Array.isArray(value)) return areLinks(name, value, wanted);
  if (value === null) return false;
  if (typeof value === "object") return isLink(name, value, wanted);
  const text = asText(name, wanted).trim();
  return String(value).trim() === text || (label !== undefined && fold(label) === fold(text));
}
