/** The browser tab that shows Odoo. Its requests pass the filter, and what happens in it goes into the journal. */
import { join } from "node:path";
import { FORGETFUL_REGISTER } from "../../../profiles/register_storage.ts";
import { isBus } from "../../../profiles/wire.ts";
import { Browser } from "../../browser/browser.ts";
import { type Download, Downloads } from "../../browser/downloads.ts";
import { OWN_CODE, OWN_TWIST } from "../../browser/input.ts";
import { intercept } from "../../browser/intercept.ts";
import { Tab } from "../../browser/tab.ts";
import { type Exchange, Traffic } from "../../browser/traffic.ts";
import { setWorkerHeaders } from "../../browser/workers.ts";
import { headersFor } from "../../core/access.ts";
import type { Config } from "../../core/config.ts";
import { until } from "../../core/deadline.ts";
import { Failure } from "../../core/failure.ts";
import { proxyLogin } from "../../core/proxy.ts";
import pageScript from "../../page/bundle.gen.js" with { type: "text" };
import type { PersonEvent } from "../../page/person/reports.ts";
import { BINDING, type PageEvent, type Seen } from "../../page/protocol.ts";
import { logExchange, nameOfRequest } from "./exchanges.ts";
import type { Journal, Telling } from "./journal.ts";
import { RequestFilter } from "./request_filter.ts";
import { Timeline } from "./timeline.ts";

function rejectedForm(faults: { name: string; message: string }[]): Failure {
  const causes = faults.map(({ name, message }) => `${name}: ${message}`).join(" ");
  return new Failure("invalid", `The form was not sent. ${causes}`, { fields: faults.map(({ name }) => name) });
}

const MOST_UNTOLD = 100;

export class OdooTab {
  readonly filter: RequestFilter;
  readonly traffic: Traffic;
  /** How many clicks and letters have come from a person rather than from us. */
  personInputs = 0;
  /** Hears of each request of the page once it has ended. */
  onExchange?: (exchange: Exchange) => void;
  /** Hears of each new document, and of what a person does while the page watches that. */
  onPerson?: (event: Seen<PersonEvent> | { type: "loaded" }) => void;
  /** That of the call under way, or of the last one. */
  timeline = new Timeline();
  readonly #downloads: Downloads;
  #files: Download[] = [];
  /** Set from the click on a link that downloads until the download ends. The browser tells of its start too late. */
  #expectsDownload = false;
  /** While another user is in front, what happens here waits for this one's return. */
  #untold?: Telling[];

  private constructor(
    readonly browser: Browser,
    readonly tab: Tab,
    readonly journal: Journal,
    readonly config: Config,
  ) {
    this.filter = new RequestFilter((telling) => this.#tell(telling), config);
    this.traffic = new Traffic(tab, {
      ignores: (url, type) => !this.#waitsFor(url, type),
      replyTo: ({ postData }) => this.filter.replyTo(postData),
      onEnd: (exchange) => {
        const { url, began, ms = performance.now() - began } = exchange;
        this.timeline.addRequest({ name: nameOfRequest(exchange), path: new URL(url).pathname, began, ms });
        this.onExchange?.(exchange);
        this.#tell((journal) => logExchange(journal, exchange));
      },
    });
    this.#downloads = new Downloads(browser.channel, {
      folder: browser.launched ? join(config.outputDir, "downloads") : undefined,
      landing: browser.landing,
      browserContextId: browser.contextId,
      claims: (frameId) => browser.launched || frameId === tab.id,
      onEnd: (download) => this.#tell(() => this.#onDownload(download)),
    });
  }

  /** With `isApart`, it shares no cookies with --user-data-dir or with the person whose browser is attached. */
  static async open(
    config: Config,
    { headless, isApart }: { headless: boolean; isApart: boolean },
    journal: Journal,
    signal: AbortSignal,
  ): Promise<OdooTab> {
    const options = { ...config, headless, userDataDir: isApart ? undefined : config.userDataDir };
    const browser = await (config.attach ? Browser.attach(config.attach, signal) : Browser.launch(options, signal));
    let odooTab: OdooTab | undefined;
    try {
      const blank = isApart && !browser.launched ? browser.incognitoTab() : browser.blankTab();
      const tab = await until(blank.then((id) => Tab.attach(browser, id)), signal);
      odooTab = new OdooTab(browser, tab, journal, config);
      await until(odooTab.#listen(), signal);
      return odooTab;
    } catch (error) {
      await (odooTab ?? browser).close();
      throw error;
    }
  }

  /** Another origin's requests for data are not waited for, since they may be polls that never end. */
  #waitsFor(url: string, type: string): boolean {
    const { origin } = new URL(url);
    if (origin === this.filter.origin) return !isBus(url);
    return this.config.access.allowOrigins.includes(origin) && type !== "XHR" && type !== "Fetch";
  }

  async #listen(): Promise<void> {
    const { browser, tab, filter, config: { access } } = this;
    await Promise.all([
      tab.install(pageScript, BINDING, (text) => this.#onPageEvent(JSON.parse(text))),
      filter.readOnly && tab.addScript(FORGETFUL_REGISTER),
      this.traffic.enable(),
      this.#downloads.enable(),
      // In a person's own browser only our tab is kept on the Odoo host, but --read-only holds for all, which share its login.
      intercept(
        browser.launched ? browser.channel : tab.channel,
        (request) => filter.judge(request, tab),
        browser.launched ? proxyLogin(access.proxies) : undefined,
      ),
      Object.keys(access.headers).length &&
      setWorkerHeaders(browser.channel, (url) => isBus(url) ? headersFor(access, url) : {}),
      !browser.launched && !browser.contextId && filter.readOnly &&
      intercept(browser.channel, (request) => filter.judgeUnderReadOnly(request)),
    ]);
  }

  #tell(telling: Telling): void {
    if (!this.#untold) telling(this.journal);
    else if (this.#untold.push(telling) > MOST_UNTOLD) this.#untold.shift();
  }

  sendToBack(): void {
    this.#untold ??= [];
  }

  /** With `raisesWindow`, a person who watches sees it too. */
  bringToFront(raisesWindow: boolean): void {
    const untold = this.#untold ?? [];
    this.#untold = undefined;
    for (const telling of untold) telling(this.journal);
    if (raisesWindow && !this.browser.headless) this.tab.channel.tell("Page.bringToFront");
  }

  get isLost(): boolean {
    return this.tab.channel.ended.aborted;
  }

  /** The request, page load or download that is under way, in words that complete "waiting for". */
  get waitingFor(): string | undefined {
    const [request] = this.traffic.pending;
    if (request) return `Odoo's answer to ${nameOfRequest(request)}`;
    if (this.tab.loading) return "the page to load";
    return this.#expectsDownload || this.#downloads.pending.length ? "a download" : undefined;
  }

  get hasDownloads(): boolean {
    return this.#files.length > 0;
  }

  /** The files that have come since this was last asked. */
  takeDownloads(): Download[] {
    return this.#files.splice(0);
  }

  #onPageEvent(event: PageEvent | Seen<PersonEvent> | { type: "loaded" }): void {
    if (event.type === "person" || event.type === "loaded") return this.onPerson?.(event);
    // As a form is left, Odoo complains of its empty required fields, though nothing was entered.
    if (event.type !== "notice" || !this.tab.isLeaving) this.#tell((journal) => this.#logPageEvent(journal, event));
  }

  #logPageEvent(journal: Journal, event: PageEvent): void {
    if (event.type === "notice") journal.notice(event.text);
    if (event.type === "download") this.#expectsDownload = true;
    else if (event.type === "touch") this.personInputs += Number(event.twist !== OWN_TWIST && event.code !== OWN_CODE);
    else if (event.type === "invalid") journal.fail("warning", rejectedForm(event.faults));
    else if (event.type === "script") journal.log({ kind: "script", message: event.message, traceback: event.stack });
    // One from the bus may be anyone's, so it is reported and fails nothing.
    else if (event.level === "danger" && event.isPushed) journal.log({ kind: "notification", message: event.text });
    else if (event.level === "danger") journal.fail("notification", new Failure("odoo_error", event.text));
    else if (event.level === "warning") journal.log({ kind: "warning", message: event.text });
    else journal.addChange({ kind: "notification", text: event.text });
  }

  #onDownload(download: Download): void {
    this.#expectsDownload = false;
    if ("error" in download) {
      const message = `The download of ${download.name} failed: ${download.error}.`;
      this.journal.fail("download", new Failure("unreachable", message));
    } else {
      this.#files.push(download);
      this.journal.addChange({ kind: "download", text: download.name });
    }
    this.tab.waiters.notify();
  }

  /** Leaves the page, and removes every cookie and all that Odoo's pages have stored. The HTTP cache stays. */
  async wipe(signal: AbortSignal): Promise<void> {
    const { tab, filter: { origin } } = this;
    this.bringToFront(false);
    await tab.evaluate("sessionStorage.clear()", signal);
    await tab.load("about:blank", signal);
    await tab.when(() => tab.url === "about:blank" && !tab.loading, signal);
    for (const one of [origin, ...this.config.access.allowOrigins]) {
      await tab.channel.send("Storage.clearDataForOrigin", { origin: one, storageTypes: "all" }, signal);
    }
    await tab.channel.send("Network.clearBrowserCookies", undefined, signal);
    this.takeDownloads();
  }

  async close(): Promise<void> {
    // A closing page may still send a write, and by then requests are no longer intercepted. So its scripts stop first.
    if (this.config.readOnly) await this.browser.silence(this.tab.id);
    if (!this.browser.launched) await this.browser.closeTab(this.tab.id);
    await this.browser.close();
  }
}
