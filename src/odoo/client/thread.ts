/** What the database holds of one record's chatter. */
import type { RecordRef, ThreadQueries } from "../../../profiles/thread.ts";
import type { Orm } from "./orm.ts";

export class Thread {
  readonly #queries: ThreadQueries;

  constructor(readonly orm: Orm, readonly record: RecordRef) {
    this.#queries = orm.capabilities.thread;
  }

  async lastMessage(): Promise<number> {
    return (await this.orm.send<number[]>(this.#queries.newestMessage(this.record)))[0] ?? 0;
  }

  /** The message or note that this user has posted since the message `after`. */
  async postedAfter(after: number, mode: "message" | "note"): Promise<number | undefined> {
    const post = { after, uid: this.orm.login.account.uid, isNote: mode === "note" };
    return (await this.orm.send<number[]>(this.#queries.newestPost(this.record, post)))[0];
  }

  messageCount(): Promise<number> {
    return this.orm.send(this.#queries.messageCount(this.record));
  }

  files(): Promise<{ name: string }[]> {
    return this.orm.send(this.#queries.files(this.record));
  }

  activities(): Promise<number[]> {
    return this.orm.send(this.#queries.activities(this.record));
  }

  async followers(): Promise<string[]> {
    const found = await this.orm.send<{ partner_id: [number, string] }[]>(this.#queries.followers(this.record));
    return found.map(({ partner_id }) => partner_id[1]);
  }

  async isFollowed(): Promise<boolean> {
    const { isFollower } = this.#queries;
    return Boolean((await this.orm.read(this.record.model, [this.record.id], [isFollower]))[0][isFollower]);
  }
}
