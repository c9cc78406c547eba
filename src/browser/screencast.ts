/** What a tab shows, as JPEG pictures that come no faster than they are taken. Only the newest is held. */
import { Pulse } from "../core/deadline.ts";
import type { Channel } from "./cdp.ts";

export interface Picture {
  /** In base64. */
  jpeg: string;
  /** When it came, by `performance.now()`. */
  at: number;
}

const OPTIONS = { format: "jpeg", quality: 85, maxWidth: 1_920, maxHeight: 1_200 } as const;

/** With this many pictures unacknowledged, Chromium may skip the next, and does not send it later. */
const IN_FLIGHT = 2;

export class Screencast implements Disposable {
  readonly #pulse = new Pulse();
  #newest?: Picture;
  #unacknowledged: number[] = [];
  /** Whether the tab may show something that no picture has. */
  #behind = true;
  #restarting = false;

  constructor(readonly channel: Channel) {
    channel.on("Page.screencastFrame", ({ data, sessionId }) => {
      this.#newest = { jpeg: data, at: performance.now() };
      this.#behind = this.#unacknowledged.push(sessionId) >= IN_FLIGHT;
      this.#pulse.beat();
    });
  }

  /** The picture that has come since this was last asked, if any. It makes room for one more. */
  take(): Picture | undefined {
    const picture = this.#newest;
    this.#newest = undefined;
    const sessionId = this.#unacknowledged.shift();
    if (sessionId !== undefined) this.channel.tell("Page.screencastFrameAck", { sessionId });
    if (!picture && this.#behind) this.#restart();
    return picture;
  }

  /** A picture of this moment, or the newest there is when `signal` aborts. */
  async takeFresh(signal: AbortSignal): Promise<Picture | undefined> {
    const older = this.#newest;
    this.#restart();
    await this.#pulse.when(() => this.#newest !== older, signal, this.channel.ended).catch(() => {});
    return this.#newest;
  }

  /** A screencast begins with a picture, also of a page at rest. Between two documents it may refuse to begin. */
  async #restart(): Promise<void> {
    if (this.#restarting) return;
    this.#restarting = true;
    this.#behind = false;
    this.#unacknowledged = [];
    this.channel.tell("Page.stopScreencast");
    await this.channel.send("Page.startScreencast", OPTIONS).catch(() => this.#behind = true);
    this.#restarting = false;
  }

  [Symbol.dispose](): void {
    this.channel.tell("Page.stopScreencast");
  }
}
