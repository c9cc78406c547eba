/** What a tab shows, as JPEG pictures. Chromium sends one for each that is taken, and only the newest is kept. */
import { Waiters } from "../core/deadline.ts";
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

export class Screencast {
  readonly #waiters = new Waiters();
  #newest?: Picture;
  #unacknowledged: number[] = [];
  /** Whether Chromium may have skipped a picture, so that the newest one is out of date. */
  #behind = true;
  #restarting = false;

  constructor(readonly channel: Channel) {
    channel.on("Page.screencastFrame", ({ data, sessionId }) => {
      this.#newest = { jpeg: data, at: performance.now() };
      this.#behind = this.#unacknowledged.push(sessionId) >= IN_FLIGHT;
      this.#waiters.notify();
    });
  }

  /** The picture that has come since this was last asked, if any. Acknowledges one, so Chromium sends the next. */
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
    await this.#waiters.when(() => this.#newest !== older, signal, this.channel.ended).catch(() => {});
    return this.#newest;
  }

  /** Forces a picture: a new screencast sends one even of a still page. Starting can fail during a navigation. */
  async #restart(): Promise<void> {
    if (this.#restarting) return;
    this.#restarting = true;
    this.#behind = false;
    this.#unacknowledged = [];
    this.channel.tell("Page.stopScreencast");
    await this.channel.send("Page.startScreencast", OPTIONS).catch(() => this.#behind = true);
    this.#restarting = false;
  }

  /** The next `take` starts it again. */
  stop(): void {
    this.#behind = true;
    this.#newest = undefined;
    this.channel.tell("Page.stopScreencast");
  }
}
