/** The tab of each user who has logged in. Each has cookies and guards of its own, and one is in front. */
import { cookiesOf } from "../../browser/cookies.ts";
import { Video } from "../../browser/video.ts";
import type { Config } from "../../core/config.ts";
import type { LoginRequest } from "../client/login.ts";
import type { Connection } from "../tab/connection.ts";
import type { Journal } from "../tab/journal.ts";
import { OdooTab } from "../tab/odoo_tab.ts";

export interface UserTab {
  odooTab?: OdooTab;
  /** Stays when its browser has gone, so that the next call knows what was lost and where to go back to. */
  connection?: Connection;
  /** What logs this user in again. */
  request: LoginRequest;
}

/** Each takes a browser, of about 300 MB. */
export const MOST_OPEN = 5;

export class UserTabs {
  /** The only one that uses --user-data-dir, or the cookies of an attached browser. */
  readonly first: UserTab = { request: {} };
  /** The one in front comes last. */
  #all = [this.first];
  #video?: Video;

  constructor(readonly config: Config, readonly journal: Journal) {}

  get front(): UserTab {
    return this.#all[this.#all.length - 1];
  }

  /** Odoo takes a login in the letter case that it was stored in, and the request may have had another. */
  of(login: string | undefined): UserTab | undefined {
    return this.#all.find(({ connection, request }) =>
      connection && login && [connection.account.login, request.login].includes(login)
    );
  }

  /** The cookies of the first browser, which a login proxy in front of Odoo may ask of every user. */
  async firstCookies(origin: string): Promise<Map<string, string>> {
    const { odooTab } = this.first;
    return odooTab && !odooTab.isLost ? await cookiesOf(odooTab.tab.channel, origin).read() : new Map();
  }

  /** Starts a browser for `user`, in place of any that was lost. */
  async open(user: UserTab, headless: boolean, signal: AbortSignal): Promise<OdooTab> {
    const { config, journal } = this;
    const isFirst = user === this.first;
    // `disconnect` only names the last video, so this one is named now.
    const video = isFirst && await this.#finishVideo();
    if (video) journal.note(`video: ${video}`);
    await user.odooTab?.close();
    const odooTab = user.odooTab = await OdooTab.open(config, { headless, isApart: !isFirst }, journal, signal);
    if (isFirst && config.videoDir) {
      const onFault = (message: string): void => journal.log({ kind: "warning", message });
      this.#video = new Video(odooTab.browser, odooTab.tab, config.videoDir, onFault);
    }
    return odooTab;
  }

  /** Closes the browser that has been unused longest, if there are too many. Its user can still be returned to. */
  async bringToFront(user: UserTab): Promise<void> {
    const before = this.front;
    this.#all = [...this.#all.filter((other) => other !== user), user];
    if (before !== user) before.odooTab?.sendToBack();
    user.odooTab?.bringToFront(before !== user);
    if (user.odooTab) this.#video?.follow(user.odooTab.tab);
    const open = this.#all.filter(({ odooTab }) => odooTab && !odooTab.isLost);
    const oldest = open.length > MOST_OPEN ? open.find((other) => other !== this.first) : undefined;
    if (!oldest) return;
    await oldest.odooTab?.close();
    this.journal.note(`closed the browser of ${oldest.connection?.account.login}: ${MOST_OPEN} stay open at most`);
  }

  /** Forgets all users but the first. */
  async closeOthers(): Promise<void> {
    const others = this.#all.filter((user) => user !== this.first);
    this.#all = [this.first];
    await Promise.all(others.map(({ odooTab }) => odooTab?.close()));
  }

  #finishVideo(): Promise<string | undefined> | undefined {
    const video = this.#video;
    this.#video = undefined;
    return video?.finish();
  }

  /** @returns the path of the video, if one was made. */
  async close(): Promise<string | undefined> {
    const { odooTab } = this.first;
    Object.assign(this.first, { odooTab: undefined, connection: undefined });
    const video = await this.#finishVideo();
    await Promise.all([odooTab?.close(), this.closeOthers()]);
    return video;
  }
}
