/** The filters, groupings and favourites of the search menus. */
import type { SearchItem } from "../../../profiles/screens.ts";
import { Failure } from "../../core/failure.ts";
import { allNamed, bestTier, byNameOrLabel, theOne } from "../../core/matching.ts";
import type { Screen } from "../screen/screen.ts";

/** The menu, a submenu, a custom group's select, and its Apply button. */
const MOST_STEPS = 6;

export async function findItems(screen: Screen, kind: SearchItem["kind"], names: string[]): Promise<SearchItem[]> {
  if (!names.length) return [];
  const items = (await screen.profile.searchItems(screen.layer)).filter((item) => item.kind === kind);
  return names.map((name) => {
    const named = bestTier(allNamed(name, items), ({ minor }) => !minor, () => true);
    return theOne<SearchItem>(name, named.slice(0, 1), items, byNameOrLabel(kind === "group_by" ? "grouping" : kind));
  });
}

export async function switchOn(screen: Screen, item: SearchItem): Promise<void> {
  const { layer } = screen;
  const what = `The entry "${item.label}"`;
  const next = () => screen.profile.searchStep(layer, item);
  const find = async () => (await next())?.el;
  for (let steps = 0, step; (step = await next()); steps++) {
    if (steps === MOST_STEPS) throw new Failure("unsupported", `Odoo did not switch "${item.label}" on.`);
    if (step.option !== undefined) await screen.choose(what, step.el, step.option);
    else {
      // A submenu may open under the pointer, and a click would then close it again.
      await screen.hover(what, find);
      if ((await find())?.$el === step.el.$el) await screen.click(what, find);
    }
  }
}
