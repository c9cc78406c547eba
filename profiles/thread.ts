/** How a record's chatter is read from the database. This runs in the driver. */
import type { OrmCall } from "./wire.ts";

export interface RecordRef {
  model: string;
  id: number;
}

export interface ThreadQueries {
  /** Answers with a list that holds the id of the newest message, if there is one. */
  newestMessage(record: RecordRef): OrmCall;
  /** The same, of the messages or notes that a user has posted since the message `after`. */
  newestPost(record: RecordRef, post: { after: number; uid: number; isNote: boolean }): OrmCall;
  /** Answers with the number of messages that the chatter shows. */
  messageCount(record: RecordRef): OrmCall;
  /** Answers with rows that have `name`. */
  files(record: RecordRef): OrmCall;
  /** Answers with the ids of those that are still to do. */
  activities(record: RecordRef): OrmCall;
  /** Answers with rows that have `partner_id`. */
  followers(record: RecordRef): OrmCall;
  /** The record's field that tells whether the user follows it. */
  isFollower: string;
}

const about = ({ model, id }: RecordRef, field = "res_model"): unknown[] => [[field, "=", model], ["res_id", "=", id]];

const newest = (record: RecordRef, ...domain: unknown[]): OrmCall => ({
  model: "mail.message",
  method: "search",
  args: [[...about(record, "model"), ...domain]],
  kwargs: { order: "id desc", limit: 1 },
});

export const mailThread: ThreadQueries = {
  newestMessage: newest,
  newestPost: (record, { after, uid, isNote }) =>
    newest(
      record,
      ["id", ">", after],
      ["create_uid", "=", uid],
      ["message_type", "=", "comment"],
      ["subtype_id.internal", "=", isNote],
    ),
  messageCount(record) {
    const domain = [...about(record, "model"), ["message_type", "!=", "user_notification"]];
    return { model: "mail.message", method: "search_count", args: [domain] };
  },
  files: (record) => ({ model: "ir.attachment", method: "search_read", args: [about(record), ["name"]] }),
  activities: (record) => (
    { model: "mail.activity", method: "search", args: [about(record)], kwargs: { context: { active_test: true } } }
  ),
  followers: (record) => ({ model: "mail.followers", method: "search_read", args: [about(record), ["partner_id"]] }),
  isFollower: "message_is_follower",
};
