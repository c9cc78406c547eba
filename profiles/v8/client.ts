/** Odoo 8's web client as a whole: where it is, its menus and its sidebar. */
import type { Named } from "../../src/core/matching.ts";
import type { MenuEntry } from "../../src/core/menu_path.ts";
import { all, allShown, firstLine, squeeze, wordsOf } from "../../src/page/dom.ts";
import { hasFallenSilent } from "../../src/page/replies.ts";
import { labelled } from "../controls.ts";
import type { FormRecord } from "../legacy/dialect.ts";
import { descendants, elementOf } from "../legacy/tree.ts";
import type { TreeNode } from "../legacy/widget.ts";
import type { Location, Menu } from "../profile.ts";
import { ROUTES, windowAction } from "../wire.ts";
import { globals, web } from "./fields.ts";
import type { FormView, Mutexes, WebClient } from "./types.ts";

/** The web client. Until `hasStarted`, it or its action manager is missing. */
export const client = (): WebClient => globals.openerp.client;
export const hasStarted = (): boolean => Boolean(globals.openerp?.client?.action_manager);

export function recordOf(form: FormView): FormRecord {
  const { id } = form.datarecord;
  const editing = form.get("actual_mode") !== "view";
  const dirty = editing && elementOf(form).matches(".oe_form_dirty, :has(.oe_form_dirty .oe_form_field:focus-within)");
  return { model: form.model, id: typeof id === "number" ? id : undefined, key: String(id ?? ""), dirty, editing };
}

const APPS = ".oe_application_menu_placeholder a[data-menu]";

const nameOf = (link: Element): string => squeeze(link.querySelector(".oe_menu_text")?.textContent ?? link.textContent);

/** The names from the app down to `entry`. In the DOM a submenu comes just after its parent's link or section title. */
function pathOf(entry: Element): string[] {
  const side = entry.closest<HTMLElement>(".oe_secondary_menu");
  const parent = entry.closest(".oe_secondary_submenu")?.previousElementSibling ??
    (side && document.querySelector(`${APPS}[data-menu="${side.dataset.menuParent}"]`));
  return [...parent ? pathOf(parent) : [], nameOf(entry)];
}

let xmlids: Promise<Map<number, string>> | undefined;

/** The page lacks the menus' xmlids. They are fetched directly, as the client would show an access error as a crash. */
async function loadXmlids(): Promise<Map<number, string>> {
  const args = [[["model", "=", "ir.ui.menu"]], ["module", "name", "res_id"]];
  const params = { model: "ir.model.data", method: "search_read", args, kwargs: {} };
  const body = JSON.stringify({ jsonrpc: "2.0", params });
  const reply = await fetch(ROUTES.call, { method: "POST", headers: { "Content-Type": "application/json" }, body });
  const { result = [] }: { result?: { module: string; name: string; res_id: number }[] } = await reply.json();
  return new Map(result.map(({ module, name, res_id }) => [res_id, `${module}.${name}`]));
}

export async function menus(): Promise<MenuEntry[]> {
  const known = await (xmlids ??= loadXmlids()).catch(() => xmlids = undefined);
  // The title of a section that opens nothing is no link, and has no id.
  const entries = `${APPS}, .oe_secondary_menu :is(a[data-menu], .oe_secondary_menu_section:not(:has(a)))`;
  return all(document, entries).map((link) => {
    const [id, path] = [Number(link.dataset.menu ?? 0), pathOf(link)];
    // An app opens its first menu.
    const isShortcut = !link.dataset.actionId && path.length === 1;
    return { id, xmlid: known?.get(id), path, opens: Boolean(link.dataset.actionId) || isShortcut, isShortcut };
  });
}

export function openRecord(model: string, id: number | null, viewType: string): void {
  client().action_manager.do_action(windowAction(model, id, viewType), { clear_breadcrumbs: true });
}

export function currentScreen(): { location: Omit<Location, "profile">; screen?: Element } {
  const { inner_widget: manager, inner_action: action } = client().action_manager;
  const view = manager?.active_view ? manager.views?.[manager.active_view]?.controller : undefined;
  const form = view instanceof web().FormView ? view : undefined;
  const record = form && recordOf(form);
  const link = action?.menu_id && document.querySelector(`a[data-menu="${action.menu_id}"]`);
  const title = link ? undefined : action?.name;
  const state = form?.fields.state?.get_value();
  return {
    location: {
      menu: link ? pathOf(link).join(" > ") : undefined,
      model: manager?.dataset?.model,
      res_id: record?.id,
      view_type: manager?.active_view,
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
