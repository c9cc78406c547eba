import { bestTier, fold, theOne } from "./matching.ts";

export interface MenuEntry {
  id: number;
  xmlid?: string;
  /** The names from the app down to this menu. */
  path: string[];
  /** False for a heading that only holds other menus. */
  opens: boolean;
  /** The id of its action, if the web client exposes it. */
  actionId?: number;
  /** True for an app that only opens one of its own menus. */
  isShortcut?: boolean;
}

export const menuPath = (menu: MenuEntry): string => menu.path.join(" > ");

function endsAlong(path: string[], steps: string[]): boolean {
  if (path.at(-1) !== steps.at(-1)) return false;
  let next = 0;
  for (const name of path.slice(0, -1)) if (next < steps.length - 1 && name === steps[next]) next++;
  return next === steps.length - 1;
}

/**
 * The menu with that xmlid or `>` path; levels may be skipped.
 * @throws `not_found` or `ambiguous`.
 */
export function findMenu(text: string, menus: MenuEntry[]): MenuEntry {
  const steps = text.split(">").map(fold).filter(Boolean);
  const along = (menu: MenuEntry): boolean => endsAlong(menu.path.map(fold), steps);
  const whole = (menu: MenuEntry): boolean => menu.path.length === steps.length && along(menu);
  const fromApp = (menu: MenuEntry): boolean => fold(menu.path[0]) === steps[0] && along(menu);
  const matches = bestTier(
    menus,
    (menu) => menu.xmlid === text.trim(),
    (menu) => menu.opens && whole(menu),
    (menu) => menu.opens && fromApp(menu),
    whole,
    (menu) => menu.opens && along(menu),
    along,
  );
  return theOne(text, matches, menus, {
    what: "menu",
    names: (menu) => [menuPath(menu), `${menu.path[0]} > ${menu.path.at(-1)}`, menu.xmlid ?? ""],
    show: menuPath,
  });
}

/** As `findMenu`, but a heading wins over a menu of the same name inside it, as in "Sales > Orders > Orders". */
export function findBranch(text: string, menus: MenuEntry[]): MenuEntry {
  const steps = text.split(">").map(fold).filter(Boolean);
  const isWhole = ({ path }: MenuEntry): boolean => path.length === steps.length && endsAlong(path.map(fold), steps);
  return menus.find(isWhole) ?? findMenu(text, menus);
}

/** The menus that open something, at or below `top`. */
export function menusUnder(top: MenuEntry, menus: MenuEntry[]): MenuEntry[] {
  return menus.filter((menu) => menu.opens && top.path.every((name, level) => menu.path[level] === name));
}
