/** Picking a record in the dialog of Search More. */
import type { SearchBar } from "../../../profiles/profile.ts";
import type { Screen } from "../screen/screen.ts";
import { linesOf } from "./locate.ts";

type Search = NonNullable<SearchBar["search"]>;

/** Rows from `first` to `last`, counted from 1 as in a pager. */
interface Range {
  first: number;
  last: number;
}

/** A range that has no more rows than this is drawn at once. */
const FEW_ROWS = 80;
/** How much further on each next range ends, and by how much that distance grows. */
const [FIRST_STEP, GROWTH] = [8, 1.2];

/**
 * A short range of the search's rows that begins with the record, if the search has it. The database orders rows that
 * tie anew for each end of a range, so ends are tried until one leaves the record near it. With no ties the first does.
 */
async function rangeOf({ orm }: Screen, id: number, search: Search): Promise<Range | undefined> {
  const { model, domain, context, order, isGrouped } = search;
  const upTo = (limit?: number) => orm.call<number[]>(model, "search", [domain], { context, order, limit });
  const all = isGrouped ? [] : await upTo();
  const first = all.indexOf(id) + 1;
  if (!first) return undefined;
  let best = { first, last: all.length };
  for (let last = first, step = FIRST_STEP; last < all.length; last += step, step = Math.ceil(step * GROWTH)) {
    const first = (await upTo(last)).indexOf(id) + 1;
    if (first && last - first < best.last - best.first) best = { first, last };
    if (best.last - best.first < FEW_ROWS) break;
  }
  return best;
}

/**
 * Types the record's place into the pager. The dialog opens on only the first few hundred matches of the typed text, so
 * its facets are removed where they leave the record out. @returns false if the dialog cannot show it.
 */
async function turnToRecord(screen: Screen, id: number): Promise<boolean> {
  const { layer, profile } = screen;
  const readBar = () => profile.searchBar(layer).catch(() => undefined);
  const counter = async () => (await profile.pager(layer))?.counter;
  if (screen.orm.capabilities.hidesSearchMoreLimit) {
    // Any search lifts the limit, and this one leaves out no record that has a name.
    await screen.typeToSearch("The search box", async () => (await readBar())?.input, "%");
    await screen.press("Enter");
  }
  for (let facetsBefore = Infinity;;) {
    const { search, facets = [] } = await readBar() ?? {};
    if (!search) return true;
    const range = await rangeOf(screen, id, search);
    if (range) {
      if (!await counter()) return true;
      await screen.click("The pager", counter);
      await screen.type("The pager", counter, `${range.first}-${range.last}`);
      await screen.press("Enter");
      return true;
    }
    if (!facets.length || facets.length >= facetsBefore) return false;
    facetsBefore = facets.length;
    await screen.click("A facet's remove button", async () => (await readBar())?.facets.at(-1)?.remove);
  }
}

/** Picks a record in the open dialog. If it is not there, closes the dialog. */
export async function pickInDialog(screen: Screen, id: number): Promise<boolean> {
  const { layer, profile } = screen;
  const row = async () => (await profile.table(layer))?.rows.find((row) => row.id === id)?.el;
  const mayBeThere = Boolean(await row()) || await turnToRecord(screen, id);
  const { total, rows } = await linesOf(screen, layer);
  // The pages are gone through where the profile cannot tell the search.
  for (let seen = rows.length; !await row(); seen += rows.length) {
    if (!mayBeThere || !rows.length || seen >= total) {
      await screen.closeDialog();
      return false;
    }
    await screen.click("The next page", async () => (await profile.pager(layer))?.next);
  }
  await screen.click("The record's row", row);
  return true;
}
