/** Odoo 10: the widgets of 8, drawn as 11 draws them. */
import { graphOf } from "../basic/reports.ts";
import { session } from "../basic/values.ts";
import { companies, company } from "../basic/web_client.ts";
import type { Dialect } from "../legacy/dialect.ts";
import { actionMenu, nameOfWords, notices, SELECTORS, THREAD, views } from "../legacy/markup.ts";
import { pivotIn } from "../legacy/pivot.ts";
import { searchMenus } from "../legacy/search_menus.ts";
import { menusIn } from "../legacy/search_view.ts";
import { viewWidgets } from "../legacy/tree.ts";
import { v8 } from "../v8/dialect.ts";

export const v10: Dialect = {
  ...v8,
  profile: "odoo10",
  applies: () => Boolean(document.querySelector(".o_web_client, .openerp_webclient_container")),
  currentScreen: () => ({ ...v8.currentScreen(), company: company() }),
  reportIn(widgets, within) {
    const graph = widgets.map(Object).find(({ groupbys, data }) => groupbys && Array.isArray(data));
    return graph ? graphOf(graph, graph.fields) : pivotIn(within);
  },
  nameOfWords,
  notices,
  views,
  actionMenu,
  companies,
  chatter: THREAD,
  context: () => session().user_context,
  hasGroup: async (xmlid) => await session().user_has_group(xmlid),
  ...searchMenus((layer) => menusIn(viewWidgets(v10, layer))),
  selectors: { ...SELECTORS, pager: ":has(> .o_pager_value)", range: ":has(> .o_pager_value)" },
};
