/** The browser and the tab that Odoo is shown in, wired to the journal and kept on the Odoo host. */
import { join } from "node:path";
import { callIn, isBus, isOutsideSearch } from "../../../profiles/wire.ts";
import { Browser } from "../../browser/browser.ts";
import { type Download, Downloads } from "../../browser/downloads.ts";
import { OWN_TWIST } from "../../browser/input.ts";
import { intercept, type InterceptedRequest, type Verdict } from "../../browser/intercept.ts";
import { Tab } from "../../browser/tab.ts";
import { Traffic } from "../../browser/traffic.ts";
import { Video } from "../../browser/video.ts";
import type { Config } from "../../core/config.ts";
import { until } from "../../core/deadline.ts";
import { Failure } from "../../core/failure.ts";
import pageScript from "../../page/bundle.gen.js" with { type: "text" };
import { BINDING, type PageEvent } from "../../page/protocol.ts";
import type { Rpc } from "../client/rpc.ts";
import { judgeReading } from "../guards/read_only.ts";
import { logExchange } from "./exchanges.ts";
import type { Journal } from "./journal.ts";
import { mayWrite, sendOnce } from "./send_once.ts";

function heldForm(faults: { name: string; message: string }[]): Failure {
  const causes = faults.map(({ name, message }) => `${name}: ${message}`).join(" ");
  return new Failure("invalid", `The form was not sent. ${causes}`, { fields: faults.map(({ name }) => name) });
}

export class OdooTab {
  /** Every Odoo that it has been logged in to. */
  readonly #origins = new Set<string>();
  #origin = "";
  tab!: Tab;
  traffic!: Traffic;
  /** Has the last word on a request to Odoo, where deletions wait for a person. */
  judgeDeleting?: (request: InterceptedRequest) => Promise<Verdict>;
  /** Sends the page's writes, once there is a login. */
  rpc?: Rpc;
  /** Counts the clicks and letters of a person. */
  touches = 0;
  readonly #downloads: Downloads;
  #files: Download[] = [];
  #announced = false;
  #video?: Video;

  private constructor(readonly browser: Browser, readonly journal: Journal, readonly config: Config) {
    this.#downloads = new Downloads(browser.channel, {
      folder: browser.launched ? join(config.outputDir, "downloads") : undefined,
      claims: (frameId) => browser.launched || frameId === this.tab.id,
      onEnd: (download) => this.#onDownload(download),
    });
  }

  static async open(config: Config, headless: boolean, journal: Journal, signal: AbortSignal): Promise<OdooTab> {
    const browser =
      await (config.attach ? Browser.attach(config.attach, signal) : Browser.launch({ ...config, headless }, signal));
    const window = new OdooTab(browser, journal, config);
    try {
      await until(window.#start(), signal);
      if (config.videoDir) window.#film(config.videoDir);
      return window;
    } catch (error) {
      await window.close();
      throw error;
    }
  }

  async #start(): Promise<void> {
    const { browser, journal } = this;
    const tab = this.tab = await Tab.attach(browser, await browser.blankTab());
    this.traffic = new Traffic(tab, {
      ignores: (url) => isBus(url) || new URL(url).origin !== this.origin,
      onEnd: (exchange) => logExchange(journal, exchange),
    });
    await Promise.all([
      tab.install(pageScript, BINDING, (text) => this.#onPageEvent(JSON.parse(text))),
      this.traffic.enable(),
      this.#downloads.enable(),
      // In a person's own browser only our tab is kept on the host. Any tab could write with its login, though.
      intercept(browser.launched ? browser.channel : tab.channel, (request) => this.#judge(request)),
      !browser.launched && this.config.readOnly && intercept(browser.channel, (request) => this.#judgeAnyTab(request)),
    ]);
  }

  #film(folder: string): void {
    const { browser, tab, journal } = this;
    this.#video = new Video(browser, tab, folder, (message) => journal.log({ kind: "warning", message }));
  }

  /** The only origin that requests may go to. */
  get origin(): string {
    return this.#origin;
  }

  set origin(origin: string) {
    this.#origins.add(this.#origin = origin);
  }

  get isLost(): boolean {
    return this.tab.channel.ended.aborted;
  }

  /** What the browser is still at, as far as it can be told from outside the page. */
  get waitingFor(): string | undefined {
    const [request] = this.traffic.pending;
    const call = callIn(request?.postData);
    if (request) return `Odoo's answer to ${call ? `${call.model}.${call.method}` : new URL(request.url).pathname}`;
    if (this.tab.loading) return "the page to load";
    return this.#announced || this.#downloads.pending.length ? "a download" : undefined;
  }

  get hasDownloads(): boolean {
    return this.#files.length > 0;
  }

  /** The files that have come since this was last asked. */
  takeDownloads(): Download[] {
    return this.#files.splice(0);
  }

  #judgeAnyTab(request: InterceptedRequest): Verdict {
    return this.#origins.has(new URL(request.url).origin) ? judgeReading(request, this.journal) : "pass";
  }

  async #judge(request: InterceptedRequest): Promise<Verdict> {
    const { url, type, frameId, body } = request;
    const { protocol, origin } = new URL(url);
    if (!protocol.startsWith("http")) return "pass";
    if (origin !== this.origin) {
      if (type === "Document" && frameId === this.tab.id) {
        this.journal.fail("network", new Failure("forbidden", `The page tried to leave the Odoo host for ${origin}.`));
      }
      return "block";
    }
    const call = callIn(body);
    if (call && isOutsideSearch(call)) return { json: { jsonrpc: "2.0", id: null, result: [] } };
    if (this.config.readOnly) return judgeReading(request, this.journal);
    const verdict = await this.judgeDeleting?.(request) ?? "pass";
    const isRelayed = verdict === "pass" && this.rpc && mayWrite(request);
    return isRelayed ? await sendOnce(this.rpc!, request, this.tab.channel.ended) : verdict;
  }

  #onPageEvent(event: PageEvent): void {
    const { journal } = this;
    if (event.type === "notice") journal.notice(event.text);
    if (event.type === "download") this.#announced = true;
    else if (event.type === "touch") this.touches += Number(event.twist !== OWN_TWIST);
    else if (event.type === "invalid") journal.fail("warning", heldForm(event.faults));
    else if (event.type === "script") journal.log({ kind: "script", message: event.message, traceback: event.stack });
    else if (event.level === "danger") journal.fail("notification", new Failure("odoo_error", event.text));
    else if (event.level === "warning") journal.log({ kind: "warning", message: event.text });
    else journal.note(`notification: ${event.text}`);
  }

  #onDownload(download: Download): void {
    this.#announced = false;
    if ("error" in download) {
      const message = `The download of ${download.name} failed: ${download.error}.`;
      this.journal.fail("download", new Failure("unreachable", message));
    } else {
      this.#files.push(download);
      this.journal.note(`download: ${download.name}`);
    }
    this.tab.waiters.notify();
  }

  /** @returns the path of the video, if one was made. */
  async close(): Promise<string | undefined> {
    const video = await this.#video?.finish();
    // What a page sends as it closes could get past a gate that closes with it.
    if (this.config.readOnly && this.tab) await this.browser.silence(this.tab.id);
    if (!this.browser.launched && this.tab) await this.browser.closeTab(this.tab.id);
    await this.browser.close();
    return video;
  }
}
