/** How the server is asked for the menus that it gives a user now. This runs in the driver. */
import type { MenuEntry } from "../src/core/menu_path.ts";
import type { CallOrm } from "./thread.ts";

export type MenuQuery = (call: CallOrm, debug: string) => Promise<MenuEntry[]>;

interface Menu<Child> {
  id: number;
  name: string;
  xmlid?: string;
  action?: string | false;
  action_id?: number | false;
  children: Child[];
}

interface NestedMenu extends Menu<NestedMenu> {}

function entriesUnder<Child>(parent: Menu<Child>, menuOf: (child: Child) => Menu<Child>, above: string[]): MenuEntry[] {
  return parent.children.map(menuOf).flatMap((menu) => {
    const { id, name, xmlid, action, action_id } = menu;
    const path = [...above, name];
    return [{ id, xmlid, path, opens: Boolean(action || action_id) }, ...entriesUnder(menu, menuOf, path)];
  });
}

export const menusById: MenuQuery = async (call, debug) => {
  const menus = await call<Record<string, Menu<number>>>("ir.ui.menu", "load_menus", [debug]);
  return entriesUnder(menus.root, (id) => menus[id], []);
};

export const nestedMenus: MenuQuery = async (call, debug) =>
  entriesUnder(await call<NestedMenu>("ir.ui.menu", "load_menus", [debug]), (menu) => menu, []);

export const odoo8Menus: MenuQuery = async (call) =>
  entriesUnder(await call<NestedMenu>("ir.ui.menu", "load_menus", []), (menu) => menu, []);
