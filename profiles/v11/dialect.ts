/** Odoo 11: the views of 12, within the menus and the view manager of 10. */
import { basicDialect } from "../basic/dialect.ts";
import { type Action, client } from "../basic/web_client.ts";
import type { Dialect } from "../legacy/dialect.ts";
import { OLD_THREAD } from "../legacy/markup.ts";
import { withQuickCreate } from "../legacy/quick_create.ts";
import { searchMenus } from "../legacy/search_menus.ts";
import { menusIn } from "../legacy/search_view.ts";
import { menus, pathOfMenu } from "../legacy/side_menu.ts";
import { viewWidgets } from "../legacy/tree.ts";
import { v12Shell } from "../v12/dialect.ts";
import { buttonNames } from "./buttons.ts";

interface WebClient11 {
  menu: { menu_click(id: number): void };
  action_manager: { inner_action?: { action_descr: Action }; inner_widget?: { active_view?: { type: string } } };
}

export const v11: Dialect = withQuickCreate(basicDialect({
  ...v12Shell,
  profile: "odoo11",
  chatter: OLD_THREAD,
  buttonNames,
  menus,
  openMenu: (id) => client<WebClient11>().menu.menu_click(id),
  action() {
    const { inner_action, inner_widget } = client<WebClient11>().action_manager;
    const { menu_id, name: title, res_model: model } = inner_action?.action_descr ?? {};
    return inner_action && { menu: pathOfMenu(menu_id), title, model, viewType: inner_widget?.active_view?.type };
  },
  ...searchMenus((layer) => menusIn(viewWidgets(v11, layer))),
}));
