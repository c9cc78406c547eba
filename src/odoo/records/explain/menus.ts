/** Why a menu is not in this user's menus. */
import { ALL_MENUS, DEVELOPER_GROUP } from "../../../../profiles/access.ts";
import { WITH_ARCHIVED } from "../../../../profiles/data.ts";
import { ROUTES } from "../../../../profiles/wire.ts";
import { findMenu, type MenuEntry, menuPath } from "../../../core/menu_path.ts";
import { asAnswer } from "../../client/rpc.ts";
import type { Screen } from "../../screen/screen.ts";
import { accessCauses } from "./access.ts";
import type { Cause, Explained } from "./cause.ts";
import { groupNames, idOfXmlid } from "./groups.ts";

interface StoredMenu extends MenuEntry {
  parent?: StoredMenu;
  groups: number[];
  action: string | false;
  active: boolean;
}

interface MenuRow {
  id: number;
  name: string;
  parent_id: [number] | false;
  action: string | false;
  /** An old Odoo cannot archive a menu. */
  active?: boolean;
}

/** Every menu of the database, also those that this user is not shown. */
async function allMenus(screen: Screen): Promise<StoredMenu[]> {
  const { menuGroups } = screen.orm.capabilities.access;
  const context = { ...ALL_MENUS, ...WITH_ARCHIVED };
  const fields = ["name", "parent_id", "action", "active", menuGroups];
  const rows = await screen.orm.call<MenuRow[]>("ir.ui.menu", "search_read", [[], fields], { context });
  const children = Map.groupBy(rows, ({ parent_id }) => parent_id && parent_id[0]);
  const under = (parent?: StoredMenu): StoredMenu[] =>
    (children.get(parent?.id ?? false) ?? []).flatMap((row) => {
      const { id, name, action, active = true } = row;
      const path = [...parent?.path ?? [], name];
      const menu = { id, path, parent, active, opens: Boolean(action), action, groups: Object(row)[menuGroups] };
      return [menu, ...under(menu)];
    });
  return under();
}

async function lacksGroups(screen: Screen, ids: number[]): Promise<boolean> {
  const { groupMembers } = screen.orm.capabilities.access;
  const dormant = await screen.profile.debugMode() ? undefined : await idOfXmlid(screen, "res.groups", DEVELOPER_GROUP);
  const domain = [["id", "in", ids.filter((id) => id !== dormant)], [groupMembers, "in", [
    screen.connection.account.uid,
  ]]];
  return !await screen.orm.call("res.groups", "search_count", [domain]);
}

async function ownCauses(screen: Screen, menu: StoredMenu): Promise<Cause[]> {
  const on = menuPath(menu);
  if (!menu.active) return [{ effect: "hidden", cause: "view", on, message: "The menu is archived." }];
  if (!menu.groups.length || !await lacksGroups(screen, menu.groups)) return [];
  return [{ effect: "hidden", cause: "group", on, groups: await groupNames(screen, menu.groups) }];
}

/** Odoo leaves out a menu whose action shows a model that the user may not read. */
async function actionCauses(screen: Screen, action: string): Promise<Cause[]> {
  const params = { action_id: Number(action.split(",")[1]) };
  const loaded = await screen.connection.rpc.post(ROUTES.action, params, screen.signal).catch(asAnswer);
  const { res_model, model_name, model } = Object(loaded);
  const shown = res_model || model_name || model;
  return shown ? await accessCauses(screen, shown, undefined, ["read"]) : [];
}

async function causesOf(screen: Screen, menu: StoredMenu, menus: StoredMenu[]): Promise<Cause[]> {
  const causes: Cause[] = [];
  for (let level: StoredMenu | undefined = menu; level; level = level.parent) {
    causes.unshift(...await ownCauses(screen, level));
  }
  if (menu.action) causes.push(...await actionCauses(screen, menu.action));
  if (causes.length) return causes;
  const inner = menus.filter(({ parent }) => parent === menu).map(menuPath);
  const message = inner.length
    ? `None of its own menus is shown. Explain one of: ${inner.slice(0, 8).join("; ")}`
    : "No group or right hides it: a module does, or it was added since the page was loaded.";
  return [{ effect: "hidden", cause: "unknown", message }];
}

/** @throws `not_found` or `ambiguous`. */
export async function explainMenu(screen: Screen, text: string): Promise<Explained> {
  const [menus, shown] = [await allMenus(screen), new Set((await screen.profile.menus()).map(({ id }) => id))];
  const id = /^\w+\.\w+$/.test(text) && await idOfXmlid(screen, "ir.ui.menu", text);
  const menu = menus.find((menu) => menu.id === id) ?? findMenu(text, menus) as StoredMenu;
  // Apps often have one menu twice, for different groups.
  const isShown = menus.some((twin) =>
    shown.has(twin.id) && (twin === menu || (!id && menuPath(twin) === menuPath(menu)))
  );
  return { kind: "menu", name: menuPath(menu), causes: isShown ? [] : await causesOf(screen, menu, menus) };
}
