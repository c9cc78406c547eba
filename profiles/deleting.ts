/** Which of Odoo's requests delete. This runs in the driver. */
import { unescape } from "node:querystring";
import { isRecord } from "../src/core/result.ts";
import type { OrmCall } from "./wire.ts";

/** Routes that delete the record named by one parameter. */
export const DELETING_ROUTES: Record<string, { model: string; parameter: string }> = {
  "/mail/attachment/delete": { model: "ir.attachment", parameter: "attachment_id" },
  "/portal/attachment/remove": { model: "ir.attachment", parameter: "attachment_id" },
  "/web_editor/attachment/remove": { model: "ir.attachment", parameter: "ids" },
  "/html_editor/attachment/remove": { model: "ir.attachment", parameter: "ids" },
  "/discuss/channel/sub_channel/delete": { model: "discuss.channel", parameter: "sub_channel_id" },
};

/** Ways to delete that the web client does not use for records, and that are not read for what they would do. */
export function isBackDoor(path: string, query: URLSearchParams): boolean {
  return query.has("jsonp") || /^\/(jsonrpc|xmlrpc|json\/2|web\/database\/drop)(\/|$)/.test(path);
}

/** A path as Odoo matches it to its routes: decoded, and without a website's language. */
export function routeOf({ pathname }: URL): string {
  return unescape(pathname).replace(/\/+/g, "/").replace(/^\/[a-z]{2}(_\w+)?(?=\/)/, "");
}

/** Whether a method is named as one that deletes. Those that only open or cancel a wizard are not. */
export function soundsDestructive({ method }: OrmCall): boolean {
  return /(^|_)(unlink|delete|uninstall|merge|purge)(_|$)/.test(method) && !/_(wizard|cancel)$/.test(method);
}

/** The records of these models are Python that the server runs, and that can delete anything. */
export const holdsCode = (model: string): boolean =>
  ["ir.actions.server", "ir.cron", "base.automation", "base.action.rule"].includes(model);

/** The members of a call that may be values for fields of its model. */
export function valuesIn({ args, kwargs = {} }: OrmCall): Record<string, unknown>[] {
  const { context: _, specification: __, ...named } = kwargs;
  return [...args, ...Object.values(named)].flat().filter(isRecord);
}

/** What a value for an x2many field does to its lines. */
export interface LineChanges {
  deleted: number[];
  /** Taken out of the field, which for a one2many mostly deletes them too. */
  removed: number[];
  /** Set when every line but these is taken out. */
  kept?: number[];
  /** The lines that are written, with no id for a new one. */
  written: { id?: number; values: Record<string, unknown> }[];
}

export function lineChanges(value: unknown): LineChanges {
  const changes: LineChanges = { deleted: [], removed: [], written: [] };
  if (!Array.isArray(value)) return { ...changes, kept: [] };
  if (value.length && !Array.isArray(value[0]) && !isRecord(value[0])) return { ...changes, kept: value.map(Number) };
  for (const [command, id, more] of value.filter(Array.isArray)) {
    if (command === 2) changes.deleted.push(Number(id));
    else if (command === 3) changes.removed.push(Number(id));
    else if (command === 5 || command === 6) changes.kept = command === 6 ? [more ?? []].flat().map(Number) : [];
    else if (isRecord(more)) changes.written.push({ id: command ? Number(id) : undefined, values: more });
  }
  return changes;
}
