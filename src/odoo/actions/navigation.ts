/** Going to a menu, a record or a path. */
import { isLoginPage, isUnknownModel, ROUTES } from "../../../profiles/wire.ts";
import { onOrigin } from "../../core/address.ts";
import { Failure } from "../../core/failure.ts";
import { nearest } from "../../core/matching.ts";
import { findMenu, menuPath, menusUnder } from "../../core/menu_path.ts";
import { findRecord } from "../client/find_record.ts";
import { currentAccount } from "../client/login.ts";
import { asAnswer, OdooError } from "../client/rpc.ts";
import { noteRecord } from "../recording/chosen_records.ts";
import type { Screen } from "../screen/screen.ts";
import { LOADING_MS } from "../session/session.ts";
import { inOtherCompany, otherCompanyOf } from "./companies.ts";
import { prepareToLeave } from "./saving.ts";

export async function openUrl(screen: Screen, path: string): Promise<void> {
  const { odooTab: { origin }, rpc } = screen.connection;
  const url = onOrigin(origin, path);
  await prepareToLeave(screen);
  await screen.trail?.rest(screen);
  if (screen.take?.tool === "open_url") screen.trail?.visit(screen, `Open ${path}`, url.href.slice(origin.length));
  else screen.trail?.visit(screen, "Go back to the web client", path);
  await screen.tab.load(url.href, screen.signal);
  await screen.settle();
  const wasSentToLogin = isLoginPage(screen.tab.url) && !isLoginPage(url.href) && !url.pathname.endsWith("/logout");
  if (wasSentToLogin && !await currentAccount(origin, rpc.jar, screen.signal)) {
    screen.tab.url = url.href;
    throw new OdooError({ data: { name: "SessionExpired" } });
  }
}

/** Drops what is unsaved by loading the web client anew, as a person does when its buttons stay disabled. */
export async function startOver(screen: Screen): Promise<void> {
  screen.trail?.gap("the web client had to be loaded again");
  screen.deadline.renew(screen.deadline.ms + LOADING_MS);
  await screen.tab.load(screen.connection.odooTab.origin + ROUTES.client, screen.signal);
  await screen.settle();
  screen.journal.note("discarded the unsaved changes by loading the web client again: its buttons were stuck");
}

/** From a page outside the web client, goes back into it. */
export async function enterClient(screen: Screen): Promise<void> {
  if (screen.inClient) return;
  if (screen.connection.account.isInternal) {
    screen.deadline.renew(screen.deadline.ms + LOADING_MS);
    await openUrl(screen, ROUTES.client);
    screen.deadline.renew();
  }
  if (!screen.inClient) {
    throw new Failure("unsupported", "This user has no access to the web client. Use open_url, such as /my.");
  }
}

export async function openMenu(screen: Screen, path: string): Promise<void> {
  await enterClient(screen);
  const menus = await screen.profile.menus();
  const menu = findMenu(path, menus);
  if (!menu.opens) {
    const candidates = menusUnder(menu, menus).map(menuPath);
    throw new Failure("ambiguous", `${menuPath(menu)} only holds other menus. Name one of them.`, { candidates });
  }
  await prepareToLeave(screen);
  screen.take?.meant("path", menu.xmlid || menuPath(menu), menuPath(menu));
  await screen.trail?.rest(screen);
  screen.trail?.menu(screen, menu, menus);
  await screen.profile.openMenu(menu.id);
  await screen.settle();
  screen.worthShowing = true;
}

/** Odoo answers a wrong model or id with a crash, or with another screen. A lack of rights is left for it to show. */
export async function checkExists(screen: Screen, model: string, id: number | undefined): Promise<void> {
  const { rpc } = screen.connection;
  const isMissing = (error: unknown): boolean => error instanceof OdooError && /Missing/.test(error.exception);
  const reply = await rpc.call<unknown[]>(model, "read", [id ? [id] : [], ["display_name"]], {}, screen.signal)
    .catch(asAnswer);
  if (id && (isMissing(reply) || (Array.isArray(reply) && !reply.length))) {
    throw new Failure("not_found", `There is no ${model} with id ${id}. Find the record with search or orm_call.`);
  }
  if (!(reply instanceof OdooError) || !isUnknownModel(reply.exception, reply.message)) return;
  const models = await rpc.call<{ model: string }[]>("ir.model", "search_read", [[], ["model"]], {}, screen.signal)
    .catch(() => []);
  const candidates = nearest(model, models.map((row) => row.model), (name) => [name]);
  throw new Failure("not_found", `There is no model "${model}". Use its technical name.`, { candidates });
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
  await checkExists(screen, model, typeof record === "number" ? record : undefined);
  const id = typeof record === "string"
    ? (await findRecord(screen, { model, domain: [], context: {} }, { name: record })).id
    : record;
  const company = id && await otherCompanyOf(screen, model, id);
  if (company) throw inOtherCompany(model, id, company);
  await prepareToLeave(screen);
  await screen.trail?.rest(screen);
  await screen.profile.openRecord(model, id ?? null, viewType);
  await screen.settle();
  const now = screen.scene.location;
  if (now.model !== model || now.res_id !== id || now.view_type !== viewType) {
    throw new Failure("not_found", `Odoo did not open the ${viewType} of ${model}${id ? ` ${id}` : ""}.`);
  }
  if (!id) screen.trail?.view(screen, model, id, viewType);
  else if (screen.take) await noteRecord(screen, screen.take, model, { id, name: now.name ?? "" });
  screen.worthShowing = true;
}
