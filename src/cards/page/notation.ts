/** Numbers and times in the formats of an Odoo language. */
import type { Language } from "../../core/cards.ts";

function grouped(digits: string, [size = -1, next = -1, ...rest]: number[], separator: string): string {
  if (size <= 0 || digits.length <= size) return digits;
  return grouped(digits.slice(0, -size), next ? [next, ...rest] : [size, 0], separator) + separator +
    digits.slice(-size);
}

/** With `decimals`, of which zeros at the end are dropped down to `least`. */
export function numberIn(language: Language, value: number, decimals: number, least: number): string {
  const options = { useGrouping: false, signDisplay: "negative" } as const;
  const digits = { minimumFractionDigits: Math.min(least, decimals), maximumFractionDigits: decimals };
  const rounded = language.usesToFixed ? Number(value.toFixed(decimals)) : value;
  const [, sign, whole, fraction] =
    rounded.toLocaleString("en", { ...options, ...digits }).match(/(-?)([^.]*)\.?(.*)/) ??
      [];
  return sign + grouped(whole, language.grouping, language.thousands_sep) +
    (fraction && language.decimal_point + fraction);
}

export function duration(hours: number): string {
  // By way of milliseconds, or 32½ minutes could be a hair less.
  const minutes = Math.round(Math.round(Math.abs(hours) * 3_600_000) / 60_000);
  const padded = [Math.floor(minutes / 60), minutes % 60].map((part) => `${part}`.padStart(2, "0"));
  return `${hours < 0 ? "-" : ""}${padded.join(":")}`;
}

const DIRECTIVES: Record<string, [part: Intl.DateTimeFormatPartTypes, options: Intl.DateTimeFormatOptions]> = {
  a: ["weekday", { weekday: "short" }],
  A: ["weekday", { weekday: "long" }],
  b: ["month", { month: "short" }],
  B: ["month", { month: "long" }],
  d: ["day", { day: "2-digit" }],
  e: ["day", { day: "numeric" }],
  m: ["month", { month: "2-digit" }],
  y: ["year", { year: "2-digit" }],
  Y: ["year", { year: "numeric" }],
  H: ["hour", { hour: "2-digit", hourCycle: "h23" }],
  I: ["hour", { hour: "2-digit", hourCycle: "h12" }],
  M: ["minute", { timeStyle: "medium" }],
  S: ["second", { timeStyle: "medium" }],
  p: ["dayPeriod", { hour: "numeric", hourCycle: "h12" }],
};

export function strftime(
  pattern: string,
  date: Date,
  locale: string | undefined,
  timeZone: string | undefined,
): string {
  return pattern.replace(/%(-?)(\w)/g, (directive, unpadded, letter) => {
    if (!DIRECTIVES[letter]) return directive;
    const [part, options] = DIRECTIVES[letter];
    const format = new Intl.DateTimeFormat("aAbBp".includes(letter) ? locale : "en", { ...options, timeZone });
    const text = format.formatToParts(date).find(({ type }) => type === part)?.value ?? format.format(date);
    return unpadded ? text.replace(/^0/, "") : text;
  });
}
