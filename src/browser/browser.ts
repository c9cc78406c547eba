import type { Protocol } from "devtools-protocol";
import { until } from "../core/deadline.ts";
import { Failure, messageOf } from "../core/failure.ts";
import { Channel } from "./cdp.ts";
import { type BrowserProcess, launch, type LaunchOptions } from "./launch.ts";

/** How long a browser gets to exit before it is killed. It needs that time to save a --user-data-dir. */
const CLOSING_MS = 3_000;

async function debuggerUrl(portOrUrl: string, signal: AbortSignal): Promise<string> {
  if (/^wss?:/.test(portOrUrl)) return portOrUrl;
  const address = /^\d+$/.test(portOrUrl) ? `127.0.0.1:${portOrUrl}` : portOrUrl;
  const base = address.includes("://") ? address : `http://${address}`;
  return (await (await fetch(new URL("/json/version", base), { signal })).json()).webSocketDebuggerUrl;
}

/** A connection to a browser. `close` ends one that we launched, and only disconnects from one that we attached to. */
export class Browser {
  /** The context of `incognitoTab`. */
  contextId?: string;
  readonly #process?: BrowserProcess;

  private constructor(readonly channel: Channel, readonly headless: boolean, process?: BrowserProcess) {
    this.#process = process;
  }

  static async launch(options: LaunchOptions, signal: AbortSignal): Promise<Browser> {
    const process = await launch(options, signal);
    return new Browser(await Channel.open(process.webSocketUrl), options.headless, process);
  }

  /** @throws `browser_lost` when nothing answers there. */
  static async attach(portOrUrl: string, signal: AbortSignal): Promise<Browser> {
    try {
      return new Browser(await until(Channel.open(await debuggerUrl(portOrUrl, signal)), signal), false);
    } catch (error) {
      throw new Failure(
        "browser_lost",
        `No browser answers at ${portOrUrl} (${messageOf(error)}). Start Chrome with --remote-debugging-port and ` +
          "a --user-data-dir of its own; it ignores the port on its default profile.",
      );
    }
  }

  get launched(): boolean {
    return this.#process !== undefined;
  }

  get landing(): string | undefined {
    return this.#process?.landing;
  }

  /** Whether a person can see it. One that we attached to has to be asked. */
  async hasWindow(): Promise<boolean> {
    if (this.launched) return !this.headless;
    return !(await this.channel.send("Browser.getVersion")).userAgent.includes("Headless");
  }

  async pages(): Promise<Protocol.Target.TargetInfo[]> {
    const { targetInfos } = await this.channel.send("Target.getTargets");
    return targetInfos.filter((target) => target.type === "page");
  }

  async channelTo(targetId: string): Promise<Channel> {
    const { sessionId } = await this.channel.send("Target.attachToTarget", { targetId, flatten: true });
    return this.channel.session(sessionId);
  }

  /** The id of a blank tab to drive. In an attached browser it is a new one, so a person's tabs are never driven. */
  async blankTab(): Promise<string> {
    const blank = this.launched && (await this.pages()).find((page) => page.url === "about:blank");
    return (blank || await this.channel.send("Target.createTarget", { url: "about:blank" })).targetId;
  }

  /** The id of a tab with cookies and storage of its own. They go when this connection ends. */
  async incognitoTab(): Promise<string> {
    const context = await this.channel.send("Target.createBrowserContext", { disposeOnDetach: true });
    this.contextId = context.browserContextId;
    return (await this.channel.send("Target.createTarget", { url: "about:blank", ...context })).targetId;
  }

  /** Stops the scripts of a tab and of those that it opened, or of all tabs in a browser of our own. */
  async silence(targetId: string): Promise<void> {
    const pages = await this.pages().catch(() => []);
    const ours = pages.filter((page) => this.launched || page.targetId === targetId || page.openerId === targetId);
    const stop = async ({ targetId }: Protocol.Target.TargetInfo): Promise<void> => {
      const signal = AbortSignal.timeout(CLOSING_MS);
      await (await this.channelTo(targetId)).send("Emulation.setScriptExecutionDisabled", { value: true }, signal);
    };
    await Promise.allSettled(ours.map(stop));
  }

  /** Closes a tab, unless it is the last one: a browser ends with its last tab. */
  async closeTab(targetId: string): Promise<void> {
    const pages = await this.pages().catch(() => []);
    if (pages.length > 1) await this.channel.tell("Target.closeTarget", { targetId });
  }

  async close(): Promise<void> {
    if (!this.#process) return await this.channel.close();
    const { exited, kill } = this.#process;
    this.channel.tell("Browser.close");
    await until(exited, AbortSignal.timeout(CLOSING_MS)).catch(kill);
    await exited;
  }
}
