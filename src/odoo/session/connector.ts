/** One user's login: opening the browser, logging in, and doing both again after a loss. */
import type { Scene } from "../../../profiles/profile.ts";
import { callIn, ROUTES } from "../../../profiles/wire.ts";
import { cookiesOf, MemoryJar } from "../../browser/cookies.ts";
import { parseAddress } from "../../core/address.ts";
import type { Config } from "../../core/config.ts";
import type { Deadline } from "../../core/deadline.ts";
import { failedWith } from "../../core/failure.ts";
import type { Masker } from "../../core/masking.ts";
import type { Seen } from "../../page/protocol.ts";
import { addressOf, currentAccount, type Login, logIn, type LoginRequest, probe } from "../client/login.ts";
import { parseReply, Rpc } from "../client/rpc.ts";
import { learnFromResult, learnSecrets } from "../client/secrets.ts";
import type { ApprovalQueue } from "../guards/approvals/queue.ts";
import { judgeDeleting } from "../guards/hold_deletions.ts";
import type { Connection } from "../tab/connection.ts";
import type { Journal } from "../tab/journal.ts";
import { OdooTab } from "../tab/odoo_tab.ts";
import type { Guard } from "../tab/request_filter.ts";

export interface ConnectRequest extends LoginRequest {
  headless?: boolean;
}

export interface ConnectorOptions {
  config: Config;
  journal: Journal;
  masker: Masker;
  approvals: ApprovalQueue;
  /** Is awaited before the browser closes. */
  beforeClose(): unknown;
}

const blankScene = (profile: string): Seen<Scene> => ({ location: { profile }, dialogs: [] });

export class Connector {
  /** Stays when its browser has gone, so that the next call knows what was lost and where to go back to. */
  connection?: Connection;
  #odooTab?: OdooTab;
  #request: ConnectRequest = {};
  #learningSecrets?: Promise<void>;

  constructor(readonly options: ConnectorOptions) {}

  /** The connection, if its browser and tab are still there. */
  get live(): Connection | undefined {
    return this.connection?.odooTab.isLost ? undefined : this.connection;
  }

  /** Resolves once the masker knows Odoo's secrets: those that it had at the login, or with `afresh` those it has now. */
  async knowSecrets(afresh: boolean): Promise<void> {
    await this.#learningSecrets;
    if (afresh && this.live) await learnSecrets(this.live, this.options.masker);
  }

  async #tabFor(headless: boolean | undefined, deadline: Deadline): Promise<OdooTab> {
    const { config, journal, masker } = this.options;
    const open = this.#odooTab;
    const differs = open?.browser.launched && headless !== undefined && headless !== open.browser.headless;
    if (open && !open.isLost && !differs) return open;
    const video = await this.close();
    // `disconnect` only names the video of the last browser, so this one is named now.
    if (video) journal.note(`video: ${video}`);
    deadline.waitingFor = "the browser to start";
    deadline.renewForLoading();
    this.#odooTab = await OdooTab.open(config, headless ?? config.headless, journal, deadline.signal);
    this.#odooTab.onExchange = ({ postData, body }) => {
      const call = callIn(postData);
      if (call) learnFromResult(call, () => parseReply(body)?.result, masker);
    };
    deadline.renew();
    return this.#odooTab;
  }

  #guardFor(login: Login): Guard {
    const { config: { timeoutMs }, approvals } = this.options;
    return (request) => judgeDeleting({ approvals, login, timeoutMs }, request);
  }

  /** Another user or database is looked for where the session is. With no arguments at all, the defaults apply. */
  #completed(request: ConnectRequest): ConnectRequest {
    if (!this.connection) return request;
    const { url, db, login, password, headless } = request;
    const { rpc: { base }, account } = this.connection;
    if (db || login || password) {
      return url && parseAddress(url).origin !== base
        ? request
        : { ...request, url: url ?? base, db: db ?? account.db };
    }
    return url || headless === undefined ? request : { ...this.#request, headless };
  }

  /** Logs in, or takes over the browser's login, and starts loading the page. A login that fails leaves the one before. */
  connect(request: ConnectRequest, deadline: Deadline): Promise<Connection> {
    return this.#connect(this.#completed(request), deadline);
  }

  async #connect(request: ConnectRequest, deadline: Deadline, path?: string): Promise<Connection> {
    const { config, journal, masker } = this.options;
    const { signal } = deadline;
    const url = addressOf(request, config);
    const waitForOdoo = (): string => deadline.waitingFor = `an answer from ${url.origin}`;
    const keepsCookies = Boolean(config.attach || config.userDataDir);
    // Odoo is asked before a browser is started, unless that has cookies which a login proxy in front of Odoo may need.
    waitForOdoo();
    const early = keepsCookies ? undefined : await probe(url, new MemoryJar(), signal);
    const odooTab = await this.#tabFor(request.headless, deadline);
    const jar = cookiesOf(odooTab.tab.channel, url.origin);
    waitForOdoo();
    const version = early ?? await probe(url, jar, signal);

    const present = keepsCookies ? await currentAccount(url.origin, jar, signal) : undefined;
    const fits = present && (request.login ?? present.login) === present.login &&
      (request.db ?? present.db) === present.db;
    const account = fits && !request.password
      ? present
      : await logIn(request, config, url.origin, jar, signal).catch((error) => {
        if (fits && failedWith(error, "second_factor")) return present;
        throw error;
      });

    this.#request = request;
    const login = { rpc: new Rpc(url.origin, jar, config), version, account };
    odooTab.filter.allow(login, this.#guardFor(login));
    const scene = blankScene(version.profile);
    const connection = this.connection = {
      ...login,
      odooTab,
      reused: account === present,
      scene,
      refusalDialogs: [],
      lastLook: { scene, personInputs: odooTab.personInputs },
    };
    this.#learningSecrets = learnSecrets(login, masker);
    if (version.caveat) journal.note(version.caveat);
    await odooTab.tab.setTimeZone(account.context.tz || "");
    deadline.waitingFor = "the web client to load";
    deadline.renewForLoading();
    const start = path ?? (url.pathname === "/" ? ROUTES.client : url.pathname) + url.search + url.hash;
    await odooTab.tab.load(url.origin + start, signal);
    return connection;
  }

  /** Connects as before, or from the defaults the first time, and goes back to the screen that was open. */
  reconnect(deadline: Deadline): Promise<Connection> {
    const [url = "", origin = ""] = [this.connection?.odooTab.tab.url, this.connection?.rpc.base];
    return this.#connect(this.#request, deadline, url.startsWith(`${origin}/`) ? url.slice(origin.length) : undefined);
  }

  /** Connects as before, and loads the web client's first screen. */
  restart(deadline: Deadline): Promise<Connection> {
    return this.#connect(this.#request, deadline, ROUTES.client);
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

  /** Ends the browser if it is ours. The next call connects from the defaults. */
  disconnect(): Promise<string | undefined> {
    this.#request = {};
    return this.close();
  }

  /** @returns the path of the video, if one was made. */
  async close(): Promise<string | undefined> {
    const odooTab = this.#odooTab;
    this.#odooTab = this.connection = undefined;
    await this.options.beforeClose();
    return await odooTab?.close();
  }
}
