/** The web client of Odoo 11 to 14, which is a jQuery widget. */
import type { MenuEntry } from "../../src/core/menu_path.ts";
import { allShown, shown } from "../../src/page/dom.ts";
import { module } from "../legacy/modules.ts";
import type { Widget } from "../legacy/widget.ts";
import type { Link, Menu } from "../profile.ts";
import { windowAction } from "../wire.ts";
import type { Shell } from "./dialect.ts";
import { session } from "./values.ts";

interface MenuData {
  id: number;
  name: string;
  xmlid?: string;
  action?: string | false;
  children: MenuData[];
}

export interface Action {
  id?: number;
  name?: string;
  res_model?: string;
  menu_id?: number;
  controlPanelFieldsView?: { arch: string };
}

interface WebClient extends Widget {
  action_manager?: {
    do_action(action: object, options: object): unknown;
    doAction?(action: object, options: object): unknown;
    getCurrentAction(): Action | null;
    getCurrentController(): { viewType?: string } | null;
  };
  menu_data?: MenuData;
  menu: { current_primary_menu?: number; _trigger_menu_clicked(id: number, actionId?: number): void };
}

export const client = <Own = WebClient>(): Own => module("web.web_client");

export function root(): Widget | undefined {
  return client<WebClient | undefined>()?.action_manager && client().menu ? client() : undefined;
}

export function openRecord(model: string, id: number | null, viewType: string): void {
  const manager = client().action_manager;
  (manager?.doAction ?? manager?.do_action)?.call(manager, windowAction(model, id, viewType), {
    clear_breadcrumbs: true,
  });
}

function menuTree({ children }: MenuData, above: string[]): MenuEntry[] {
  return children.flatMap((menu) => {
    const { id, name, xmlid, action } = menu;
    const [path, actionId] = [[...above, name], action ? Number(action.split(",")[1]) : undefined];
    const below = menuTree(menu, path);
    const isShortcut = !above.length && below.some((entry) => entry.actionId === actionId);
    return [{ id, xmlid, path, opens: Boolean(action), isShortcut, actionId }, ...below];
  });
}

/** From 12 on the client has them as data. */
export const menus = (): MenuEntry[] => menuTree(client().menu_data as MenuData, []);

let chosenMenu: number | undefined;

export function openMenu(id: number): void {
  const all = menus();
  const menu = all.find((entry) => entry.id === id);
  const app = all.find(({ path }) => path.length === 1 && path[0] === menu?.path[0]);
  chosenMenu = id;
  module<{ bus: { trigger(name: string, id?: number): void } }>("web.core").bus.trigger("change_menu_section", app?.id);
  client().menu._trigger_menu_clicked(id, menu?.actionId);
}

export const action: Shell["action"] = () => {
  const { action_manager: manager, menu: bar } = client();
  const current = manager?.getCurrentAction();
  if (!current) return undefined;
  const all = menus();
  const app = all.find(({ id }) => id === bar.current_primary_menu)?.path[0];
  const candidates = all.filter(({ actionId, path }) => actionId && actionId === current.id && path[0] === app);
  const menu = (candidates.find(({ id }) => id === chosenMenu) ?? candidates.at(-1))?.path.join(" > ");
  return { menu, title: current.name, model: current.res_model, viewType: manager?.getCurrentController()?.viewType };
};

export function company(): string | undefined {
  const { user_companies: own, user_context: { allowed_company_ids } } = session();
  const [id] = allowed_company_ids as number[] | undefined ?? [own && own.current_company[0]];
  return own ? own.allowed_companies.find((company) => company[0] === id)?.[1] : undefined;
}

export function companies(): Menu<Link> {
  const entry = (id: number): Element | undefined =>
    shown(document, `[data-company-id="${id}"] .log_into, a[data-company-id="${id}"]`);
  const items = (session().user_companies || undefined)?.allowed_companies.map(([id, name]) => ({
    id,
    name,
    el: entry(id),
  }));
  const dropdowns = allShown(document, ".o_switch_company_menu > a").map((el) => ({ label: "of companies", el }));
  return { items: items ?? [], dropdowns };
}
