/** Picking from the lists of the Point of Sale: a customer, a product's card, and lots. */
import type { Link } from "../../../../profiles/profile.ts";
import type { Picker } from "../../../../profiles/register.ts";
import { Failure } from "../../../core/failure.ts";
import { asText, unquoted } from "../../../core/values.ts";
import type { Seen } from "../../../page/protocol.ts";
import { findRecord, recordQueryOf } from "../../client/find_record.ts";
import { type Screen, stillThere } from "../../screen/screen.ts";
import { clears, EMPTY } from "../choice.ts";
import { type Driver, part, type Wanted } from "../write.ts";

type ReadPicker = () => Promise<Seen<Picker> | undefined>;

/** Searches, and widens the search, until the item shows. @returns whether it does. */
export async function bringUp(screen: Screen, readPicker: ReadPicker, text: string): Promise<boolean> {
  const find = (name: "item" | "search" | "allCategories" | "searchMore") => async () => (await readPicker())?.[name];
  if (await find("item")()) return true;
  await screen.typeToSearch("The search box", find("search"), text);
  for (const wider of ["allCategories", "searchMore"] as const) {
    if (await find("item")()) return true;
    if (await find(wider)()) await screen.click("The way to more records", find(wider));
    else if (wider === "searchMore") {
      await screen.focus("The search box", find("search")).then(() => screen.press("Enter"));
    }
    if (!(await readPicker())?.text) await screen.typeToSearch("The search box", find("search"), text);
  }
  return Boolean(await find("item")());
}

export const customer: Driver<"customer"> = async (write) => {
  const { screen, field, value } = write;
  const source = { model: "res.partner", domain: [], context: {} };
  const query = clears(value) ? undefined : recordQueryOf(field.name, value);
  if (query?.create) throw new Failure("unsupported", "A customer is made with the Create button of their list.");
  const record = query && await findRecord(screen.orm, source, query);
  if (query && record) await screen.emit("recordFound", source, query, record);
  const wanted: Wanted = record ? { inWords: record.name, holds: (now) => (now as Link)?.id === record.id } : EMPTY;
  if (wanted.holds(field.value)) return wanted;
  const [own] = record ? await screen.orm.read<Link>(source.model, [record.id], ["name"]) : [];
  await screen.click("The Customer button", part(write, ({ opener }) => opener));
  const readPicker: ReadPicker = () => screen.profile.customerPicker(record?.id ?? 0);
  if (!await readPicker()) screen.requireOnTop(write.ref.layer);
  if (record && !await bringUp(screen, readPicker, own.name || record.name)) {
    await screen.click("The list's Discard button", async () => (await readPicker())?.close);
    throw new Failure("not_found", `The Point of Sale does not offer the customer ${record.name}.`);
  }
  await screen.click(
    `The customer ${wanted.inWords}`,
    async () => (await readPicker())?.[record ? "item" : "unselect"],
  );
  return wanted;
};

export const lotsIn = (name: string, value: unknown): string[] =>
  clears(value) ? [] : [unquoted(value)].flat().map((lot) => asText(name, lot).trim());

/** Answers the open dialog with exactly these lots. */
export async function enterLots(screen: Screen, lots: string[]): Promise<void> {
  const dialog = async () => stillThere(await screen.profile.lotDialog(), "the dialog of lots");
  const input = async () => (await dialog()).input;
  for (let left = (await dialog()).remove.length; left; left--) {
    await screen.click("A lot's Remove button", async () => (await dialog()).remove.at(-1));
  }
  for (const [index, lot] of (lots.length ? lots : [""]).entries()) {
    await screen.typeToSearch("The lot", input, lot);
    const { options } = await dialog();
    // Where no lot has that text in it, the only entry makes a new one.
    const option = options?.find(({ name }) => name === lot) ?? options?.find(({ name }) => !name.includes(lot));
    if (lot && option) await screen.click(`The lot ${lot}`, () => Promise.resolve(option.el));
    else if (!options && index < lots.length - 1) await screen.press("Enter");
  }
  await screen.click("The dialog's Ok button", async () => (await dialog()).confirm);
}

export const lots: Driver<"lots"> = async (write) => {
  const { screen, field, value } = write;
  const names = lotsIn(field.name, value);
  const sorted = (text: unknown): string => String(text ?? "").split(", ").sort().join();
  const wanted: Wanted = {
    inWords: names.join(", ") || EMPTY.inWords,
    holds: (now) => sorted(now) === sorted(names.join(", ")),
  };
  if (wanted.holds(field.value)) return wanted;
  await screen.click("The line's lot icon", part(write, ({ opener }) => opener));
  if (await screen.profile.lotDialog()) await enterLots(screen, names);
  return wanted;
};
