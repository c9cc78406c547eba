/** Tool arguments as values of a field type. Each function throws `bad_argument` rather than guess. */
import { clockTime, offsetsOf } from "./clock.ts";
import { Failure, unlessThrows } from "./failure.ts";

export function refuse(name: string, takes: string, value: unknown): never {
  throw new Failure("bad_argument", `${name} takes ${takes}; got ${JSON.stringify(value)?.slice(0, 100)}.`);
}

/** Some clients send an object or a list as JSON text. */
export function unquoted(value: unknown): unknown {
  return typeof value === "string" && /^\s*[[{]/.test(value) && unlessThrows(() => JSON.parse(value)) || value;
}

export function asText(name: string, value: unknown): string {
  if (value === null) return "";
  if (typeof value === "string" || typeof value === "number") return String(value).replace(/\r\n?/g, "\n");
  return refuse(name, "text", value);
}

export function asNumber(name: string, value: unknown, whole: boolean): number {
  if (value === null || value === "") return 0;
  const number = typeof value === "string" && /^\s*[+-]?(\d+(\.\d*)?|\.\d+)\s*$/.test(value) ? Number(value) : value;
  if (typeof number !== "number" || !(Math.abs(number) <= Number.MAX_SAFE_INTEGER)) {
    return refuse(name, "a number, with a decimal point and no thousands separator", value);
  }
  return whole && !Number.isInteger(number) ? refuse(name, "a whole number", value) : number;
}

/** "1:30" as a number of hours, and "25%" as a fraction. Any other value stays as it is. */
export function inUnit(value: unknown, unit: "hours" | "percent" | undefined): unknown {
  const text = typeof value === "string" ? value.trim() : "";
  const [, sign, hours, minutes] = (unit === "hours" && text.match(/^(-?)(\d+):([0-5]\d)$/)) || [];
  if (hours) return (sign ? -1 : 1) * (Number(hours) + Number(minutes) / 60);
  const [, percent] = (unit === "percent" && text.match(/^(-?\d+(?:\.\d+)?) ?%$/)) || [];
  return percent ? Number(`${percent}e-2`) : value;
}

export function asBoolean(name: string, value: unknown): boolean {
  const text = typeof value === "object" ? "" : String(value).trim().toLowerCase();
  if (text === "true" || text === "1") return true;
  return text === "false" || text === "0" ? false : refuse(name, "true or false", value);
}

const ISO = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d)(:\d\d)?(?:\.\d+)?\s?(Z|[+-]\d\d(?::?\d\d)?)?)?$/i;

/**
 * An ISO date, or date and time, as the clock of `timeZone` shows it: `2031-03-04` or `2031-03-04T09:30:00`.
 * A time that was given with an offset is a `clockTime`. Null clears the field.
 */
export function asMoment(name: string, value: unknown, type: "date" | "datetime", timeZone: string): string | null {
  if (value === null || value === "" || value === false) return null;
  const takes = type === "date" ? "an ISO date such as 2031-03-04" : "an ISO time such as 2031-03-04T09:30";
  const [, day, time = "00:00", seconds = ":00", offset] = (typeof value === "string" && value.trim().match(ISO)) || [];
  if (!day || (type === "date" && time + seconds !== "00:00:00")) return refuse(name, takes, value);
  try {
    const clock = Temporal.PlainDateTime.from(`${day}T${time}${seconds}`);
    if (type === "date") return day;
    if (!offset) return clock.toString();
    return clockTime(Temporal.Instant.from(`${clock}${offset}`).epochMilliseconds, offsetsOf(timeZone));
  } catch {
    return refuse(name, `${takes}, on a day that exists`, value);
  }
}

/** A number as a person types it where the decimal point is `point`: no exponent, no grouping. */
export function typedNumber(number: number, point: string): string {
  return number.toLocaleString("en-US", { useGrouping: false, maximumFractionDigits: 20 }).replace(".", point);
}

export const lowered = (text: string): string => text.charAt(0).toLowerCase() + text.slice(1);
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function escapeHtml(text: string): string {
  return text.replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function asParagraphs(text: string): string {
  return text.split("\n").map((line) => `<p>${escapeHtml(line) || "<br>"}</p>`).join("");
}

/** Markup stays markup. Anything else, "a < b" and "Ann <ann@example.com>" included, becomes paragraphs of text. */
export function asHtml(name: string, value: unknown): string {
  const text = asText(name, value);
  if (/<\/[a-z][a-z\d]*>|<(br|hr|img)\b[^<>]*>/i.test(text)) return text;
  return text && asParagraphs(text);
}
