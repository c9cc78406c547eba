/** One client's use of Odoo: its browser, its login, and how both come back after a loss. */
import type { Field, Scene } from "../../../profiles/profile.ts";
import type { Version } from "../../../profiles/versions.ts";
import { ROUTES } from "../../../profiles/wire.ts";
import { cookiesOf, MemoryJar } from "../../browser/cookies.ts";
import type { Config } from "../../core/config.ts";
import type { Deadline } from "../../core/deadline.ts";
import { failedWith, type Failure } from "../../core/failure.ts";
import { isSecretName, Masker } from "../../core/masking.ts";
import type { Seen } from "../../page/protocol.ts";
import { type Account, addressOf, currentAccount, logIn, type LoginRequest, probe } from "../client/login.ts";
import { Rpc } from "../client/rpc.ts";
import { learnSecrets } from "../client/secrets.ts";
import type { Unwritten } from "../fields/stale.ts";
import { ApprovalQueue } from "../guards/approvals/queue.ts";
import { isGated, judgeDeleting } from "../guards/hold_deletions.ts";
import { Recording } from "../recording/recording.ts";
import { Journal } from "../tab/journal.ts";
import { OdooTab } from "../tab/odoo_tab.ts";

/** Starting a browser and loading the client get this on top of the deadline: Odoo builds its assets on first use. */
export const LOADING_MS = 90_000;

export interface ConnectRequest extends LoginRequest {
  headless?: boolean;
}

/** A login with its page loading or loaded. */
export interface Connection {
  odooTab: OdooTab;
  rpc: Rpc;
  version: Version;
  account: Account;
  /** Whether the login was found in the browser. */
  reused: boolean;
  /** The scene as it was last seen. */
  scene: Seen<Scene>;
  /** The open dialogs that show a refusal which has been reported. */
  refusalDialogs?: string[];
  /** The window's `touches` when the last call ended. */
  touches: number;
  unwritten?: Unwritten;
}

/** Tells one session from another in the audit log and in paths. */
export const sessionId = (): string => crypto.randomUUID().replace("-", "").slice(0, 12);

export class Session {
  readonly journal = new Journal();
  readonly masker: Masker;
  readonly approvals: ApprovalQueue;
  connection?: Connection;
  /** Left out where nothing could be made of it. */
  recording?: Recording;
  /** Why the last action was refused, if it was. */
  refusal?: Failure;
  /** The folders that the MCP client has declared as its own. */
  roots: () => Promise<string[]> = () => Promise.resolve([]);
  /** What the client calls itself. */
  clientName?: string;
  /** Whether the client has declared that it hosts MCP Apps. */
  showsCards = false;
  /** Whether each field that this call has found takes a password, by the name that the call gave it. */
  readonly fieldsFound = new Map<string, boolean>();
  /** The text of each tour that was exported, by its path. */
  readonly exportedTours = new Map<string, string>();
  /** The files of `odoo_report`, by the URI that a card reads them under. */
  readonly renderedReports = new Map<string, { path: string; mime_type: string }>();
  #window?: OdooTab;
  #request: ConnectRequest = {};
  #learning?: Promise<void>;

  constructor(readonly config: Config, readonly id: string = sessionId()) {
    this.masker = new Masker(config.revealsSecrets);
    this.masker.add(config.password, config.login);
    this.masker.add(config.httpToken);
    this.approvals = new ApprovalQueue(this);
  }

  foundField(given: string, { name, secret }: Field): void {
    const key = given.trim();
    this.fieldsFound.set(key, Boolean(this.fieldsFound.get(key) || secret || isSecretName(name)));
  }

  /** Resolves once the masker knows Odoo's secrets: those of the login's time, or with `afresh` those of now. */
  async knowSecrets(afresh: boolean): Promise<void> {
    await this.#learning;
    if (afresh && this.connection && !this.connection.odooTab.isLost) await learnSecrets(this.connection, this.masker);
  }

  /** Starts the recording, or starts it afresh. */
  record(): void {
    this.recording?.[Symbol.dispose]();
    this.recording = new Recording(this.masker);
  }

  async #windowFor(headless: boolean | undefined, deadline: Deadline): Promise<OdooTab> {
    const open = this.#window;
    const differs = open?.browser.launched && headless !== undefined && headless !== open.browser.headless;
    if (open && !open.isLost && !differs) return open;
    const video = await this.close();
    // The next window has a video of its own, and `disconnect` gives only that.
    if (video) this.journal.note(`video: ${video}`);
    deadline.waitingFor = "the browser to start";
    deadline.renew(deadline.ms + LOADING_MS);
    this.#window = await OdooTab.open(this.config, headless ?? this.config.headless, this.journal, deadline.signal);
    deadline.renew();
    return this.#window;
  }

  /** Logs in, or takes over the browser's login, and starts loading `path`. A login that fails leaves the one before. */
  async connect(request: ConnectRequest, deadline: Deadline, path?: string): Promise<Connection> {
    const { config } = this;
    const { signal } = deadline;
    const url = addressOf(request, config);
    const waitForOdoo = (): string => deadline.waitingFor = `an answer from ${url.origin}`;
    const keepsCookies = Boolean(config.attach || config.userDataDir);
    // A login proxy in front of Odoo lets nothing through without the browser's cookies.
    waitForOdoo();
    const early = keepsCookies ? undefined : await probe(url, new MemoryJar(), signal);
    const odooTab = await this.#windowFor(request.headless, deadline);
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
    odooTab.origin = url.origin;
    odooTab.judgeDeleting = isGated(config, url.origin) ? (request) => judgeDeleting(this, request) : undefined;
    const scene = { location: { profile: version.profile }, dialogs: [] };
    const rpc = odooTab.rpc = new Rpc(url.origin, jar, config);
    this.connection = { odooTab, rpc, version, account, reused: account === present, scene, touches: odooTab.touches };
    this.#learning = learnSecrets(this.connection, this.masker);
    if (version.caveat) this.journal.note(version.caveat);
    await odooTab.tab.setTimeZone(account.context.tz || "");
    deadline.waitingFor = "the web client to load";
    deadline.renew(deadline.ms + LOADING_MS);
    const start = path ?? (url.pathname === "/" ? ROUTES.client : url.pathname) + url.search + url.hash;
    await odooTab.tab.load(url.origin + start, signal);
    return this.connection;
  }

  /** Connects as before, from the defaults at first, and goes back to the screen that was open. */
  reconnect(deadline: Deadline): Promise<Connection> {
    const { tab, origin } = this.connection?.odooTab ?? {};
    const path = tab?.url.startsWith(`${origin}/`) ? tab.url.slice(origin!.length) : undefined;
    return this.connect(this.#request, deadline, path);
  }

  /** Connects as before, and loads the web client's first screen. */
  restart(deadline: Deadline): Promise<Connection> {
    return this.connect(this.#request, deadline, ROUTES.client);
  }

  /** @throws `browser_lost` once, when a browser that went away between two calls took unsaved input with it. */
  checkLoss(): void {
    const { connection } = this;
    if (!connection?.odooTab.isLost) return;
    const { location, dialogs } = connection.scene;
    connection.scene = { location: { profile: location.profile }, dialogs: [] };
    if (location.dirty || dialogs.length) throw connection.odooTab.tab.channel.ended.reason;
    this.journal.note("the browser or its tab had closed: opened Odoo again");
  }

  /** Ends the browser if it is ours. The next call connects from the defaults. */
  disconnect(): Promise<string | undefined> {
    this.#request = {};
    return this.close();
  }

  /** @returns the path of the video, if one was made. */
  async close(): Promise<string | undefined> {
    const odooTab = this.#window;
    this.#window = this.connection = undefined;
    await this.recording?.pictures.taken;
    return await odooTab?.close();
  }
}
