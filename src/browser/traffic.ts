import { Buffer } from "node:buffer";
import type { Tab } from "./tab.ts";

/** A request of the page, and once it has ended, what became of it. */
export interface Exchange {
  url: string;
  /** Chromium's resource type: `Document`, `XHR`, `Fetch`, `Script` or `Stylesheet`. */
  type: string;
  /** Whether it loads the tab's own document. */
  isPage: boolean;
  postData?: string;
  status?: number;
  mimeType?: string;
  /** The reply, if it is an error page, or JSON or a page in answer to a POST. */
  body?: string;
  /** Chromium's `errorText`, if the request failed. */
  error?: string;
  /** When it was sent, by `performance.now()`, and how long the whole reply took. */
  began: number;
  ms?: number;
}

export interface TrafficOptions {
  /** Whether a request is not to be waited for, such as a long poll. */
  ignores(url: string, type: string): boolean;
  /** The reply, where it is known without asking the browser. */
  replyTo(exchange: Exchange): string | undefined;
  onEnd(exchange: Exchange): void;
}

const AWAITED = ["Document", "XHR", "Fetch", "Script", "Stylesheet"];

/** The requests that a tab is waiting on. */
export class Traffic {
  readonly #pending = new Map<string, Exchange & { loaderId: string; timestamp: number }>();
  /** Counts the requests so far, so that one can tell whether another has begun. */
  started = 0;

  constructor(readonly tab: Tab, readonly options: TrafficOptions) {}

  get pending(): Exchange[] {
    return [...this.#pending.values()];
  }

  async enable(): Promise<void> {
    const { channel } = this.tab;
    channel.on("Network.requestWillBeSent", ({ requestId, loaderId, frameId, type = "", request, timestamp }) => {
      // A worker's own script has no loader, and its end is reported to the worker.
      if (!AWAITED.includes(type) || !loaderId || !request.url.startsWith("http")) return;
      const isPage = type === "Document" && frameId === this.tab.id;
      if (!isPage && this.options.ignores(request.url, type)) return this.#end(requestId, false);
      this.started++;
      const { url, postData } = request;
      this.#pending.set(requestId, { url, postData, type, isPage, loaderId, timestamp, began: performance.now() });
    });
    channel.on("Network.responseReceived", ({ requestId, response }) => {
      const exchange = this.#pending.get(requestId);
      if (exchange) Object.assign(exchange, { status: response.status, mimeType: response.mimeType });
    });
    channel.on("Network.loadingFinished", ({ requestId, timestamp }) => this.#finish(requestId, timestamp));
    channel.on("Network.loadingFailed", (failure) => {
      const exchange = this.#pending.get(failure.requestId);
      if (exchange) exchange.error = failure.errorText;
      this.#end(failure.requestId, !failure.canceled);
    });
    // After a navigation, Chromium never reports the end of the previous document's requests.
    channel.on("Page.frameNavigated", ({ frame }) => {
      if (frame.id !== this.tab.id) return;
      for (const [id, { loaderId }] of this.#pending) if (loaderId !== frame.loaderId) this.#end(id, false);
    });
    await Promise.all([
      // With the default buffers a large reply is gone before it can be read.
      channel.send("Network.enable", { maxTotalBufferSize: 100e6, maxResourceBufferSize: 50e6, maxPostDataSize: 20e6 }),
      channel.send("Network.setBypassServiceWorker", { bypass: true }),
    ]);
  }

  async #finish(requestId: string, timestamp: number): Promise<void> {
    const exchange = this.#pending.get(requestId);
    // By the browser's clock, since a busy page tells of it late.
    if (exchange) exchange.ms = (timestamp - exchange.timestamp) * 1000;
    const known = exchange && this.options.replyTo(exchange);
    if (known) exchange.body = known;
    else if (
      exchange && ((exchange.postData && /json|html/.test(exchange.mimeType ?? "")) || (exchange.status ?? 0) >= 400)
    ) {
      const reply = await this.tab.channel.send("Network.getResponseBody", { requestId }).catch(() => undefined);
      exchange.body = reply?.base64Encoded ? Buffer.from(reply.body, "base64").toString() : reply?.body;
    }
    this.#end(requestId, true);
  }

  #end(requestId: string, report: boolean): void {
    const exchange = this.#pending.get(requestId);
    if (!exchange) return;
    this.#pending.delete(requestId);
    if (report) this.options.onEnd(exchange);
    this.tab.waiters.notify();
  }
}
