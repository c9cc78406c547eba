import type { Link } from "../../../profiles/profile.ts";
import { rankByName, theOne } from "../../core/matching.ts";
import { isRecord } from "../../core/result.ts";
import { refuse, unquoted } from "../../core/values.ts";
import { inWords } from "../display.ts";
import { blockedBy } from "../screen.ts";
import { clears } from "./choice.ts";
import { createRecord, dropStrayText, pickRecord } from "./lookup.ts";
import { isRecordOf, resolve } from "./many2one.ts";
import { wishOf } from "./records.ts";
import { type Driver, part } from "./write.ts";

/** Without `remove`, every tag that is not in `add` goes. */
function editOf(name: string, value: unknown): { add: unknown[]; remove?: unknown[] } {
  const given = unquoted(value);
  if (!isRecord(given) || !("add" in given || "remove" in given)) return { add: clears(given) ? [] : [given].flat() };
  const { add = [], remove = [], ...rest } = given;
  if (Object.keys(rest).length) refuse(name, `a list, {"add": […]} or {"remove": […]}`, value);
  return { add: [add].flat(), remove: [remove].flat() };
}

function linkedTag(name: string, value: unknown, linked: Link[]): Link {
  const wish = wishOf(name, value);
  const text = wish.name ?? String(wish.id);
  const matches = wish.id ? linked.filter(({ id }) => id === wish.id) : rankByName(text, linked, (tag) => tag.name);
  return theOne(text, matches, linked, { what: `tag in ${name}`, names: (tag) => [tag.name], show: (tag) => tag.name });
}

/** Every name is looked up before the first tag is touched, so one that is wrong changes nothing. */
export const tags: Driver<"tags"> = async (write) => {
  const { screen, ref, field } = write;
  const linked = field.value as Link[];
  const { add, remove } = editOf(field.name, write.value);
  const wishes = add.map((value) => wishOf(field.name, value));
  const targets: (Link | string)[] = [];
  for (const wish of wishes) targets.push(await resolve(write, wish, { also: linked }));
  const isAmong = (tag: Link): boolean => targets.some((target) => typeof target !== "string" && target.id === tag.id);
  const leaving = remove?.map((value) => linkedTag(field.name, value, linked)) ?? linked.filter((tag) => !isAmong(tag));

  for (const { id, name } of new Set(leaving)) {
    await screen.click(
      `The cross of the tag ${name}`,
      part(write, ({ tags }) => tags.find((tag) => tag.id === id)?.remove),
    );
  }
  const final: (Link | string)[] = linked.filter((tag) => !leaving.includes(tag));
  for (const [index, target] of targets.entries()) {
    if (final.some((tag) => tag === target || (Object(tag).id && Object(tag).id === Object(target).id))) continue;
    await (typeof target === "string" ? createRecord(write, target) : pickRecord(write, target, wishes[index]));
    if (screen.layer > ref.layer) throw blockedBy(screen.dialog!);
    final.push(target);
  }
  await dropStrayText(screen);
  return {
    inWords: inWords(final.map((tag) => typeof tag === "string" ? tag : tag.name)),
    holds: (stored) =>
      Array.isArray(stored) && stored.length === final.length &&
      final.every((target) => stored.some((tag) => isRecordOf(target, tag))),
  };
};
