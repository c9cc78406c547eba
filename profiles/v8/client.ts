/** The web client of Odoo 8 to 10 as a whole: where it is, its menus and its sidebar. */
import type { Named } from "../../src/core/matching.ts";
import { allShown, firstLine, wordsOf } from "../../src/page/dom.ts";
import { hasFallenSilent } from "../../src/page/replies.ts";
import { labelled } from "../controls.ts";
import type { FormRecord } from "../legacy/dialect.ts";
import { module } from "../legacy/modules.ts";
import { pathOfMenu } from "../legacy/side_menu.ts";
import { descendants, elementOf } from "../legacy/tree.ts";
import type { TreeNode } from "../legacy/widget.ts";
import type { Location, Menu } from "../profile.ts";
import { windowAction } from "../wire.ts";
import { globals, web } from "./fields.ts";
import type { FormView, Mutexes, WebClient } from "./types.ts";

/** The web client. Until `hasStarted`, it or its action manager is missing. */
export const client = (): WebClient => module<WebClient>("web.web_client") ?? globals.openerp?.client;
export const hasStarted = (): boolean => Boolean(client()?.action_manager);

/** The tree of widgets, with a kanban's quick create, which on 8 has no parent. */
export const WHOLE: TreeNode = {
  getChildren() {
    const card: TreeNode | undefined = Object(client().action_manager.inner_widget?.views?.kanban?.controller).quick;
    return [client(), ...card ? [card] : []];
  },
};

export function recordOf(form: FormView): FormRecord {
  const { id } = form.datarecord;
  const editing = form.get("actual_mode") !== "view";
  const dirty = editing &&
    elementOf(form).matches(".oe_form_dirty, :has(.oe_form_dirty :is(.oe_form_field, .o_form_field):focus-within)");
  return { model: form.model, id: typeof id === "number" ? id : undefined, key: String(id ?? ""), dirty, editing };
}

export function openRecord(model: string, id: number | null, viewType: string): void {
  client().action_manager.do_action(windowAction(model, id, viewType), { clear_breadcrumbs: true });
}

export function currentScreen(): { location: Omit<Location, "profile">; screen?: Element } {
  const { inner_widget: manager, inner_action } = client().action_manager;
  const action = inner_action?.action_descr ?? inner_action;
  const viewType: string | undefined = Object(manager?.active_view).type ?? manager?.active_view ?? undefined;
  const view = viewType ? manager?.views?.[viewType]?.controller : undefined;
  const form = view instanceof web().FormView ? view : undefined;
  const record = form && recordOf(form);
  const menu = pathOfMenu(action?.menu_id);
  const title = menu ? undefined : action?.name;
  const state = form?.fields.state?.get_value();
  return {
    location: {
      menu,
      model: manager?.dataset?.model,
      res_id: record?.id,
      view_type: viewType,
      name: record ? record.id && firstLine(form?.datarecord.display_name) || undefined : title,
      state: typeof state === "string" ? state : undefined,
      dirty: record?.dirty ??
        Boolean(view?.editor?.is_editing() && elementOf(view.editor.form).matches(".oe_form_dirty")),
      new: record && !record.id,
    },
    screen: elementOf(view ?? manager ?? undefined),
  };
}

export function busy(): string | undefined {
  if (document.querySelector(".blockUI")) return "Odoo to unblock the screen";
  // A card that is let go glides into its place first.
  if (document.querySelector(".ui-sortable-helper")) return "Odoo to drop what was dragged";
  const isEmpty = !client().action_manager.inner_widget;
  if (isEmpty && !hasFallenSilent() && document.querySelector("a[data-menu]")) return "the first screen";
  const waits = (widget: TreeNode): boolean =>
    ["onchanges_mutex", "mutating_mutex", "reload_mutex", "saving_mutex"].some((name) =>
      (widget as TreeNode & Mutexes)[name]?.def.state() === "pending"
    );
  return descendants(client()).some(waits) ? "Odoo to apply a change" : undefined;
}

/** The Print and More menus. */
export function actionMenu(layer: number): Menu<Named> {
  const sidebar = !layer && descendants(client())
    .filter((widget) => widget instanceof web().Sidebar).find((widget) => elementOf(widget)?.checkVisibility());
  if (!sidebar) return { items: [], dropdowns: [] };
  const el = elementOf(sidebar);
  const view = sidebar.getParent();
  const names = new Map([
    [view?.on_button_delete, "delete"],
    [view?.do_delete_selected, "delete"],
    [view?.on_button_duplicate, "duplicate"],
    [view?.on_sidebar_export, "export"],
  ]);
  const items = allShown(el, ".oe_dropdown_menu a[data-section]").map((link) => {
    const { callback } = sidebar.items[link.dataset.section ?? ""][Number(link.dataset.index)];
    return { name: callback ? names.get(callback) ?? "" : "", label: wordsOf(link), el: link };
  });
  return { items, dropdowns: allShown(el, ".oe_dropdown_toggle").reverse().map(labelled) };
}
