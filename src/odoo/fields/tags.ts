/** Fields that link several records: tags, and lists of checkboxes. */
import type { Link } from "../../../profiles/profile.ts";
import { inWords } from "../../core/change.ts";
import { byName, rankByName, theOne } from "../../core/matching.ts";
import { isRecord } from "../../core/result.ts";
import { refuse, unquoted } from "../../core/values.ts";
import { recordQueryOf } from "../client/find_record.ts";
import { findInDropdowns } from "../screen/dropdowns.ts";
import { clearUnpickedText, createRecord, pickRecord } from "./autocomplete.ts";
import { clears } from "./choice.ts";
import { isRecordOf, resolve } from "./many2one.ts";
import { current, type Driver, part } from "./write.ts";

/** Without `remove`, every tag that is not in `add` goes. */
export function editOf(name: string, value: unknown): { add: unknown[]; remove?: unknown[] } {
  const given = unquoted(value);
  if (!isRecord(given) || !("add" in given || "remove" in given)) return { add: clears(given) ? [] : [given].flat() };
  const { add = [], remove = [], ...rest } = given;
  if (Object.keys(rest).length) refuse(name, `a list, {"add": […]} or {"remove": […]}`, value);
  return { add: [add].flat(), remove: [remove].flat() };
}

export function linkNamed(name: string, value: unknown, linked: Link[]): Link {
  const query = recordQueryOf(name, value);
  const text = query.name ?? String(query.id);
  const matches = query.id ? linked.filter(({ id }) => id === query.id) : rankByName(text, linked, (tag) => tag.name);
  return theOne<Link>(text, matches, linked, byName(`entry of ${name}`));
}

/** Every name is looked up before the first tag is touched, so one that is wrong changes nothing. */
export const tags: Driver<"tags"> = async (write) => {
  const { screen, ref, field } = write;
  const linked = field.value as Link[];
  const { add, remove } = editOf(field.name, write.value);
  const queries = add.map((value) => recordQueryOf(field.name, value));
  const targets: (Link | string)[] = [];
  for (const query of queries) targets.push(await resolve(write, query, { also: linked }));
  const isAmong = (tag: Link): boolean => targets.some((target) => typeof target !== "string" && target.id === tag.id);
  const leaving = remove?.map((value) => linkNamed(field.name, value, linked)) ?? linked.filter((tag) => !isAmong(tag));

  for (const { id, name } of new Set(leaving)) {
    const cross = part(write, ({ tags }) => tags.find((tag) => tag.id === id)?.remove);
    await screen.click(`The cross of the tag ${name}`, cross);
  }
  const final: (Link | string)[] = linked.filter((tag) => !leaving.includes(tag));
  for (const [index, target] of targets.entries()) {
    if (final.some((tag) => tag === target || (Object(tag).id && Object(tag).id === Object(target).id))) continue;
    await (typeof target === "string" ? createRecord(write, target) : pickRecord(write, target, queries[index]));
    screen.requireOnTop(ref.layer);
    final.push(target);
  }
  await clearUnpickedText(screen);
  return {
    inWords: inWords(final.map((tag) => typeof tag === "string" ? tag : tag.name)),
    holds: (stored) =>
      Array.isArray(stored) && stored.length === final.length &&
      final.every((target) => stored.some((tag) => isRecordOf(target, tag))),
  };
};

export const checklist: Driver<"checklist"> = async (write) => {
  const { screen, field, control } = write;
  const linked = field.value as Link[];
  const { add, remove } = editOf(field.name, write.value);
  const [adding, removing] = [add, remove ?? []]
    .map((values) => values.map((value) => linkNamed(field.name, value, control.items).id));
  // A record that the list does not offer cannot be unticked, so it stays.
  const stays = (id: number): boolean =>
    remove ? !removing.includes(id) : !control.items.some((item) => item.id === id);
  const final = new Set([...linked.map(({ id }) => id).filter(stays), ...adding]);
  const readMenu = async () => await current(write) ?? { items: [], dropdowns: [] };
  for (const { id, name } of control.items) {
    if (final.has(id) === linked.some((link) => link.id === id)) continue;
    await findInDropdowns<Link>(screen, readMenu, (items) => items.filter((item) => item.id === id));
    await screen.click(`The entry "${name}"`, part(write, ({ items }) => items.find((item) => item.id === id)?.el));
  }
  return {
    inWords: inWords(control.items.filter(({ id }) => final.has(id)).map(({ name }) => name)),
    holds: (stored) => Array.isArray(stored) && stored.length === final.size && stored.every(({ id }) => final.has(id)),
  };
};
