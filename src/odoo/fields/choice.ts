/** Fields that are picked: checkboxes, selections, radios and stages. */
import type { Option, Value } from "../../../profiles/profile.ts";
import { Failure } from "../../core/failure.ts";
import { allNamed, byNameOrLabel, rankByName, theOne } from "../../core/matching.ts";
import { isRecord } from "../../core/result.ts";
import { asBoolean, refuse, unquoted } from "../../core/values.ts";
import { isEmpty } from "../screen/display.ts";
import { findInDropdowns } from "../screen/dropdowns.ts";
import { current, type Driver, part, type Wanted, type Write } from "./write.ts";

export const EMPTY: Wanted = { inWords: "(empty)", holds: isEmpty };

export const clears = (value: unknown): boolean => value === null || value === false || value === "";

export const checkbox: Driver<"checkbox"> = async (write) => {
  const { screen, field } = write;
  const wanted = asBoolean(field.name, write.value);
  const now = (await screen.profile.form(write.ref))?.fields.find(({ name }) => name === field.name);
  if (now?.value !== wanted) await screen.click(`The field ${field.name}`, part(write, ({ box }) => box));
  return { inWords: String(wanted), holds: (stored) => stored === wanted };
};

/** The option that a value names: by key or label, and for records by id or part of the name too. */
async function pickOption<T extends Option>(write: Write<"select" | "choices">, options: T[]): Promise<T> {
  const { screen, field, value } = write;
  const given = unquoted(value);
  const text = isRecord(given) ? given.id ?? given.name : value;
  if (typeof text !== "string" && typeof text !== "number") {
    return refuse(field.name, "an option's key or label", value);
  }
  const named = options.map((option) => ({ name: String(option.key), label: option.label, option }));
  const exact = allNamed(`${text}`, named);
  const matches = exact.length || (field.type !== "many2one" && !field.knownAs)
    ? exact
    : rankByName(`${text}`, named, ({ label }) => label);
  const { option } = theOne<typeof named[number]>(`${text}`, matches, named, byNameOrLabel(`option of ${field.name}`));
  await screen.emit("optionFound", field, option);
  return option;
}

/** An option such as "No" has the key false, and leaves the field empty. */
function wantedOption({ key, label }: Option): Wanted {
  return { inWords: label, holds: (stored: Value) => String(Object(stored).id ?? stored ?? false) === String(key) };
}

const cannotClear = (name: string): Failure => new Failure("bad_argument", `${name} cannot be empty: pick an option.`);

export const select: Driver<"select"> = async (write) => {
  const { screen, field, value, control } = write;
  const option = clears(value) ? undefined : await pickOption(write, control.options);
  const wanted = option ? wantedOption(option) : EMPTY;
  if (wanted.holds(field.value)) return wanted;
  const index = option?.index ?? control.blank;
  if (index === undefined) throw cannotClear(field.name);
  const el = await screen.focus(`The field ${field.name}`, part(write, ({ select }) => select));
  await screen.choose(`The option "${wanted.inWords}" of ${field.name}`, el, index);
  return wanted;
};

export const choices: Driver<"choices"> = async (write) => {
  const { screen, field, control } = write;
  // A boolean may be drawn as a Yes and a No to choose from.
  const value = field.type === "boolean" && typeof write.value === "boolean" ? String(write.value) : write.value;
  const option = clears(value) ? undefined : await pickOption({ ...write, value }, control.items);
  const wanted = option ? wantedOption(option) : EMPTY;
  if (wanted.holds(field.value)) return wanted;
  const what = `The option "${wanted.inWords}" of ${field.name}`;
  if (!option) {
    if (!control.filter || field.required) throw cannotClear(field.name);
    await screen.commit(await screen.type(what, part(write, ({ filter }) => filter), ""));
    return wanted;
  }
  const isIt = ({ key }: Option): boolean => key === option.key;
  const readMenu = async () => await current(write) ?? { items: [], dropdowns: [] };
  const { matches } = await findInDropdowns<Option>(screen, readMenu, (items) => items.filter(isIt));
  if (!matches.length) throw new Failure("readonly", `${what} cannot be picked here.`);
  await screen.click(what, part(write, ({ items }) => items.find(isIt)?.el));
  return wanted;
};
