/** What the Point of Sale takes from the keyboard with no input to hold it: the numpad's numbers, and barcodes. */
import { isDeepStrictEqual } from "node:util";
import { pressKeys } from "../../../browser/input.ts";
import { Failure } from "../../../core/failure.ts";
import { asText, refuse } from "../../../core/values.ts";
import type { Screen } from "../../screen/screen.ts";
import { numberEntry } from "../typed.ts";
import { type Driver, part } from "../write.ts";

/** The numpad takes no more characters than this, and a scanner's code has at least three. */
const LIMITS = { number: 13, shortestCode: 3, longestCode: 200 };

/** Keys that follow each other quickly are taken for a scanner's, so the wait after each is ended before the next. */
export async function pressOnNumpad(screen: Screen, keys: string[]): Promise<void> {
  await screen.page.blurInput();
  for (const key of keys) {
    await pressKeys(screen.tab, [key], screen.signal);
    await screen.page.endTyping();
  }
  await screen.settle();
}

export const numpad: Driver<"numpad"> = async (write) => {
  const { screen, ref, field } = write;
  const { typed, ...wanted } = numberEntry(field, write.value);
  if (wanted.holds(field.value)) return wanted;
  const number = Number(Object(typed).local);
  const digits = String(Math.abs(number));
  if (digits.length > LIMITS.number || digits.includes("e")) {
    refuse(field.name, `a number of at most ${LIMITS.number} characters`, write.value);
  }
  await screen.click(`The numpad's key for ${field.name}`, part(write, ({ start }) => start));
  screen.requireOnTop(ref.layer);
  await pressOnNumpad(screen, [...digits, ...number < 0 ? ["-"] : []]);
  return wanted;
};

export const scanner: Driver<"scanner", undefined> = async ({ screen, ref, field, value }) => {
  const code = asText(field.name, value).trim();
  if (code.length < LIMITS.shortestCode || code.length > LIMITS.longestCode || /\p{Cc}/u.test(code)) {
    refuse(field.name, `a code of ${LIMITS.shortestCode} to ${LIMITS.longestCode} characters on one line`, value);
  }
  const before = await screen.profile.order();
  await screen.page.blurInput();
  await pressKeys(screen.tab, [...code, "Enter"], screen.signal);
  await screen.page.endTyping();
  await screen.settle();
  screen.requireOnTop(ref.layer);
  if (isDeepStrictEqual(await screen.profile.order(), before)) {
    throw new Failure("not_found", `The order did not change: the Point of Sale does not know the barcode ${code}.`);
  }
};
