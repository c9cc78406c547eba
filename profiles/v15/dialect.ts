/** Odoo 15: the views of 14 within the shell of 16. Only its pivot and its graph are of the new kind. */
import { allShown, shown } from "../../src/page/dom.ts";
import { basicDialect } from "../basic/dialect.ts";
import { reportIn } from "../basic/reports.ts";
import { takenTimeOfPicker } from "../basic/values.ts";
import type { Dialect } from "../legacy/dialect.ts";
import { module } from "../legacy/modules.ts";
import { searchMenus } from "../legacy/search_menus.ts";
import { viewWidgets } from "../legacy/tree.ts";
import type { TreeNode } from "../legacy/widget.ts";
import { currentMenu, isNavigating, isOpeningSubmenu, menus, openMenu, openRecord } from "../owl/client.ts";
import { report } from "../owl/reports.ts";
import { searchBar } from "../owl/search.ts";
import { searchItems, searchStep } from "../owl/search_menus.ts";
import { env, nodes, root, services } from "../owl/tree.ts";
import type { Link } from "../profile.ts";
import { isDrawing, menusIn, searchBarIn, v14Chatter } from "../v14/dialect.ts";

/** Each jQuery view or dialog hangs on a component that adapts it. */
const ADAPTED: TreeNode = {
  getChildren: () => [...new Set(nodes().flatMap(({ component }): TreeNode[] => Object(component).widget ?? []))],
};

const companyService = (): { currentCompany?: Link; availableCompanies: Record<number, Link> } =>
  Object(services()).company;
const isNewView = (layer: number): boolean =>
  !layer && nodes().some(({ component }) => Object(component).model?.metaData);

const legacyMenus = searchMenus((layer) => menusIn(viewWidgets(v15, layer), undefined));

export const v15: Dialect = basicDialect({
  profile: "odoo15",
  takenTime: takenTimeOfPicker,
  root: () => root() && ADAPTED,
  action() {
    const { action, view, displayName, title } = Object(services().action.currentController);
    return action &&
      {
        menu: currentMenu(action.id),
        title: title ?? displayName ?? action.name,
        model: action.res_model,
        viewType: view?.type,
      };
  },
  busy() {
    if (isDrawing()) return "Odoo to draw the screen";
    if (isOpeningSubmenu()) return "the submenu to open";
    return isNavigating() && !shown(document, ".modal") ? "the next screen" : undefined;
  },
  savesOnLeave: true,
  menus,
  openMenu,
  openRecord,
  company: () => companyService().currentCompany?.name,
  companies: () => ({
    items: Object.values(companyService().availableCompanies)
      .map(({ id, name }) => ({ id, name, el: shown(document, `[data-company-id="${id}"] .log_into`) })),
    dropdowns: allShown(document, ".o_switch_company_menu > button").map((el) => ({ label: "of companies", el })),
  }),
  context: () => Object(env().services).user.context,
  hasGroup: (xmlid) => Object(env().services).user.hasGroup(xmlid),
  dialogOf(modal) {
    const dialogs = module<Record<string, new () => unknown>>("@web/core/errors/error_dialogs");
    const owner = nodes().find(({ el, component }) =>
      el.contains(modal) &&
      Object.values(dialogs).some((type) => typeof type === "function" && component instanceof type)
    );
    if (!owner) return {};
    const isWarning = [dialogs.WarningDialog, dialogs.RedirectWarningDialog].some((type) =>
      owner.component instanceof type
    );
    // An error dialog hides its message among the details.
    return isWarning
      ? { kind: "warning" }
      : { kind: "error", text: Object(owner.props).data?.message ?? Object(owner.props).message };
  },
  chatter: v14Chatter,
  reportIn: (widgets, within) => isNewView(0) && !within.matches(".modal") ? report(0) : reportIn(widgets, within),
  searchBarIn: (widgets, layer) => isNewView(layer) ? searchBar(layer) : searchBarIn(widgets),
  searchItems: (layer) => (isNewView(layer) ? searchItems : legacyMenus.searchItems)(layer),
  searchStep: (layer, item) => (isNewView(layer) ? searchStep : legacyMenus.searchStep)(layer, item),
});
