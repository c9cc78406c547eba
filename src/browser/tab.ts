import type { Protocol } from "devtools-protocol";
import { Pulse } from "../core/deadline.ts";
import { Failure } from "../core/failure.ts";
import type { Browser } from "./browser.ts";
import type { Channel, Method, Params, Returned } from "./cdp.ts";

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

/** The page may change by itself, so what it has answered is remembered no longer than this. */
const FRESH_MS = 100;

/** One tab: its document, its native dialog and whether it is loading. */
export class Tab {
  /** Beats whenever something that one may wait for has changed. */
  readonly pulse = new Pulse();
  dialog?: NativeDialog;
  loading = false;
  url = "about:blank";
  /** How many documents it has shown. */
  documents = 0;
  #unfrozen = new AbortController();
  #leaving = false;
  /** The answers to `peek` since the page was last given any other command. */
  #cache = new Map<string, { value: unknown; at: number }>();
  #hear?: (level: string, text: string) => void;

  private constructor(readonly browser: Browser, readonly id: string, readonly channel: Channel) {}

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
      this.pulse.beat();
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
      if (dialog.type === "beforeunload" && this.#leaving) {
        return void channel.tell("Page.handleJavaScriptDialog", { accept: true });
      }
      this.dialog = { ...dialog, message: dialog.message || "Leave the page and lose the unsaved changes?" };
      this.#unfrozen.abort(new BlockedByNativeDialog(this.dialog));
      this.pulse.beat();
    });
    channel.on("Page.javascriptDialogClosed", ({ result }) => {
      if (this.dialog?.type === "beforeunload" && !result) this.loading = false;
      this.dialog = undefined;
      this.#unfrozen = new AbortController();
      this.pulse.beat();
    });
    channel.on(
      "Runtime.consoleAPICalled",
      ({ type, args }) =>
        this.#hear?.(type, args.map(({ value, description }) => description ?? String(value)).join(" ")),
    );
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

  /** Runs `source` in every later document. @returns what ends that. */
  async addScript(source: string): Promise<() => Promise<unknown>> {
    const added = await this.channel.send("Page.addScriptToEvaluateOnNewDocument", { source });
    return async () => await this.channel.tell("Page.removeScriptToEvaluateOnNewDocument", added);
  }

  /** Hears each line of the page's console, until it is disposed of. */
  onConsole(hear: (level: string, text: string) => void): Disposable {
    this.#hear = hear;
    return { [Symbol.dispose]: () => this.#hear = undefined };
  }

  /** A command that the page itself has to answer. @throws {BlockedByNativeDialog} */
  ask<M extends Method>(method: M, params: Params<M>, signal: AbortSignal): Promise<Returned<M>> {
    return this.#stirring(this.#send(method, params, signal));
  }

  #send<M extends Method>(method: M, params: Params<M>, signal: AbortSignal): Promise<Returned<M>> {
    return this.channel.send(method, params, signal, this.#unfrozen.signal);
  }

  #stirring<T>(command: Promise<T>): Promise<T> {
    this.#cache = new Map();
    return command.finally(() => this.#cache = new Map());
  }

  /** @throws {BlockedByNativeDialog | DocumentGone | ScriptError} */
  evaluate(expression: string, signal: AbortSignal): Promise<unknown> {
    return this.#stirring(this.#evaluate(expression, signal));
  }

  /** Evaluates what changes nothing. Asked again at once, it answers from memory. */
  async evaluateCached(expression: string, signal: AbortSignal): Promise<unknown> {
    const cache = this.#cache;
    const known = cache.get(expression);
    if (known && performance.now() - known.at < FRESH_MS) return known.value;
    const value = await this.#evaluate(expression, signal);
    if (value !== undefined) cache.set(expression, { value, at: performance.now() });
    return value;
  }

  async #evaluate(expression: string, signal: AbortSignal): Promise<unknown> {
    const params = { expression, awaitPromise: true, returnByValue: true };
    const { result, exceptionDetails } = await this.#send("Runtime.evaluate", params, signal).catch(
      (error) => {
        if (error instanceof Failure) throw error;
        throw /context|navigated|collected|active page/i.test(error.message)
          ? new DocumentGone()
          : new ScriptError(error.message);
      },
    );
    if (!exceptionDetails) return result.value;
    const { exception, text } = exceptionDetails;
    throw new ScriptError(exception?.description ?? String(exception?.value ?? text));
  }

  /** Resolves when `condition` holds. It is tried again at every beat of `pulse`. */
  when(condition: () => boolean, signal: AbortSignal): Promise<void> {
    return this.pulse.when(condition, signal, this.channel.ended);
  }

  async answerDialog(accept: boolean, signal: AbortSignal): Promise<void> {
    const { dialog } = this;
    await this.channel.send("Page.handleJavaScriptDialog", { accept, promptText: dialog?.defaultPrompt }, signal);
    await this.when(() => this.dialog !== dialog, signal);
  }

  /** Loads `url` afresh, whatever the page in place has unsaved. */
  async load(url: string, signal: AbortSignal): Promise<void> {
    if (this.dialog) await this.answerDialog(false, signal);
    this.#leaving = true;
    try {
      // A URL that differs only in its fragment would keep the document.
      const keeps = url.includes("#") && url.split("#")[0] === this.url.split("#")[0];
      if (keeps) {
        await this.channel.send("Page.navigate", { url: "about:blank" }, signal);
        await this.when(() => this.url === "about:blank" && !this.loading, signal);
      }
      await this.channel.send("Page.navigate", { url }, signal);
    } finally {
      this.#leaving = false;
    }
  }

  /** @returns false when the browser does not know the zone. */
  setTimeZone(timezoneId: string): Promise<boolean> {
    return this.channel.send("Emulation.setTimezoneOverride", { timezoneId }).then(() => true, () => false);
  }
}
