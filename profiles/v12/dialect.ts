/** Odoo 12: the menus are data, and the search view is still that of Odoo 8. */
import { basicDialect } from "../basic/dialect.ts";
import { action, companies, company, menus, openMenu, openRecord, root } from "../basic/web_client.ts";
import type { Dialect } from "../legacy/dialect.ts";
import { THREAD } from "../legacy/markup.ts";
import { searchMenus } from "../legacy/search_menus.ts";
import { menusIn, searchBarIn } from "../legacy/search_view.ts";
import { viewWidgets } from "../legacy/tree.ts";

export const v12Shell = { root, action, company, companies, menus, openMenu, openRecord, searchBarIn, chatter: THREAD };

export const v12: Dialect = basicDialect({
  ...v12Shell,
  profile: "odoo12",
  ...searchMenus((layer) => menusIn(viewWidgets(v12, layer))),
});
