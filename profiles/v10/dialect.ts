/** Odoo 10: the widgets of 8, drawn as 11 draws them. */
import { graphOf } from "../basic/reports.ts";
import { session } from "../basic/values.ts";
import { companies, company } from "../basic/web_client.ts";
import type { Dialect } from "../legacy/dialect.ts";
import { actionMenu, nameOfWords, notices, OLD_THREAD, SELECTORS, views } from "../legacy/markup.ts";
import { pivotIn } from "../legacy/pivot.ts";
import { searchMenus } from "../legacy/search_menus.ts";
import { menusIn } from "../legacy/search_view.ts";
import { viewWidgets, widgetsIn } from "../legacy/tree.ts";
import { v8 } from "../v8/dialect.ts";
import { calendarIn } from "../v8/reports.ts";

const menus = searchMenus((layer) => menusIn(viewWidgets(v10, layer)));

export const v10: Dialect = {
  ...v8,
  profile: "odoo10",
  applies: () => Boolean(document.querySelector(".o_web_client, .openerp_webclient_container")),
  currentScreen: () => ({ ...v8.currentScreen(), company: company() }),
  reportIn(widgets, within) {
    const graph = widgets.map(Object).find(({ groupbys, data }) => groupbys && Array.isArray(data));
    return graph ? graphOf(graph, graph.fields) : calendarIn(widgets) ?? pivotIn(within);
  },
  nameOfWords,
  notices,
  views,
  actionMenu,
  companies,
  chatter: { ...OLD_THREAD, noteComposer: ".o_chat_composer:not(:has(.o_composer_suggested_partners))" },
  context: () => session().user_context,
  ...menus,
  async searchItems(layer) {
    // On 10 the fields of a custom grouping are loaded when they are first wanted.
    await Promise.all(widgetsIn(v10, layer).map(Object).map((menu) => menu.groupable_fields && menu.get_fields?.()));
    return menus.searchItems(layer);
  },
  selectors: { ...SELECTORS, pager: ":has(> .o_pager_value)", range: ":has(> .o_pager_value)" },
};
