/** Records a tab into a WebM file at real speed. Frames are encoded one at a time, so memory stays bounded. */
import { setTimeout as pause } from "node:timers/promises";
import { Failure, messageOf } from "../core/failure.ts";
import { stampedPath } from "../core/output_path.ts";
import type { Browser } from "./browser.ts";
import { Encoder } from "./encoder.ts";
import { Screencast } from "./screencast.ts";
import type { Tab } from "./tab.ts";
import { Webm } from "./webm.ts";

const FRAME_MS = 100;
/** The frame of a still page is repeated this often, so that a file that is cut short still has its length. */
const REPEAT_MS = 1_000;
/** A player seeks to a key frame. They are large, so a still page gets fewer. */
const KEY_MS = { moving: 5_000, resting: 60_000 };
/** How long `finish` waits for a last picture, and for the encoder. */
const LAST_PICTURE_MS = 500;
const FINISHING_MS = 5_000;

function createFile(folder: string): { path: string; file: Deno.FsFile } {
  Deno.mkdirSync(folder, { recursive: true });
  for (;;) {
    const path = stampedPath(folder, ".webm");
    try {
      return { path, file: Deno.openSync(path, { write: true, createNew: true }) };
    } catch (error) {
      // Another server may have taken the name just now.
      if (!(error instanceof Deno.errors.AlreadyExists)) throw error;
    }
  }
}

export class Video {
  readonly #start = performance.now();
  readonly #stop = new AbortController();
  readonly #abandon = new AbortController();
  readonly #done: Promise<string | undefined>;
  #webm?: Webm;
  #shown: Tab;
  /** The times of the last frame, the last key frame and the last new picture. */
  readonly #last = { frame: -1, key: -Infinity, change: 0 };

  /** Starts recording. It never throws: its errors go to `onFault`, so that no tool call fails for a video. */
  constructor(readonly browser: Browser, readonly tab: Tab, folder: string, onFault: (message: string) => void) {
    this.#shown = tab;
    this.#done = this.#record(folder, onFault).catch((error) => {
      onFault(`No video is made in ${folder}: ${messageOf(error)}. Check ODOO_MCP_VIDEO_DIR.`);
      return undefined;
    });
  }

  /** From now on it shows this tab, which may be in another browser. It still ends with its own. */
  follow(tab: Tab): void {
    this.#shown = tab;
  }

  /** @returns the file's path, unless there was nothing to keep. */
  async finish(): Promise<string | undefined> {
    this.#stop.abort();
    const timer = setTimeout(() => this.#abandon.abort(new Error("the encoder did not answer")), FINISHING_MS);
    return await this.#done.finally(() => clearTimeout(timer));
  }

  get #now(): number {
    return performance.now() - this.#start;
  }

  async #record(folder: string, onFault: (message: string) => void): Promise<string | undefined> {
    const { path, file } = createFile(folder);
    try {
      await this.#writeFrames(file).finally(() => this.#webm?.finish());
    } catch (error) {
      const what = this.#webm ? `The video ${path} ends early` : "No video is made";
      const isLost = this.tab.channel.ended.aborted;
      if (!isLost) onFault(`${what}: ${error instanceof Failure ? "its encoder closed" : messageOf(error)}.`);
    } finally {
      file.close();
    }
    if (this.#webm) return path;
    await Deno.remove(path);
  }

  async #writeFrames(file: Deno.FsFile): Promise<void> {
    await using encoder = await Encoder.open(this.browser, this.#abandon.signal);
    const screencasts = new WeakMap<Tab, Screencast>();
    const current = (): Screencast =>
      screencasts.getOrInsertComputed(this.#shown, ({ channel }) => new Screencast(channel));
    let screencast = current();
    using _stopping = { [Symbol.dispose]: () => screencast.stop() };
    const over = AbortSignal.any([this.#stop.signal, this.tab.channel.ended]);
    while (!over.aborted) {
      const turn = pause(FRAME_MS);
      if (screencast !== current()) screencast.stop();
      screencast = current();
      const picture = screencast.take();
      if (picture) await this.#add(encoder, file, picture.at - this.#start, picture.jpeg);
      else if (this.#webm && this.#now - this.#last.frame >= REPEAT_MS) await this.#add(encoder, file, this.#now);
      await turn;
    }
    const picture = await screencast.takeFresh(AbortSignal.timeout(LAST_PICTURE_MS));
    if (picture || this.#webm) await this.#add(encoder, file, this.#now, picture?.jpeg);
  }

  async #add(encoder: Encoder, file: Deno.FsFile, at: number, jpeg?: string): Promise<void> {
    const last = this.#last;
    const time = last.frame = this.#webm ? Math.max(Math.round(at), last.frame + 1) : 0;
    if (jpeg) last.change = time;
    const key = time - last.key >= (last.change > last.key ? KEY_MS.moving : KEY_MS.resting);
    const frame = await encoder.encode({ jpeg, time, key }, this.#abandon.signal);
    if (frame.key) last.key = time;
    const webm = this.#webm ?? new Webm(file, { width: frame.width, height: frame.height });
    webm.add(frame);
    this.#webm = webm;
  }
}
