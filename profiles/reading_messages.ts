/**
 * Fetching a thread's messages without marking them as read, which the routes of the chatter and of channels do to all
 * that they return. The inbox gives unread messages in the same shape and leaves them unread, so the page that was
 * asked for is put together from both. This runs in the driver.
 */
import { type Post, ROUTES } from "./wire.ts";

interface Range {
  after?: number;
  before?: number;
  min_id?: number;
  max_id?: number;
  around?: number;
  limit?: number;
  search_term?: string;
}

/** How a version's routes take a range. */
export type RangeParams = (range: Range) => object;

export const odoo16Range: RangeParams = ({ after, before, limit }) => ({ min_id: after, max_id: before, limit });
export const odoo17Range: RangeParams = (range) => range;
export const odoo19Range: RangeParams = (range) => ({ fetch_params: range });

interface Params extends Range {
  thread_model?: string;
  thread_id?: number;
  channel_id?: number;
  fetch_params?: Range;
}

/** Odoo 16 answers with a list. From 18 on `messages` are ids, and `data` has the records by model. */
type Page = unknown[] | { messages: unknown[]; data?: Record<string, unknown>; count?: number };

interface Message {
  id: number;
  needaction: boolean;
}

const INBOX = "/mail/inbox/messages";
/** Odoo's own default. */
const PAGE_SIZE = 30;
/** How many of a thread's latest messages a search goes through. */
const SEARCHED = 1_000;

export const marksAsRead = (path: string): boolean => /^\/(mail\/thread|(mail|discuss)\/channel)\/messages$/.test(path);

function search(post: Post, domain: unknown[], limit: number, order: string): Promise<Message[]> {
  const kwargs = { domain, fields: ["needaction"], limit, order };
  return post(ROUTES.call, { model: "mail.message", method: "search_read", args: [], kwargs });
}

/** The messages that Odoo would return for the range, the latest first. */
async function messagesIn(post: Post, thread: unknown[], range: Range): Promise<Message[]> {
  const { around, after, before = range.max_id, search_term } = range;
  const limit = search_term ? SEARCHED : range.limit ?? PAGE_SIZE;
  const find = (most: number, order: string, ...bounds: [string, number | undefined][]): Promise<Message[]> => {
    const terms = bounds.flatMap(([operator, id]) => id ? [["id", operator, id]] : []);
    return search(post, [...thread, ...terms], most, order);
  };
  const half = Math.ceil(limit / 2);
  const found = typeof around === "number"
    ? [...await find(half, "id desc", ["<", around + 1]), ...await find(half, "id asc", [">", around])]
    : await find(limit, after ? "id asc" : "id desc", [">", after ?? range.min_id], ["<", before]);
  return found.sort((a, b) => b.id - a.id);
}

/** Each unread message by itself, and the read ones between them together. */
function runsOf(messages: Message[]): Message[][] {
  const starts = messages.flatMap(({ needaction }, at) => !at || needaction || messages[at - 1].needaction ? [at] : []);
  return starts.map((start, at) => messages.slice(start, starts[at + 1]));
}

function joined(pages: Page[]): Page {
  const parts = pages.flatMap((page) => Array.isArray(page) ? [] : [page]);
  if (!parts.length) return pages.flat();
  const messages = parts.flatMap((part) => part.messages);
  const data: Record<string, unknown> = {};
  for (const [model, records] of parts.flatMap((part) => Object.entries(part.data ?? {}))) {
    data[model] = Array.isArray(records) ? [data[model] ?? [], records].flat() : records;
  }
  return { messages, ..."data" in parts[0] && { data }, ..."count" in parts[0] && { count: messages.length } };
}

/** @returns the answer to the request, or nothing if it has no unread message to mark and can be sent as it is. */
export async function fetchLeavingUnread(
  post: Post,
  rangeParams: RangeParams,
  path: string,
  params: Params,
): Promise<Page | undefined> {
  const { thread_model, thread_id, channel_id, fetch_params, ...flat } = params;
  const thread = [
    ["model", "=", thread_model ?? `${path.split("/")[1]}.channel`],
    ["res_id", "=", Number(thread_id ?? channel_id)],
    ["message_type", "!=", "user_notification"],
  ];
  if (!(await search(post, [...thread, ["needaction", "=", true]], 1, "id")).length) return undefined;
  const range = fetch_params ?? flat;
  const runs = runsOf(await messagesIn(post, thread, range));
  const pages = runs.map((run) => {
    const [after, before] = [run[run.length - 1].id - 1, run[0].id + 1];
    const asked = rangeParams({ ...range, around: undefined, after, before, limit: run.length });
    return run[0].needaction
      ? post<Page>(INBOX, asked)
      : post<Page>(path, { thread_model, thread_id, channel_id, ...asked });
  });
  return runs.length ? joined(await Promise.all(pages)) : undefined;
}
