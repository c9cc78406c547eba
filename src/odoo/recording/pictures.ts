/** The screenshots of a recording. They are kept in an unlinked file, so they take no memory and go with the process. */
import { Buffer } from "node:buffer";
import { captureJpeg } from "../../browser/capture.ts";
import type { Tab } from "../../browser/tab.ts";

const MOST = 500;
const CAPTURE_MS = 3_000;

/** Gives nothing where the picture could not be taken or kept. */
export type Picture = () => Promise<Uint8Array | undefined>;

export class Pictures implements Disposable {
  /** Resolves when every picture that was asked for is in the file. */
  taken: Promise<unknown> = Promise.resolve();
  #file?: Deno.FsFile;
  #count = 0;

  #keep(bytes: Uint8Array): { file: Deno.FsFile; start: number; length: number } {
    if (!this.#file) {
      const path = Deno.makeTempFileSync({ prefix: "odoo-hands-" });
      this.#file = Deno.openSync(path, { read: true, write: true });
      Deno.removeSync(path);
    }
    const start = this.#file.seekSync(0, Deno.SeekMode.End);
    for (let written = 0; written < bytes.length;) written += this.#file.writeSync(bytes.subarray(written));
    return { file: this.#file, start, length: bytes.length };
  }

  /** Returns at once: the result of a call does not wait for its picture. */
  take(tab: Tab): Picture | undefined {
    if (++this.#count > MOST) return undefined;
    const kept = captureJpeg(tab, AbortSignal.timeout(CAPTURE_MS))
      .then((data) => this.#keep(Buffer.from(data, "base64"))).catch(() => undefined);
    this.taken = kept;
    return async () => {
      const place = await kept;
      if (!place) return undefined;
      const bytes = new Uint8Array(place.length);
      place.file.seekSync(place.start, Deno.SeekMode.Start);
      return place.file.readSync(bytes) === place.length ? bytes : undefined;
    };
  }

  [Symbol.dispose](): void {
    this.taken.then(() => this.#file?.close());
  }
}
