/** How a record's chatter is read from the database. This runs in the driver. */
import { Failure } from "../src/core/failure.ts";
import type { OrmCall } from "./wire.ts";

/** Calls a method of the ORM. */
export type CallOrm = <T>(model: string, method: string, args: unknown[], kwargs?: OrmCall["kwargs"]) => Promise<T>;

/** What the database holds of one record's chatter. */
export interface Thread {
  lastMessage(): Promise<number>;
  /** The message or note that a user has posted since the message `after`. */
  postedAfter(after: number, uid: number, mode: "message" | "note"): Promise<number | undefined>;
  /** The markup of a message, or of all those since the message `after`. */
  bodyOf(id: number): Promise<string>;
  bodiesAfter(after: number): Promise<string>;
  /** The contacts that a message names as its recipients. */
  mentionedIn(id: number): Promise<number[]>;
  messageCount(): Promise<number>;
  files(): Promise<{ id: number; name: string; file_size: number }[]>;
  /** Those that are still to do. */
  activities(): Promise<number[]>;
  followers(): Promise<string[]>;
  isFollowed(): Promise<boolean>;
}

/** How a message's kind is stored: the field of its type, and the domain of the notes or of the other posts. */
interface MessageKinds {
  type: string;
  posts(areNotes: boolean): unknown[];
}

const KINDS: MessageKinds = { type: "message_type", posts: (areNotes) => [["subtype_id.internal", "=", areNotes]] };

export function mailThread(call: CallOrm, model: string, id: number, { type, posts } = KINDS): Thread {
  const [messages, about] = ["model", "res_model"].map((field) => [[field, "=", model], ["res_id", "=", id]]);
  const newest = async (...domain: unknown[]): Promise<number | undefined> =>
    (await call<number[]>("mail.message", "search", [[...messages, ...domain]], { order: "id desc", limit: 1 }))[0];
  const bodies = async (condition: unknown[]): Promise<string> =>
    (await call<{ body: string | false }[]>("mail.message", "search_read", [[...messages, condition], ["body"]]))
      .map(({ body }) => body || "").join("");
  return {
    lastMessage: async () => await newest() ?? 0,
    postedAfter(after, uid, mode) {
      const isPost = [[type, "=", "comment"], ...posts(mode === "note")];
      return newest(["id", ">", after], ["create_uid", "=", uid], ...isPost);
    },
    bodyOf: (id) => bodies(["id", "=", id]),
    bodiesAfter: (after) => bodies(["id", ">", after]),
    mentionedIn: async (id) =>
      (await call<{ partner_ids: number[] }[]>("mail.message", "read", [[id], ["partner_ids"]]))[0].partner_ids,
    messageCount: () => call("mail.message", "search_count", [[...messages, [type, "!=", "user_notification"]]]),
    files: () => call("ir.attachment", "search_read", [about, ["name", "file_size"]]),
    activities: () => call("mail.activity", "search", [about], { context: { active_test: true } }),
    async followers() {
      const rows = await call<{ partner_id: [number, string] }[]>("mail.followers", "search_read", [about, [
        "partner_id",
      ]]);
      return rows.map(({ partner_id }) => partner_id[1]);
    },
    isFollowed: async () =>
      (await call<Record<string, boolean>[]>(model, "read", [[id], ["message_is_follower"]]))[0].message_is_follower,
  };
}

export function odoo10Thread(call: CallOrm, model: string, id: number, kinds?: MessageKinds): Thread {
  const activities = (): never => {
    throw new Failure("unsupported", "The chatter has activities from Odoo 11 on.");
  };
  return { ...mailThread(call, model, id, kinds), activities };
}

/** On Odoo 8 a note is a comment that has no subtype. */
export const odoo8Thread = (call: CallOrm, model: string, id: number): Thread =>
  odoo10Thread(call, model, id, { type: "type", posts: (areNotes) => [["subtype_id", areNotes ? "=" : "!=", false]] });
