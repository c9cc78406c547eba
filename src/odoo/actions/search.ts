/** The search bar. */
import type { SearchBar } from "../../../profiles/profile.ts";
import { Failure } from "../../core/failure.ts";
import { pickByName, pickNamed } from "../../core/matching.ts";
import type { Seen } from "../../page/protocol.ts";
import { closeMenus } from "../screen/dropdowns.ts";
import type { Screen } from "../screen/screen.ts";
import { findItems, switchOn } from "./search_items.ts";
import { select, selectedLines } from "./selection.ts";

export interface SearchRequest {
  text?: string;
  clear?: boolean;
  field?: string;
  filters?: string[];
  group_by?: string[];
  favorite?: string;
}

async function searchBar(screen: Screen): Promise<Seen<SearchBar>> {
  return await screen.profile.searchBar(screen.layer) ??
    screen.notFound("There is no search bar here. Open a list first.");
}

async function clearFacets(screen: Screen): Promise<void> {
  for (let left = (await searchBar(screen)).facets.length; left > 0; left--) {
    await screen.click("A facet's remove button", async () => (await searchBar(screen)).facets.at(-1)?.remove);
  }
}

async function searchText(screen: Screen, text: string, field: string | undefined): Promise<void> {
  const type = async (text: string): Promise<void> => {
    await screen.typeToSearch("The search bar", async () => (await searchBar(screen)).input, text);
  };
  const offered = async () => (await searchBar(screen)).choices.filter(({ name }) => !field || name === field);
  const labels = async (): Promise<string> => (await searchBar(screen)).facets.map(({ label }) => label).join("\n");
  const before = await labels();
  await type(text);
  // A selection's values may be folded under its first entry, which then takes a click of its own.
  for (let clicks = 0; clicks < 2 && before === await labels(); clicks++) {
    const choices = await offered();
    const values = choices.filter((choice) => choice.name === choices[0].name && choice.value);
    try {
      if (!choices.length || (clicks && !values.length)) {
        if (clicks && before.includes(text)) return;
        throw new Failure("not_found", `Odoo offers no search of ${field ?? "any field"} for "${text}".`);
      }
      const named = values.map((choice) => ({ name: choice.value ?? "", choice }));
      const choice = values.length ? pickByName("value", text, named).choice : choices[0];
      await screen.click("The search's entry", async () => (await offered())[choices.indexOf(choice)]?.el);
    } catch (error) {
      if (!screen.signal.aborted && !screen.dialog?.text) await type("");
      throw error;
    }
  }
}

/** Every name is looked up first, so that a wrong one leaves the search as it was. */
export async function search(screen: Screen, request: SearchRequest): Promise<void> {
  const { text = "", clear, field, filters = [], group_by = [], favorite } = request;
  // The search bar gives way to the actions on selected rows.
  if ((await selectedLines(screen)).length) await select(screen, []);
  const { fields } = await searchBar(screen);
  const [saved] = await findItems(screen, "favorite", favorite ? [favorite] : []);
  const items = [...await findItems(screen, "filter", filters), ...await findItems(screen, "group_by", group_by)];
  if (!text.trim() && !clear && !saved && !items.length) {
    throw new Failure("bad_argument", "Give a text to search for, filters, group_by, favorite or clear.");
  }
  const distinct = fields.filter((item, index) => index === fields.findIndex(({ name }) => name === item.name));
  const name = field && pickNamed("search field", field, distinct).name;
  await screen.emit("searchFound", name, items.slice(0, filters.length), items.slice(filters.length));
  if (clear) await clearFacets(screen);
  // A favourite replaces all that is in place, so it comes first.
  for (const item of saved ? [saved, ...items] : items) {
    screen.step(`Switching on ${item.label}`);
    await switchOn(screen, item);
  }
  await closeMenus(screen);
  if (text.trim()) await searchText(screen, text.trim(), name);
  screen.worthShowing = true;
}
