import { basename, join } from "node:path";
import type { Protocol } from "devtools-protocol";
import { messageOf } from "../core/failure.ts";
import { freePath } from "../core/output_path.ts";
import type { Channel } from "./cdp.ts";

export type Download = { name: string; path?: string; size: number } | { name: string; error: string };

export interface DownloadOptions {
  /** Where files are saved. Left out for an attached browser, which keeps its own download folder. */
  folder?: string;
  /** Where the browser writes them, if not there. */
  landing?: string;
  /** Left out for the browser's own profile. */
  browserContextId?: string;
  /** Whether to track a download that this frame began. */
  claims(frameId: string): boolean;
  onEnd(download: Download): void;
}

/** Follows a browser's downloads to their files. No file is saved over another. */
export class Downloads {
  readonly #names = new Map<string, string>();

  constructor(readonly browser: Channel, readonly options: DownloadOptions) {}

  get pending(): string[] {
    return [...this.#names.values()];
  }

  async enable(): Promise<void> {
    const { folder, landing = folder, browserContextId, claims, onEnd } = this.options;
    this.browser.on(
      "Browser.downloadWillBegin",
      ({ guid, frameId, suggestedFilename }) => claims(frameId) && this.#names.set(guid, suggestedFilename),
    );
    this.browser.on("Browser.downloadProgress", (progress) => {
      const name = this.#names.get(progress.guid);
      if (name === undefined || progress.state === "inProgress") return;
      this.#names.delete(progress.guid);
      onEnd(progress.state === "completed" ? this.#keep(name, progress) : { name, error: "it broke off" });
    });
    await this.browser.send("Browser.setDownloadBehavior", {
      ...folder ? { behavior: "allowAndName", downloadPath: landing } : { behavior: "default" },
      browserContextId,
      eventsEnabled: true,
    });
  }

  #keep(name: string, { guid, filePath, receivedBytes: size }: Protocol.Browser.DownloadProgressEvent): Download {
    const { folder, landing } = this.options;
    if (!folder) return { name, path: filePath, size };
    try {
      const path = freePath(folder, name);
      if (landing) {
        Deno.mkdirSync(folder, { recursive: true });
        // It may be on another disk, which a file cannot be renamed to.
        Deno.copyFileSync(join(landing, guid), path);
        Deno.removeSync(join(landing, guid));
      } else Deno.renameSync(join(folder, guid), path);
      return { name: basename(path), path, size };
    } catch (error) {
      return { name, error: messageOf(error) };
    }
  }
}
