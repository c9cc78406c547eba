/** What the database holds of one record's chatter. */
import type { Screen } from "../screen/screen.ts";

export class Thread {
  constructor(readonly screen: Screen, readonly model: string, readonly id: number) {}

  #about(modelField: string): unknown[] {
    return [[modelField, "=", this.model], ["res_id", "=", this.id]];
  }

  #newest(...domain: unknown[]): Promise<number | undefined> {
    return this.screen.call<number[]>("mail.message", "search", [[...this.#about("model"), ...domain]], {
      order: "id desc",
      limit: 1,
    })
      .then(([id]) => id);
  }

  async lastMessage(): Promise<number> {
    return await this.#newest() ?? 0;
  }

  /** The message or note that this user has posted since the message `last`. */
  postedAfter(last: number, mode: "message" | "note"): Promise<number | undefined> {
    return this.#newest(
      ["id", ">", last],
      ["create_uid", "=", this.screen.connection.account.uid],
      ["message_type", "=", "comment"],
      ["subtype_id.internal", "=", mode === "note"],
    );
  }

  messageCount(): Promise<number> {
    return this.screen.call("mail.message", "search_count", [[...this.#about("model"), [
      "message_type",
      "!=",
      "user_notification",
    ]]]);
  }

  files(): Promise<{ name: string }[]> {
    return this.screen.call("ir.attachment", "search_read", [this.#about("res_model"), ["name"]]);
  }

  /** Those that are still to do. */
  activities(): Promise<number[]> {
    return this.screen.call("mail.activity", "search", [this.#about("res_model")], { context: { active_test: true } });
  }

  async followers(): Promise<string[]> {
    const args = [this.#about("res_model"), ["partner_id"]];
    const found = await this.screen.call<{ partner_id: [number, string] }[]>("mail.followers", "search_read", args);
    return found.map(({ partner_id }) => partner_id[1]);
  }

  async isFollowed(): Promise<boolean> {
    const args = [[this.id], ["message_is_follower"]];
    return (await this.screen.call<{ message_is_follower: boolean }[]>(this.model, "read", args))[0]
      .message_is_follower;
  }
}
