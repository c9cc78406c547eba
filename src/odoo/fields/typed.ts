/** What is typed for a number, a date or a text, and which values Odoo may make of it. */
import type { Field, Value } from "../../../profiles/profile.ts";
import { DISPLAY_NAME, isIdentifier } from "../../../profiles/stored.ts";
import { inWords } from "../../core/change.ts";
import { isMoment, withoutOffset } from "../../core/clock.ts";
import { Failure } from "../../core/failure.ts";
import { asMoment, asNumber, inUnit } from "../../core/values.ts";
import type { Screen } from "../screen/screen.ts";
import type { Wanted } from "./write.ts";

export interface Entry extends Wanted {
  /** A number or date still has to be put in the user's format. */
  typed: string | { local: number | string };
}

/** Where the form does not say how many decimals Odoo keeps, a number that has lost more than this has lost its meaning. */
const FEWEST_DECIMALS = 2;

const decimalsOf = (number: number): number => String(Number(number.toPrecision(14))).split(".")[1]?.length ?? 0;

/** @throws `invalid` for a number that Odoo would round to zero. */
export function numberEntry({ name, type, digits, unit }: Field, value: unknown): Entry {
  const number = asNumber(name, inUnit(value, unit), type === "integer");
  const halfStep = (decimals: number): number => 0.5000001 * 10 ** -decimals;
  if (number && digits && Math.abs(number) < 0.4999999 * 10 ** -digits) {
    throw new Failure("invalid", `Odoo keeps ${digits} decimals of ${name}, so it would round ${number} to 0.`);
  }
  const error = (stored: Value): number => Math.abs(Number(stored) - number);
  const isExact = (stored: Value): boolean => error(stored) <= Math.abs(number) * 1e-12;
  const isRounded = (stored: Value): boolean =>
    Number(stored) !== 0 && error(stored) <= halfStep(digits ?? Math.max(FEWEST_DECIMALS, decimalsOf(Number(stored))));
  return {
    typed: { local: number },
    inWords: String(number),
    holds: (stored) => isExact(stored) || isRounded(stored),
    alteration: (stored) => !isExact(stored) && `rounded ${number} to ${Number(Number(stored).toPrecision(14))}`,
  };
}

/** @throws `invalid` for a time that the screen would take for another, as it does when the clocks change. */
export async function momentEntry(
  screen: Screen,
  name: string,
  type: "date" | "datetime",
  value: unknown,
): Promise<Entry> {
  const timeZone = await screen.page.timeZone();
  const moment = asMoment(name, value, type, timeZone);
  if (!moment) return { typed: "", inWords: inWords(null), holds: (stored) => stored === null };
  const clock = withoutOffset(moment);
  const taken = type === "date" ? moment : await screen.profile.takenTime(clock);
  if (!isMoment(taken, moment)) {
    const cause = isMoment(taken, clock)
      ? "comes twice, as the clocks go back"
      : "is skipped, as the clocks go forward";
    throw new Failure(
      "invalid",
      `In ${timeZone} that time ${cause}. For ${name} the screen would take ${taken}, not ${moment}.`,
    );
  }
  return { typed: { local: clock }, inWords: moment, holds: (stored) => isMoment(stored, moment) };
}

const digitsIn = (text: string): string => text.replace(/\D/g, "").replace(/^0+/, "");
const alphanumeric = (text: string): string => text.replace(/[^\p{L}\d]/gu, "").toUpperCase();

/** Odoo trims text, completes a web address, and reformats a phone or tax number. */
function meansSame({ name, widget }: Field, stored: string, wanted: string): boolean {
  if (stored === wanted) return true;
  if (widget === "color") return stored === wanted.toLowerCase();
  if (widget === "url") return stored.replace(/^https?:\/\//, "") === wanted;
  if (widget === "phone") return digitsIn(wanted) !== "" && digitsIn(stored).endsWith(digitsIn(wanted));
  if (name === DISPLAY_NAME) return Boolean(stored && wanted) && (stored.includes(wanted) || wanted.includes(stored));
  return isIdentifier(name) && alphanumeric(wanted) !== "" && alphanumeric(stored) === alphanumeric(wanted);
}

/** With `prefixed`, Odoo puts a line of its own before the text. */
export function textEntry(field: Field, text: string, prefixed?: boolean): Entry {
  const own = (stored: Value): string => {
    const whole = String(stored ?? "");
    return prefixed && whole.trimEnd().endsWith(`\n${text.trim()}`) ? text : whole;
  };
  return {
    typed: text,
    inWords: inWords(text),
    holds: (stored) => meansSame(field, own(stored).trim(), text.trim()),
    alteration(stored) {
      if (own(stored) === text || field.secret) return false;
      return own(stored).trim() === text.trim()
        ? "trimmed the text"
        : `made ${inWords(own(stored))} of ${inWords(text)}`;
    },
  };
}
