/** Finding an item that may lie in a closed dropdown. */
import type { Menu } from "../../../profiles/profile.ts";
import type { Seen } from "../../page/protocol.ts";
import type { Screen } from "./screen.ts";

type Item<T> = Seen<Menu<T>>["items"][number];

/**
 * Opens one dropdown after another until `match` finds an item that is on the screen. If there is none, they are closed
 * again and `seen` has all that they held.
 */
export async function findInDropdowns<T>(
  screen: Screen,
  readMenu: () => Promise<Seen<Menu<T>>>,
  match: (items: Item<T>[]) => Item<T>[],
): Promise<{ matches: Item<T>[]; seen: Item<T>[] }> {
  const opened = new Set<string>();
  const seen: Item<T>[] = [];
  for (;;) {
    const { items, dropdowns } = await readMenu();
    seen.push(...items);
    const matches = match(items).filter((item) => item.el);
    if (matches.length) return { matches, seen };
    const next = dropdowns.find(({ label }) => !opened.has(label));
    if (!next?.nested) await closeMenus(screen);
    if (!next) return { matches: [], seen };
    opened.add(next.label);
    const find = async () => (await readMenu()).dropdowns.find(({ label }) => label === next.label)?.el;
    // A submenu may open under the pointer, and a click would then close it again.
    if (next.nested) await screen.hover(`The menu ${next.label}`, find);
    if (!next.nested || (await readMenu()).items.length === items.length) {
      await screen.click(`The menu ${next.label}`, find);
    }
  }
}

export async function closeMenus(screen: Screen): Promise<void> {
  if (await screen.profile.hasOpenMenu()) await screen.clickAway();
}
