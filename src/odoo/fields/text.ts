/** Fields that are typed into: text, numbers, dates and html. */
import type { Field, Value } from "../../../profiles/profile.ts";
import { selectAll } from "../../browser/input.ts";
import { inWords } from "../../core/change.ts";
import { isRecord } from "../../core/result.ts";
import { asHtml, asMoment, asNumber, asText, inUnit, refuse, unquoted } from "../../core/values.ts";
import type { Handle } from "../../page/protocol.ts";
import { translate } from "./translations.ts";
import { current, type Driver, part, present, type Wanted, type Write } from "./write.ts";

interface Entry extends Wanted {
  /** A number or date still has to be put in the user's format. */
  typed: string | { local: number | string };
}

const digitsOf = (text: string): string => text.replace(/\D/g, "").replace(/^0+/, "");

/** Odoo trims text, completes a web address, and reformats a phone number. */
function sameText({ widget }: Field, stored: string, wanted: string, prefixed?: boolean): boolean {
  if (stored === wanted || (prefixed && stored.endsWith(`\n${wanted}`))) return true;
  if (widget === "color") return stored === wanted.toLowerCase();
  if (widget === "url") return stored.replace(/^https?:\/\//, "") === wanted;
  return widget === "phone" && digitsOf(wanted) !== "" && digitsOf(stored).endsWith(digitsOf(wanted));
}

async function entryOf({ screen, field, value, control }: Write<"text">): Promise<Entry> {
  const { name, type, digits } = field;
  if (["integer", "float", "monetary"].includes(type)) {
    const number = asNumber(name, inUnit(value, field.unit), type === "integer");
    const rounding = digits === undefined ? Math.abs(number) * 1e-12 : 0.5000001 * 10 ** -digits;
    const holds = (stored: Value): boolean => Math.abs(Number(stored) - number) <= rounding;
    return { typed: { local: number }, inWords: String(number), holds };
  }
  if (type === "date" || type === "datetime") {
    const moment = asMoment(name, value, type, await screen.page.timeZone());
    return { typed: moment ? { local: moment } : "", inWords: inWords(moment), holds: (stored) => stored === moment };
  }
  const text = asText(name, value);
  if (!control.multiline && text.trim().includes("\n")) refuse(name, "one line of text", field.secret ? "…" : value);
  if (field.secret) await screen.emit("secret", text);
  if (control.most && text.length > control.most) refuse(name, `at most ${control.most} characters`, text.length);
  const holds = (stored: Value): boolean => sameText(field, String(stored ?? "").trim(), text.trim(), control.prefixed);
  return { typed: control.multiline ? text : text.replaceAll("\n", ""), inWords: inWords(text), holds };
}

export const text: Driver<"text"> = async (write) => {
  const { screen, ref, field, control, enter } = write;
  const given = unquoted(write.value);
  if (isRecord(given) && "translations" in given) return await translate(write, given.translations);
  const { typed, ...wanted } = await entryOf(write);
  const keys = typeof typed === "string" ? typed : await screen.profile.typed(ref, typed.local);
  const find = part(write, ({ input }) => input);
  const what = `The field ${field.name}`;
  const input = await (control.untyped ? screen.focus(what, find) : screen.type(what, find, keys));
  if (control.untyped) await screen.emit("type", keys);
  if (control.untyped && !await screen.page.fill(input, keys)) {
    refuse(field.name, 'what its picker offers, such as "#12ab34" for a colour or "09:30" for a time', write.value);
  }
  if (enter) await screen.press("Enter");
  else await screen.commit(input, control.keepsFocus ? "commit" : "blur");
  if (field.type.startsWith("date") && (await current(write))?.picking) await screen.clickAway();
  return wanted;
};

export const richtext: Driver<"richtext"> = async (write) => {
  const { screen, field, value } = write;
  const html = asHtml(field.name, value);
  const words = await screen.page.textOfHtml(html);

  const editable = async (): Promise<Handle> => (await present(write)).editable;
  await screen.click(`The field ${field.name}`, part(write, ({ editable }) => editable));
  if (field.value !== null) {
    await selectAll(screen.tab, screen.signal);
    await screen.page.tellSelection(await editable());
    await screen.press("Backspace");
  }
  const hasMarkup = !/^(<p>[^<]*<\/p>)?$/.test(html);
  await screen.emit("paste", `The field ${field.name}`, await editable(), words, hasMarkup);
  if (html) await screen.page.paste(await editable(), html, words);
  await screen.press("Process");
  await screen.page.blur(await editable());
  await screen.clickAway();
  if (write.control.holdsBack) await screen.profile.flush(write.ref);
  await screen.settle();
  const flat = (text: Value): string => String(text ?? "").replace(/\s+/g, " ");
  return { inWords: inWords(words), holds: (stored) => flat(stored) === flat(words) };
};
