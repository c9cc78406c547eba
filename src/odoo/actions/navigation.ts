/** Going to a menu, a record or a path. */
import { isLoginPage, ROUTES } from "../../../profiles/wire.ts";
import { onOrigin } from "../../core/address.ts";
import { failedWith, Failure, unlessThrows } from "../../core/failure.ts";
import { fold } from "../../core/matching.ts";
import { findMenu, type MenuEntry, menuPath, menusUnder } from "../../core/menu_path.ts";
import { requireOpenable } from "../client/existence.ts";
import { findRecord } from "../client/find_record.ts";
import { currentAccount } from "../client/login.ts";
import { sessionExpired } from "../client/rpc.ts";
import { blockedBy, type Screen } from "../screen/screen.ts";
import { requireOwnCompany } from "./companies.ts";
import { prepareToLeave } from "./saving.ts";

export async function openUrl(screen: Screen, path: string): Promise<void> {
  const { rpc, account } = screen.connection;
  const origin = rpc.base;
  const url = onOrigin(origin, path);
  await prepareToLeave(screen);
  await screen.emit("openUrl", path, url.href.slice(origin.length));
  await screen.tab.load(url.href, screen.signal);
  // A server with several databases has no pages for a session that it has lost.
  const missing = await screen.settle().catch((error) =>
    failedWith(error, "not_found") ? error : Promise.reject(error)
  );
  const wasSentToLogin = isLoginPage(screen.tab.url) && !isLoginPage(url.href) && !url.pathname.endsWith("/logout");
  if ((wasSentToLogin || (missing && !account.isVisitor)) && !await currentAccount(rpc, screen.signal)) {
    // The call logs in again and then returns to the tab's address, which has to be the one asked for.
    screen.tab.url = url.href;
    throw sessionExpired();
  }
  if (missing) throw missing;
}

/** Drops what is unsaved by loading the web client anew, as a person does when its buttons stay disabled. */
export async function startOver(screen: Screen): Promise<void> {
  await screen.emit("reload");
  screen.deadline.renewForLoading();
  await screen.tab.load(screen.connection.rpc.base + ROUTES.client, screen.signal);
  await screen.settle();
  screen.journal.note("discarded the unsaved changes by loading the web client again: its buttons were stuck");
}

/** From a page outside the web client, goes back into it. */
export async function enterClient(screen: Screen): Promise<void> {
  if (screen.has("menus")) return;
  if (screen.connection.account.isInternal) {
    screen.deadline.renewForLoading();
    await openUrl(screen, ROUTES.client);
    screen.deadline.renew();
  }
  if (!screen.has("menus")) {
    throw new Failure("unsupported", "This user has no access to the web client. Use open_url, such as /my.");
  }
}

/** The web client reads its menus when it is loaded. It is loaded again if `path` means one that was granted since. */
async function menusWith(screen: Screen, path: string): Promise<MenuEntry[]> {
  const menus = await screen.profile.menus();
  const known = unlessThrows(() => findMenu(path, menus));
  // A path that does not begin with the menu's app may fit a new menu better.
  if (known && (known.xmlid === path.trim() || fold(known.path[0]) === fold(path.split(">")[0]))) return menus;
  const orm = screen.orm.quiet;
  const debug = await screen.profile.debugMode().catch(() => "");
  const granted = await orm.capabilities.menuQuery(orm.call.bind(orm), debug).catch(() => []);
  const meant = unlessThrows(() => findMenu(path, granted));
  if (!meant || menus.some(({ id }) => id === meant.id)) return menus;
  screen.deadline.renewForLoading();
  await openUrl(screen, ROUTES.client + (debug && `?${new URLSearchParams({ debug })}`));
  screen.deadline.renew();
  screen.journal.note("loaded the web client again, since the user's menus have changed");
  return await screen.profile.menus();
}

export async function openMenu(screen: Screen, path: string): Promise<void> {
  await enterClient(screen);
  const menus = await menusWith(screen, path);
  const menu = findMenu(path, menus);
  if (!menu.opens) {
    const candidates = menusUnder(menu, menus).map(menuPath);
    throw new Failure("ambiguous", `${menuPath(menu)} only holds other menus. Name one of them.`, { candidates });
  }
  await prepareToLeave(screen);
  await screen.emit("openMenu", menu, menus);
  await screen.profile.openMenu(menu.id);
  await screen.settle();
  screen.worthShowing = true;
}

/** `record` is an id or a name. */
export async function openRecord(
  screen: Screen,
  model: string,
  record?: number | string,
  viewType = "form",
): Promise<void> {
  if (record && viewType !== "form") {
    throw new Failure("bad_argument", `A ${viewType} shows many records: leave res_id and name out.`);
  }
  await enterClient(screen);
  await requireOpenable(screen.orm, model, typeof record === "number" ? record : undefined);
  const id = typeof record === "string"
    ? (await findRecord(screen.orm, { model, domain: [], context: {} }, { name: record }, { withArchived: true })).id
    : record;
  if (id) await requireOwnCompany(screen, model, id);
  await prepareToLeave(screen);
  await screen.emit("navigate");
  await screen.profile.openRecord(model, id ?? null, viewType);
  await screen.settle();
  const now = screen.scene.location;
  if (now.model !== model || now.res_id !== id || now.view_type !== viewType) {
    if (screen.dialog?.kind === "question") throw blockedBy(screen.dialog);
    throw new Failure("not_found", `Odoo did not open the ${viewType} of ${model}${id ? ` ${id}` : ""}.`);
  }
  if (id) await screen.emit("recordOpened", model, { id, name: now.name ?? "" });
  else await screen.emit("viewOpened", model, viewType);
  screen.worthShowing = true;
}
