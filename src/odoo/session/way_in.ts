/** From a browser tab and an address to a login: past any gate, and then by its cookies, a password or a person. */
import type { Version } from "../../../profiles/versions.ts";
import { cookiesOf } from "../../browser/cookies.ts";
import { pageFetch } from "../../browser/page_fetch.ts";
import type { Config } from "../../core/config.ts";
import type { Deadline } from "../../core/deadline.ts";
import { failedWith } from "../../core/failure.ts";
import { isGate } from "../client/gates.ts";
import {
  type Account,
  beginVisit,
  currentAccount,
  type Login,
  logIn,
  type LoginRequest,
  passwordOf,
  probe,
} from "../client/login.ts";
import { Rpc } from "../client/rpc.ts";
import type { OdooTab } from "../tab/odoo_tab.ts";
import { SignOn } from "./sign_on.ts";

export interface Entrance {
  url: URL;
  request: LoginRequest;
  config: Config;
  /** If Odoo has been asked for it already. */
  version?: Version;
  /** Whether a login that the browser has may be taken over. */
  mayReuse: boolean;
  /** The origin that this tab has logged in to before. */
  lastOrigin?: string;
  /** Whether a person may be asked to log in. */
  mayAsk: boolean;
}

export function lacksPassword(request: LoginRequest, config: Config, url: URL): boolean {
  return !request.anonymous && !passwordOf(request, config, url.origin);
}

/** Our own way to Odoo, or where that fails, the attached browser's. The version is left out behind a sign-on. */
async function reach(odooTab: OdooTab, entrance: Entrance, signal: AbortSignal): Promise<[Rpc, Version?]> {
  const { url, config, mayAsk } = entrance;
  const jar = cookiesOf(odooTab.tab.channel, url.origin);
  const direct = new Rpc(url.origin, jar, config);
  try {
    return [direct, entrance.version ?? await probe(url, jar, config, signal)];
  } catch (error) {
    if (config.attach && failedWith(error, "unreachable", "forbidden")) {
      const options = { ...config, send: await pageFetch(odooTab.browser, url.origin, signal) };
      const version = await probe(url, jar, options, signal).catch(() => undefined);
      if (version) return [new Rpc(url.origin, jar, options), version];
    }
    if (mayAsk && isGate(error)) return [direct];
    throw error;
  }
}

export async function enter(
  odooTab: OdooTab,
  given: Entrance,
  deadline: Deadline,
): Promise<Login & { reused: boolean }> {
  const { url, request, mayReuse } = given;
  const { signal } = deadline;
  const isOpenToPerson = lacksPassword(request, given.config, url);
  const begun = SignOn.in(odooTab);
  if (!isOpenToPerson || begun?.rpc.base !== url.origin) begun?.end(false);
  const mayAsk = isOpenToPerson && (Boolean(SignOn.in(odooTab)) || (given.mayAsk && await odooTab.browser.hasWindow()));
  const [rpc, known] = await reach(odooTab, { ...given, mayAsk }, signal);
  const config = { ...given.config, ...rpc.config, allowRead: given.config.allowRead, access: given.config.access };
  const loginOf = async (account: Account, reused: boolean): Promise<Login & { reused: boolean }> => (
    { rpc, version: known ?? await probe(url, rpc.jar, config, signal), account, reused }
  );
  // The ports of one host share their cookies, so a cookie alone does not show that the login was made here.
  const resumes = mayAsk || (isOpenToPerson && given.lastOrigin === url.origin);
  const present = (mayReuse && !request.anonymous) || resumes ? await currentAccount(rpc, signal) : undefined;
  const fits = present && (request.login ?? present.login) === present.login &&
    (request.db ?? present.db) === present.db;
  if (fits && !request.password) {
    SignOn.in(odooTab)?.end(true);
    return await loginOf(present, true);
  }
  // Another's login is never ended to make room for one by hand.
  if (mayAsk && !present) {
    await SignOn.complete(odooTab, rpc, request.db ?? config.db, deadline);
    const account = await currentAccount(rpc, signal);
    if (account) return await loginOf(account, false);
  }
  try {
    return await loginOf(
      await (request.anonymous ? beginVisit : logIn)(request, config, url.origin, rpc.jar, signal),
      false,
    );
  } catch (error) {
    if (fits && failedWith(error, "second_factor")) return await loginOf(present, true);
    throw error;
  }
}
