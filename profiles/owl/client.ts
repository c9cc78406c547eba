/** The web client as a whole: where it is, whether it is busy, and its menus. */
import type { Named } from "../../src/core/matching.ts";
import type { MenuEntry } from "../../src/core/menu_path.ts";
import { allShown, captionOf, shown } from "../../src/page/dom.ts";
import { hasFallenSilent } from "../../src/page/replies.ts";
import { hasHoverTimers } from "../../src/page/timers.ts";
import type { Link, Menu, Scene } from "../profile.ts";
import { windowAction } from "../wire.ts";
import type { Dialect } from "./dialect.ts";
import { dialogs } from "./overlays.ts";
import { appLinks } from "./settings.ts";
import { askNewRoots, env, formNode, isDrawing, layerEl, nodes, raw, root, services, viewRenderer } from "./tree.ts";
import { nameOf } from "./values.ts";
import { isAutocomplete } from "./widget.ts";

/** The navigation that we began, until its screen is up. */
let navigation: Promise<unknown> | undefined;
let chosenMenu: number | undefined;
/** After a failure the client may stay empty: a home action that fails is followed by no other. */
let hasFailed = false;

function navigate(started: Promise<unknown>): void {
  // A failure is left unhandled, as after a click on the menu, so that Odoo shows it.
  const own: Promise<unknown> = navigation = started.finally(() => navigation === own && (navigation = undefined));
}

export const isNavigating = (): boolean => Boolean(navigation);

export function openMenu(id: number): void {
  chosenMenu = id;
  navigate(services().menu.selectMenu(id));
}

export function openRecord(model: string, id: number | null, viewType: string): void {
  navigate(services().action.doAction(windowAction(model, id, viewType), { clearBreadcrumbs: true }));
}

function menuTree(id: number | "root", above: string[]): MenuEntry[] {
  const { menu } = services();
  return menu.getMenu(id).children.flatMap((childId) => {
    const { name, xmlid, actionID } = menu.getMenu(childId);
    const path = [...above, name];
    const below = menuTree(childId, path);
    const actionId = actionID || undefined;
    const isShortcut = id === "root" && below.some((entry) => entry.actionId === actionId);
    return [{ id: childId, xmlid, path, opens: Boolean(actionId), isShortcut, actionId }, ...below];
  });
}

export const menus = (): MenuEntry[] => menuTree("root", []);

/** The menu that the action on screen belongs to: the one that we opened, else this app's last with that action. */
export function currentMenu(actionId: number | undefined): string | undefined {
  const app = services().menu.getCurrentApp();
  if (!actionId || !app) return undefined;
  const own = { id: app.id, path: [app.name], actionId: app.actionID };
  const candidates = [own, ...menuTree(app.id, own.path)].filter((menu) => menu.actionId === actionId);
  return (candidates.find((menu) => menu.id === chosenMenu) ?? candidates.at(-1))?.path.join(" > ");
}

export function scene(dialect: Dialect): Scene {
  if (!root()) return { location: { profile: dialect.profile }, dialogs: [] };
  const controller = services().action.currentController;
  const viewType = controller?.view?.type ?? controller?.props?.type;
  const record = viewType === "form" ? raw(formNode(0)?.props.record) : undefined;
  const quickCreate = !record && raw(formNode(0)?.props.record);
  // A kanban on 16 goes on naming a card that was discarded as its edited record.
  const row = viewType !== "kanban" && raw(raw(viewRenderer(0)?.props.list)?.editedRecord);
  const edited = record || quickCreate || row;
  // Odoo makes a new settings record at each visit, so its id, its name and its being new are not reported.
  const isSettings = appLinks(layerEl(0)).length > 0;
  const state = record && raw(record.data).state;
  const model = record?.resModel ?? controller?.action.res_model;
  const menu = currentMenu(controller?.action.id);
  const title = menu ? undefined : controller?.displayName;
  const name = record ? !isSettings && record.resId && nameOf(record) || undefined : title;
  return {
    location: {
      profile: dialect.profile,
      menu,
      model,
      res_id: !isSettings && record?.resId || undefined,
      view_type: viewType,
      name,
      state: typeof state === "string" ? state : undefined,
      dirty: Boolean(edited && dialect.isDirty(edited)),
      new: Boolean(record && !record.resId && !isSettings),
    },
    screen: layerEl(0)?.firstElementChild ?? undefined,
    dialogs: dialogs(),
    company: dialect.company(env()),
    savesOnLeave: !isSettings && !quickCreate,
  };
}

function isModelBusy(dialect: Dialect): boolean {
  const models = new Set(nodes().map(({ component }) => raw(component.model)));
  return models.values().some((model) => model && dialect.mutexOf(model)?._queueSize);
}

const pending = new WeakMap<Promise<unknown>, boolean>();

/** One that has settled already also counts as pending, the first time that it is asked about. */
function isPending(promise?: Promise<unknown>): boolean {
  if (promise && !pending.has(promise)) {
    pending.set(promise, true);
    Promise.allSettled([promise]).then(() => pending.set(promise, false));
  }
  return Boolean(promise && pending.get(promise));
}

/** Up to 17 a submenu ignores clicks, and opens once the pointer has rested on it. */
const CLOSED_SUBMENU = ".dropdown-menu > .dropdown:not(.show) > .dropdown-toggle:hover";

export const isOpeningSubmenu = (): boolean => hasHoverTimers() && Boolean(shown(document, CLOSED_SUBMENU));

export function busy(dialect: Dialect): string | undefined {
  if (!root()) return "the web client to start";
  const top = dialogs().at(-1)?.kind;
  // A call that failed, or that asks a question, keeps its mutex or navigation pending until its dialog is closed.
  if (top === "error" || top === "warning") return void (hasFailed = true);
  if (askNewRoots() || isDrawing()) return "Odoo to draw the screen";
  if (nodes().some((node) => isAutocomplete(node) && node.component.loadingPromise)) return "suggestions";
  if (nodes().some(({ component }) => component.idsToAdd?.size || component.idsToRemove?.size)) return "the ticks";
  if (nodes().some(({ component }) => raw(component.state)?.isUploading)) return "the upload";
  // Up to 18, a mailing's editor first inlines its styles in a frame of its own, and only then lets the form be saved.
  if (nodes().some(({ component }) => isPending(component._pendingCommitChanges))) {
    return "the editor to hand over its text";
  }
  if (shown(document, ".o_blockUI") || document.querySelector(".download-js-link")) return "Odoo to unblock the screen";
  if (isOpeningSubmenu()) return "the submenu to open";
  if (top === "question") return dialect.busy?.();
  if (navigation && !top) return "the next screen";
  const isEmpty = !top && !layerEl(0)?.firstElementChild;
  const isLoading = !hasFailed && !hasFallenSilent();
  if (isEmpty && isLoading && services().menu.getApps?.().length) return "the first screen";
  return isModelBusy(dialect) ? "Odoo to apply a change" : dialect.busy?.();
}

/** Failed and aborted requests, which the driver sees for itself, and legacy code's rejections with no `Error`. */
export function isRoutine(error: unknown): boolean {
  if (!(error instanceof Error)) return true;
  return /^(RPC_?Error|Connection(Aborted|Lost)Error)$/i.test(error.constructor.name) ||
    (error.cause !== undefined && isRoutine(error.cause));
}

export function views(): (Named & { el: Element })[] {
  return allShown(layerEl(0), ".o_switch_view").map((el) => ({
    name: [...el.classList].find((name) => name.startsWith("o_") && name !== "o_switch_view")!.slice(2),
    label: captionOf(el),
    el,
  }));
}

export function companies(dialect: Dialect): Menu<Link> {
  const { session } = dialect.module("@web/session");
  const allowed = dialect.user(env()).allowedCompanies ??
    Object.values(services().company?.allowedCompanies ?? session.user_companies.allowed_companies);
  const entry = (id: number): Element | undefined => shown(document, `[data-company-id="${id}"] .log_into`);
  const items = allowed.map(({ id, name }) => ({ id, name, el: entry(id) }));
  const dropdowns = allShown(document, ".o_switch_company_menu button:enabled").slice(0, 1);
  return { items, dropdowns: dropdowns.map((el) => ({ label: "of companies", el })) };
}
