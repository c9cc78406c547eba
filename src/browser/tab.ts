import type { Protocol } from "devtools-protocol";
import { Waiters } from "../core/deadline.ts";
import { Failure } from "../core/failure.ts";
import type { Browser } from "./browser.ts";
import type { Channel, Method, Params, Returned } from "./cdp.ts";
import { FrameContexts } from "./frames.ts";

export type NativeDialog = Protocol.Page.JavascriptDialogOpeningEvent;

/** The page cannot answer, because it waits on a native `confirm()` or the like. */
export class BlockedByNativeDialog extends Failure {
  constructor({ message }: NativeDialog) {
    super("blocked_by_dialog", `The browser asks: "${message}". Answer with click_button "ok" or "cancel".`);
  }
}

/** The document was replaced while it was being asked something. */
export class DocumentGone extends Error {}

/** An exception thrown by code in the page. */
export class ScriptError extends Error {}

/** How long `evaluateCached` keeps a value. It is short, since the page can change by itself. */
const CACHE_MS = 100;

/** One tab: its document, its frames, its native dialog and whether it is loading. */
export class Tab {
  /** Notify these after any change that a `when` condition may depend on. */
  readonly waiters = new Waiters();
  dialog?: NativeDialog;
  loading = false;
  url = "about:blank";
  /** How many documents it has shown. */
  documents = 0;
  /** Aborts the commands that wait for the page, which answers none while a native dialog is open. */
  #dialogOpened = new AbortController();
  /** Set while `load` takes the tab from its page, whose `beforeunload` dialog is then accepted. */
  isLeaving = false;
  /** The values of `evaluateCached`. Any `ask` or `evaluate` clears them, since it may change the page. */
  #cache = new Map<string, { value: unknown; at: number }>();
  #onConsole?: (level: string, text: string) => void;
  readonly #contexts: FrameContexts;

  /** @param id is that of the target, and of its main frame. */
  private constructor(readonly browser: Browser, readonly id: string, readonly channel: Channel) {
    this.#contexts = new FrameContexts(channel, () => this.waiters.notify());
  }

  static async attach(browser: Browser, targetId: string): Promise<Tab> {
    const tab = new Tab(browser, targetId, await browser.channelTo(targetId));
    tab.#listen();
    return tab;
  }

  #listen(): void {
    const { channel } = this;
    const setLoading = (loading: boolean) => ({ frameId, disposition }: { frameId: string; disposition?: string }) => {
      if (frameId !== this.id || (disposition && disposition !== "currentTab")) return;
      this.loading = loading;
      this.waiters.notify();
    };
    channel.on("Page.frameRequestedNavigation", setLoading(true));
    channel.on("Page.frameStartedLoading", setLoading(true));
    channel.on("Page.frameStoppedLoading", setLoading(false));
    channel.on("Page.frameNavigated", ({ frame }) => {
      if (frame.id !== this.id) return;
      this.url = frame.url + (frame.urlFragment ?? "");
      this.documents++;
    });
    channel.on("Page.navigatedWithinDocument", ({ frameId, url }) => {
      if (frameId === this.id) this.url = url;
    });
    channel.on("Page.javascriptDialogOpening", (dialog) => {
      if (dialog.type === "beforeunload" && this.isLeaving) {
        return void channel.tell("Page.handleJavaScriptDialog", { accept: true });
      }
      this.dialog = { ...dialog, message: dialog.message || "Leave the page and lose the unsaved changes?" };
      this.#dialogOpened.abort(new BlockedByNativeDialog(this.dialog));
      this.waiters.notify();
    });
    channel.on("Page.javascriptDialogClosed", ({ result }) => {
      if (this.dialog?.type === "beforeunload" && !result) this.loading = false;
      this.dialog = undefined;
      this.#dialogOpened = new AbortController();
      this.waiters.notify();
    });
    channel.on("Runtime.consoleAPICalled", ({ type, args }) => {
      this.#onConsole?.(type, args.map(({ value, description }) => description ?? String(value)).join(" "));
    });
    channel.on("Inspector.detached", () => channel.end("The tab was closed."));
    channel.on("Inspector.targetCrashed", () => channel.end("The tab crashed."));
  }

  /** Runs `script` in this document and every later one, where it can call `binding` with a text for `onMessage`. */
  async install(script: string, binding: string, onMessage: (text: string) => void): Promise<void> {
    this.channel.on("Runtime.bindingCalled", ({ name, payload }) => {
      if (name === binding) onMessage(payload);
    });
    await Promise.all([
      this.channel.send("Page.enable"),
      this.channel.send("Inspector.enable"),
      this.channel.send("Runtime.enable"),
      this.channel.send("Runtime.addBinding", { name: binding }),
      this.channel.send("Page.addScriptToEvaluateOnNewDocument", { source: script, runImmediately: true }),
      // The page then counts as shown and focused, also behind other tabs and windows.
      this.channel.send("Emulation.setFocusEmulationEnabled", { enabled: true }),
      this.channel.send("Emulation.setEmulatedMedia", {
        features: [{ name: "prefers-reduced-motion", value: "reduce" }],
      }),
    ]);
  }

  /** Runs `source` in every later document. @returns a function that removes the script. */
  async addScript(source: string): Promise<() => Promise<unknown>> {
    const added = await this.channel.send("Page.addScriptToEvaluateOnNewDocument", { source });
    return async () => await this.channel.tell("Page.removeScriptToEvaluateOnNewDocument", added);
  }

  /** Calls `listener` with each message of the page's console, until the returned value is disposed of. */
  onConsole(listener: (level: string, text: string) => void): Disposable {
    this.#onConsole = listener;
    return { [Symbol.dispose]: () => this.#onConsole = undefined };
  }

  /** Sends a command that needs the page's main thread. @throws {BlockedByNativeDialog} */
  ask<M extends Method>(method: M, params: Params<M>, signal: AbortSignal): Promise<Returned<M>> {
    return this.#clearingCache(this.#send(method, params, signal));
  }

  #send<M extends Method>(method: M, params: Params<M>, signal: AbortSignal): Promise<Returned<M>> {
    return this.channel.send(method, params, signal, this.#dialogOpened.signal);
  }

  #clearingCache<T>(command: Promise<T>): Promise<T> {
    this.#cache = new Map();
    return command.finally(() => this.#cache = new Map());
  }

  /** The ids of the frames inside the main one, at any depth. One that Chromium runs in another process is left out. */
  get childFrames(): string[] {
    return this.#contexts.frameIds.filter((frameId) => frameId !== this.id);
  }

  /** @throws {BlockedByNativeDialog | DocumentGone | ScriptError}, or `not_found` for a frame that is gone. */
  evaluate(expression: string, signal: AbortSignal, frameId: string = this.id): Promise<unknown> {
    return this.#clearingCache(this.#evaluate(expression, signal, frameId));
  }

  /** As `evaluate`, for an expression without side effects. Repeated within `CACHE_MS`, it gives the same value. */
  async evaluateCached(expression: string, signal: AbortSignal, frameId: string = this.id): Promise<unknown> {
    const [cache, key] = [this.#cache, `${frameId} ${expression}`];
    const known = cache.get(key);
    if (known && performance.now() - known.at < CACHE_MS) return known.value;
    const value = await this.#evaluate(expression, signal, frameId);
    if (value !== undefined) cache.set(key, { value, at: performance.now() });
    return value;
  }

  /** Waits for the next document of a child frame that is between two. */
  async #contextOf(frameId: string, signal: AbortSignal): Promise<string> {
    await this.when(() => Boolean(this.#contexts.of(frameId)) || !this.childFrames.includes(frameId), signal);
    const context = this.#contexts.of(frameId);
    if (context) return context;
    throw this.childFrames.includes(frameId)
      ? new DocumentGone()
      : new Failure("not_found", "The frame is no longer in the page.");
  }

  async #evaluate(expression: string, signal: AbortSignal, frameId: string): Promise<unknown> {
    // Without a context, Chromium takes that of the main frame.
    const uniqueContextId = frameId === this.id ? undefined : await this.#contextOf(frameId, signal);
    const params = { expression, uniqueContextId, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await this.#send("Runtime.evaluate", params, signal).catch((error) => {
      if (error instanceof Failure) throw error;
      throw /context|navigated|collected|active page/i.test(error.message)
        ? new DocumentGone()
        : new ScriptError(error.message);
    });
    if (!exceptionDetails) return result.value;
    const { exception, text } = exceptionDetails;
    throw new ScriptError(exception?.description ?? String(exception?.value ?? text));
  }

  /** Resolves when `condition` holds. It is checked again each time `waiters` are notified. */
  when(condition: () => boolean, signal: AbortSignal): Promise<void> {
    return this.waiters.when(condition, signal, this.channel.ended);
  }

  async answerDialog(accept: boolean, signal: AbortSignal): Promise<void> {
    const { dialog } = this;
    await this.channel.send("Page.handleJavaScriptDialog", { accept, promptText: dialog?.defaultPrompt }, signal);
    await this.when(() => this.dialog !== dialog, signal);
  }

  /** Loads `url` afresh, whatever the page in place has unsaved. */
  async load(url: string, signal: AbortSignal): Promise<void> {
    if (this.dialog) await this.answerDialog(false, signal);
    this.isLeaving = true;
    try {
      // A URL that differs only in its fragment would keep the document.
      const keepsDocument = url.includes("#") && url.split("#")[0] === this.url.split("#")[0];
      if (keepsDocument) {
        await this.channel.send("Page.navigate", { url: "about:blank" }, signal);
        await this.when(() => this.url === "about:blank" && !this.loading, signal);
      }
      await this.channel.send("Page.navigate", { url }, signal);
    } finally {
      this.isLeaving = false;
    }
  }

  /** @returns false when the browser does not know the zone. */
  setTimeZone(timezoneId: string): Promise<boolean> {
    return this.channel.send("Emulation.setTimezoneOverride", { timezoneId }).then(() => true, () => false);
  }
}
