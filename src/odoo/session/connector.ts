/** Logins: opening the browser, logging in, and doing both again after a loss. */
import type { Scene } from "../../../profiles/profile.ts";
import { isEmployee } from "../../../profiles/reading_pages.ts";
import { callIn, ODOO_COOKIES, type Post, ROUTES, VISITOR } from "../../../profiles/wire.ts";
import { cookiesOf, MemoryJar } from "../../browser/cookies.ts";
import { parseAddress } from "../../core/address.ts";
import type { Config } from "../../core/config.ts";
import type { Deadline } from "../../core/deadline.ts";
import { failedWith } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import type { Seen } from "../../page/protocol.ts";
import { isGate } from "../client/gates.ts";
import { addressOf, type Login, type LoginRequest, probe } from "../client/login.ts";
import { parseReply } from "../client/rpc.ts";
import { learnFromResult, learnSecrets } from "../client/secrets.ts";
import type { ApprovalQueue } from "../guards/approvals/queue.ts";
import { judgeDeleting } from "../guards/hold_deletions.ts";
import type { Connection } from "../tab/connection.ts";
import type { Journal } from "../tab/journal.ts";
import type { OdooTab } from "../tab/odoo_tab.ts";
import type { Guard } from "../tab/request_filter.ts";
import { type UserTab, UserTabs } from "./user_tabs.ts";
import { enter, lacksPassword } from "./way_in.ts";

export interface ConnectRequest extends LoginRequest {
  headless?: boolean;
  /** Whether to wait for a person to log in, where there is a window and no password. */
  mayAsk?: boolean;
}

export interface ConnectorOptions {
  config: Config;
  journal: Journal;
  masker: Masker;
  approvals: ApprovalQueue;
  /** Is awaited before the browser closes. */
  beforeClose(): unknown;
  /** Is awaited before every login is given up. */
  beforeLogOut(): unknown;
}

const blankScene = (profile: string): Seen<Scene> => ({ location: { profile }, dialogs: [] });

/** Where a user begins. Most versions lead a portal user on from the web client's address by themselves. */
async function homeOf({ version, rpc, account }: Login, signal: AbortSignal): Promise<string> {
  const post: Post = (route, params) => rpc.post(route, params, signal);
  const isTurnedAway = version.capabilities.turnsPortalAway && !await isEmployee(post, account.uid).catch(() => true);
  if (isTurnedAway) account.isInternal = false;
  return isTurnedAway ? ROUTES.portal : ROUTES.client;
}

export class Connector {
  readonly #users: UserTabs;
  #headless?: boolean;
  /** The last request, if it has not ended in a login. A code alone completes it, and so does any call after a sign-on. */
  #unfinished?: ConnectRequest;
  #learningSecrets?: Promise<void>;

  constructor(readonly options: ConnectorOptions) {
    this.#users = new UserTabs(options.config, options.journal);
  }

  /** That of the user in front. It stays when its browser has gone. */
  get connection(): Connection | undefined {
    return this.#users.front.connection;
  }

  /** The connection, if its browser and tab are still there. */
  get live(): Connection | undefined {
    return this.connection?.odooTab.isLost ? undefined : this.connection;
  }

  /** Resolves once the masker knows Odoo's secrets: those that it had at the login, or with `afresh` those it has now. */
  async knowSecrets(afresh: boolean): Promise<void> {
    await this.#learningSecrets;
    if (afresh && this.live) await learnSecrets(this.live, this.options.masker);
  }

  #changesWindow({ headless }: ConnectRequest): boolean {
    const browser = this.#users.first.odooTab?.browser;
    return Boolean(browser?.launched && headless !== undefined && headless !== browser.headless);
  }

  async #tabOf(user: UserTab, deadline: Deadline): Promise<OdooTab> {
    const { config, masker, beforeClose } = this.options;
    if (user.odooTab && !user.odooTab.isLost) return user.odooTab;
    await beforeClose();
    deadline.waitingFor = "the browser to start";
    deadline.renewForLoading();
    const odooTab = await this.#users.open(user, this.#headless ?? config.headless, deadline.signal);
    odooTab.onExchange = ({ postData, body }) => {
      const call = callIn(postData);
      if (call) learnFromResult(call, () => parseReply(body)?.result, masker);
    };
    deadline.renew();
    return odooTab;
  }

  #guardFor(login: Login): Guard {
    const { config: { timeoutMs }, approvals } = this.options;
    return (request) => judgeDeleting({ approvals, login, timeoutMs }, request);
  }

  /** Another user or database is looked for where the session is. With no arguments at all, the defaults apply. */
  #completed(request: ConnectRequest): ConnectRequest {
    if (request.code && !request.url && !request.login && this.#unfinished) return { ...this.#unfinished, ...request };
    if (!this.connection) return request;
    const { url, db, login, password, anonymous, headless } = request;
    const { rpc: { base }, account } = this.connection;
    if (db || login || password || anonymous) {
      return url && parseAddress(url).origin !== base
        ? request
        : { ...request, url: url ?? base, db: db ?? account.db };
    }
    return url || headless === undefined ? request : { ...this.#users.front.request, headless };
  }

  /** Whether a completed request is for the database that is in use. */
  #staysHere(request: ConnectRequest): boolean {
    const { connection, options: { config } } = this;
    return connection?.rpc.base === addressOf(request, config).origin && !this.#changesWindow(request) &&
      (request.db ?? config.db ?? connection.account.db) === connection.account.db;
  }

  /** The tab that a completed request is for, which is a new one for a new user of this database. */
  #userFor(request: ConnectRequest): UserTab {
    const login = request.anonymous ? VISITOR : request.login ?? this.options.config.login;
    const hasOwnTab = login && this.#staysHere(request);
    return hasOwnTab ? this.#users.of(login) ?? { request } : this.#users.first;
  }

  /** Whether the tab in front keeps its screen through this request. */
  keepsScreen(request: ConnectRequest): boolean {
    const completed = this.#completed(request);
    return this.#staysHere(completed) && this.#userFor(completed) !== this.#users.front;
  }

  /** Brings an earlier user to the front, if the request names one and no more. @returns whether it did. */
  async returnTo(request: ConnectRequest): Promise<boolean> {
    const user = this.#users.of(request.login);
    const hasPath = request.url && parseAddress(request.url).href !== `${this.connection?.rpc.base}/`;
    if (!user || request.password || hasPath || !this.keepsScreen(request)) return false;
    await this.#users.bringToFront(user);
    return true;
  }

  /** Logs in, or takes over the browser's login, and starts loading the page. A login that fails leaves the one before. */
  async connect(given: ConnectRequest, deadline: Deadline): Promise<Connection> {
    const request = this.#unfinished = { ...this.#completed(given), mayAsk: true };
    const [user, staysHere] = [this.#userFor(request), this.#staysHere(request)];
    const known = staysHere && request.login ? this.#users.of(request.login)?.request : undefined;
    const password = request.password ?? known?.password;
    const connection = await this.#connect(user, { ...request, password, ...known?.anonymous && known }, deadline)
      .catch(async (error) => {
        if (!user.connection && user !== this.#users.first) await user.odooTab?.close();
        if (!deadline.signal.aborted && !failedWith(error, "second_factor")) this.#unfinished = undefined;
        throw error;
      });
    this.#unfinished = undefined;
    if (!staysHere) await this.#users.closeOthers();
    return connection;
  }

  get #keepsCookies(): boolean {
    return Boolean(this.options.config.attach || this.options.config.userDataDir);
  }

  async #connect(user: UserTab, request: ConnectRequest, deadline: Deadline, path?: string): Promise<Connection> {
    const { config, journal, masker } = this.options;
    const { signal } = deadline;
    const url = addressOf(request, config);
    const waitForOdoo = (): string => deadline.waitingFor = `an answer from ${url.origin}`;
    // Odoo is asked before a browser is started, unless that has cookies which a login proxy in front of Odoo may need.
    waitForOdoo();
    const mayAsk = Boolean(request.mayAsk) && lacksPassword(request, config, url) &&
      Boolean(config.attach || !(request.headless ?? this.#headless ?? config.headless));
    const lastOrigin = user.connection?.rpc.base;
    const mayBeLoggedIn = this.#keepsCookies || (user.odooTab && lacksPassword(request, config, url));
    const version = mayBeLoggedIn ? undefined : await probe(url, new MemoryJar(), config, signal)
      .catch((error) => mayAsk && isGate(error) ? undefined : Promise.reject(error));
    const video = this.#changesWindow(request) && await this.close();
    if (video) journal.note(`video: ${video}`);
    this.#headless = request.headless ?? this.#headless;
    const odooTab = await this.#tabOf(user, deadline);
    if (this.#keepsCookies && user !== this.#users.first) {
      const lent = [...await this.#users.firstCookies(url.origin)].filter(([name]) => !ODOO_COOKIES.includes(name));
      await cookiesOf(odooTab.tab.channel, url.origin).write(lent.map(([name, value]) => `${name}=${value}`));
    }
    waitForOdoo();
    const mayReuse = this.#keepsCookies && user === this.#users.first;
    const entrance = { url, request, config, version, mayReuse, mayAsk, lastOrigin };
    const { reused, ...login } = await enter(odooTab, entrance, deadline);

    odooTab.filter.allow(login, this.#guardFor(login));
    const scene = blankScene(login.version.profile);
    const lastLook = { scene, personInputs: odooTab.personInputs };
    const connection = { ...login, odooTab, reused, loggedInAt: journal.last, scene, refusalDialogs: [], lastLook };
    Object.assign(user, { request: { ...request, code: undefined, mayAsk: false }, connection });
    await this.#users.bringToFront(user);
    this.#learningSecrets = learnSecrets(login, masker);
    if (login.version.caveat) journal.note(login.version.caveat);
    await odooTab.tab.setTimeZone(login.account.context.tz || "");
    deadline.waitingFor = "the web client to load";
    deadline.renewForLoading();
    const home = request.anonymous ? "/" : await homeOf(login, signal);
    const start = path ?? (url.pathname === "/" ? home : url.pathname) + url.search + url.hash;
    await odooTab.tab.load(url.origin + start, signal);
    return connection;
  }

  /** Connects as before, or from the defaults the first time, and goes back to the screen that was open. */
  reconnect(deadline: Deadline): Promise<Connection> {
    const { front } = this.#users;
    const [url = "", origin = ""] = [this.connection?.odooTab.tab.url, this.connection?.rpc.base];
    const path = url.startsWith(`${origin}/`) ? url.slice(origin.length) : undefined;
    const begun = !this.connection && front.odooTab && this.#unfinished;
    return this.#connect(front, begun ? { ...begun, code: undefined, mayAsk: false } : front.request, deadline, path);
  }

  /** Connects as before, and loads the web client's first screen. */
  restart(deadline: Deadline): Promise<Connection> {
    const { front } = this.#users;
    return this.#connect(front, front.request, deadline, ROUTES.client);
  }

  /** Forgets what a lost browser showed, so that the loss of its unsaved input is reported only once. */
  forgetLostScene(): void {
    if (this.connection && !this.live) this.connection.scene = blankScene(this.connection.scene.location.profile);
  }

  /** @throws `browser_lost` when a browser that went away between two calls took unsaved input with it. */
  checkLoss(): void {
    if (!this.connection || this.live) return;
    const { scene: { location, dialogs }, odooTab } = this.connection;
    this.forgetLostScene();
    if (location.dirty || dialogs.length) throw odooTab.tab.channel.ended.reason;
    this.options.journal.note("the browser or its tab had closed: opened Odoo again");
  }

  /** Ends the browsers that are ours. The next call connects from the defaults. */
  disconnect(): Promise<string | undefined> {
    this.#users.first.request = {};
    this.#headless = this.#unfinished = undefined;
    return this.close();
  }

  /**
   * Forgets every login and all that a page has stored, and keeps the browser with its cache of Odoo's assets.
   * @returns false for a browser that keeps its cookies, is being filmed, or has gone.
   */
  async logOut(): Promise<boolean> {
    const { config, beforeClose, beforeLogOut } = this.options;
    const { first } = this.#users;
    const { odooTab, request } = first;
    if (
      !odooTab || odooTab.isLost || this.#keepsCookies || config.videoDir || this.#headless !== undefined || request.url
    ) return false;
    await Promise.all([beforeClose(), beforeLogOut(), this.#learningSecrets]);
    await this.#users.closeOthers();
    Object.assign(first, { connection: undefined, request: {} });
    this.#unfinished = undefined;
    await odooTab.wipe(AbortSignal.timeout(config.timeoutMs));
    return true;
  }

  /** @returns the path of the video, if one was made. */
  async close(): Promise<string | undefined> {
    await Promise.all([this.options.beforeClose(), this.options.beforeLogOut()]);
    return await this.#users.close();
  }
}
