import { Failure } from "./failure.ts";

const CANDIDATES = 6;
/** Names are compared on this many characters, which bounds the cost of an edit distance. */
const COMPARED = 80;

/** Text without case, accents or odd spacing. */
export function fold(text: string): string {
  return text.normalize("NFKD").replace(/[\u0300-\u036f\u200b]/g, "").toLowerCase().replaceAll("’", "'")
    .replace(/\s+/g, " ").trim();
}

/** Whether an entry of the search menus has a name that is the same in any language. */
export const isTechnicalName = (name: string): boolean => /^[a-z_][\w:]*$/.test(name);

/** One item for each key: the last, in the place of the first. */
export const distinctBy = <T>(items: readonly T[], keyOf: (item: T) => unknown): T[] => [
  ...new Map(items.map((item) => [keyOf(item), item])).values(),
];

/** The items that pass the first test that any item passes. */
export function bestTier<T>(items: readonly T[], ...tiers: ((item: T) => unknown)[]): T[] {
  for (const passes of tiers) {
    const found = items.filter(passes);
    if (found.length) return found;
  }
  return [];
}

/** The records whose name fits `text` best: exact (a leading `[CODE]` aside), then code, then prefix, then contains. */
export function rankByName<T>(text: string, items: readonly T[], nameOf: (item: T) => string): T[] {
  const wanted = fold(text);
  const named = items.map((item) => {
    const full = fold(nameOf(item));
    const [, code, bare = full] = full.match(/^\[([^\]]*)\] ?(.*)$/) ?? [];
    return { item, full, code, bare };
  });
  return bestTier(
    named,
    ({ full, bare }) => full === wanted || bare === wanted,
    ({ code }) => code === wanted,
    ({ full, bare }) => full.startsWith(wanted) || bare.startsWith(wanted),
    ({ full }) => full.includes(wanted),
  ).map(({ item }) => item);
}

/** Edits that turn `wanted` into some part of `name`, plus a little for the rest of `name`. */
function distance(wanted: string, name: string): number {
  let above: number[] = new Array(name.length + 1).fill(0);
  for (let i = 0; i < wanted.length; i++) {
    const row = [i + 1];
    for (let j = 0; j < name.length; j++) {
      row.push(Math.min(row[j] + 1, above[j + 1] + 1, above[j] + (wanted[i] === name[j] ? 0 : 1)));
    }
    above = row;
  }
  return Math.min(...above) + Math.abs(name.length - wanted.length) / COMPARED;
}

/** The few items that `text` is most likely a misspelling of, the nearest first. */
export function nearest<T>(text: string, items: readonly T[], namesOf: (item: T) => string[]): T[] {
  const wanted = fold(text).slice(0, COMPARED);
  const gap = (item: T): number =>
    Math.min(...namesOf(item).map((name) => distance(wanted, fold(name).slice(0, COMPARED))));
  return items.map((item) => ({ item, gap: gap(item) })).sort((a, b) => a.gap - b.gap).slice(0, CANDIDATES)
    .map(({ item }) => item);
}

export interface Naming<T> {
  /** What is looked for, such as "field". */
  what: string;
  names(item: T): string[];
  /** How a candidate is listed. */
  show(item: T): unknown;
  /** What to try when nothing, or too much, matches. */
  hint?: string;
}

/**
 * The one item that matched `text`.
 * @throws `not_found` with the nearest of `all`, or `ambiguous` with the matches.
 */
export function theOne<T>(text: string, matches: readonly T[], all: readonly T[], naming: Naming<T>): T {
  if (matches.length === 1) return matches[0];
  const { what, hint = "Use one of the candidates." } = naming;
  const quoted = JSON.stringify(text.slice(0, 200));
  if (matches.length) {
    const candidates = matches.slice(0, 2 * CANDIDATES).map(naming.show);
    throw new Failure("ambiguous", `${quoted} fits more than one ${what} (${matches.length}). ${hint}`, { candidates });
  }
  const distinct = distinctBy(all, (item) => JSON.stringify(naming.show(item)));
  const candidates = nearest(text, distinct, naming.names).map(naming.show);
  throw new Failure("not_found", `No ${what} matches ${quoted}.${all.length ? ` ${hint}` : ""}`, { candidates });
}

export interface Named {
  name: string;
  label: string;
  /** Other names that match it, unless another item has one of them as its name or label. */
  aliases?: string[];
}

/** The items named `text`: by technical name, else by label, else by alias. */
export function allNamed<T extends Named>(text: string, items: readonly T[]): T[] {
  const wanted = fold(text);
  return bestTier(
    items,
    (item) => item.name === text,
    (item) => fold(item.label) === wanted,
    (item) => [item.name, ...item.aliases ?? []].some((name) => fold(name) === wanted),
  );
}

export const nameAndLabel = ({ name, label }: Named): string =>
  name && label && name !== label ? `${name} (${label})` : name || label;

export function byNameOrLabel(what: string, hint?: string): Naming<Named> {
  return { what, hint, names: ({ name, label }) => [name, label].filter(Boolean), show: nameAndLabel };
}

export function byName(what: string): Naming<{ name: string }> {
  return { what, names: ({ name }) => [name], show: ({ name }) => name };
}

/** The record whose name fits `text` best. @throws `not_found` or `ambiguous`. */
export function pickByName<T extends { name: string }>(what: string, text: string, items: readonly T[]): T {
  return theOne<T>(text, rankByName(text, items, ({ name }) => name), items, byName(what));
}

/** @throws `not_found` or `ambiguous`. */
export function pickNamed<T extends Named>(what: string, text: string, items: readonly T[]): T {
  return theOne<T>(text, allNamed(text, items), items, byNameOrLabel(what));
}
