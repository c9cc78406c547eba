/** Which record a value means. Odoo is asked before anything is typed, so a misspelt name leaves no trace. */
import { WITH_ARCHIVED } from "../../../profiles/data.ts";
import type { Autocomplete, Link } from "../../../profiles/profile.ts";
import { Failure } from "../../core/failure.ts";
import { bestTier, distinctBy, fold, rankByName, theOne } from "../../core/matching.ts";
import { isRecord } from "../../core/result.ts";
import { refuse, unquoted } from "../../core/values.ts";
import type { Orm } from "./orm.ts";

export type RecordSource = Pick<Autocomplete, "model" | "domain" | "context">;

/** How a caller names the record for a many2one or a tag. */
export interface RecordQuery {
  name?: string;
  id?: number;
  index?: number;
  create?: string;
  search_more?: string;
  attributes?: Record<string, unknown>;
}

const SHAPES: Record<string, (value: unknown) => boolean> = {
  name: (value) => typeof value === "string",
  // A model built on an SQL view may have negative ids.
  id: (value) => Number.isInteger(value) && value !== 0,
  index: (value) => Number.isInteger(value) && Number(value) >= 0,
  create: (value) => typeof value === "string" && value.trim() !== "",
  search_more: (value) => typeof value === "string",
  attributes: isRecord,
};

export function recordQueryOf(field: string, value: unknown): RecordQuery {
  const given = unquoted(value);
  if (typeof value === "number") return { name: String(value) };
  if (typeof value === "string" && !isRecord(given) && value.trim()) return { name: value.trim() };
  const keys = isRecord(given) ? Object.keys(given) : [];
  const fits = keys.some((key) => key !== "attributes") &&
    keys.every((key) => Object.hasOwn(SHAPES, key) && SHAPES[key](Object(given)[key]));
  return fits ? given as RecordQuery : refuse(field, `a name, {"id"}, {"index"}, {"create"} or {"search_more"}`, value);
}

export const NAME_SEARCH_LIMIT = 100;
/** PostgreSQL goes through a whole pattern for every row, so a longer text is searched for by its beginning. */
const LONGEST_SEARCH = 1_000;

/** Odoo hands a backslash on to SQL's LIKE, where it is an escape. The wildcard for one character finds it. */
export const searchable = (text: string): string => text.replaceAll("\\", "_");

async function nameSearch(orm: Orm, source: RecordSource, text: string, operator = "ilike"): Promise<Link[]> {
  const { model, domain, context } = source;
  const options = { operator, limit: NAME_SEARCH_LIMIT, context };
  const head = text.slice(0, LONGEST_SEARCH).replace(/[\ud800-\udbff]$/, "");
  const found = await orm.call<[number, string][]>(model, "name_search", [searchable(head), domain], options);
  return found.filter(([, name]) => head === text || fold(String(name)).includes(fold(text))).map(([id, name]) => ({
    id,
    name: String(name || "").split("\n")[0].trim(),
  }));
}

const distinct = (links: Link[]): Link[] => distinctBy(links, ({ id }) => id);

/** Records that share a beginning or an end with one of the words, among which a misspelt name may be. */
async function neighbours(orm: Orm, source: RecordSource, text: string): Promise<Link[]> {
  const fragments = text.split(/\s+/).slice(0, 3).flatMap((word) => [word.slice(0, 4), word.slice(-3)]);
  const found = await Promise.all([...new Set(fragments)].map((fragment) => nameSearch(orm, source, fragment)));
  return found.flat().length ? distinct(found.flat()) : await nameSearch(orm, source, "");
}

/** A record's own name, without its code, the names of its parents, and what follows in brackets. */
function coreOf(name: string): string {
  return name.replace(/^\[.*?\] /, "").replace(/ \(.*\)$/, "").split(/, | \/ |: /).slice(-1)[0];
}

/** 2 if `text` is the record's whole name or its code, 1 if it is the core of that name, and otherwise 0. */
function exactness(text: string, { name }: Link): number {
  const [, code = "", bare = ""] = name.match(/^\[([^\]]*)\] ?(.*)$/) ?? [];
  return [name, bare, code].map(fold).includes(fold(text)) ? 2 : Number(fold(coreOf(name)) === fold(text));
}

/** The records that `text` names, and a few more. */
async function allNamed(orm: Orm, source: RecordSource, text: string): Promise<{ found: Link[]; exact: Link[] }> {
  const found = await nameSearch(orm, source, text);
  // The limit may have cut off the record that has exactly this name.
  return { found, exact: found.length === NAME_SEARCH_LIMIT ? await nameSearch(orm, source, text, "=ilike") : [] };
}

/** The records that `text` names more exactly than any of `offered`, which are archived or outside the domain. */
async function withheld(orm: Orm, source: RecordSource, text: string, offered: Link[]): Promise<Link[]> {
  const best = Math.max(0, ...offered.map((link) => exactness(text, link)));
  if (best === 2) return [];
  const anywhere = { ...source, domain: [], context: { ...source.context, ...WITH_ARCHIVED } };
  const { found, exact } = await allNamed(orm, anywhere, text);
  const all = distinct([...exact, ...found]);
  return bestTier(all, ...[2, 1].slice(0, 2 - best).map((level) => (link: Link) => exactness(text, link) === level));
}

/** `not_found`, naming the record that was meant, and those that only resemble it as candidates. */
async function refuseWithheld(orm: Orm, source: RecordSource, record: Link, similar: Link[]): Promise<never> {
  const [active] = await nameSearch(orm, { ...source, domain: [["id", "=", record.id]] }, "");
  const why = active ? "is not among those that Odoo offers here" : "is archived";
  const cure = `${active ? "Use" : "Unarchive it first, or use"} another's whole name.`;
  const details = { candidates: similar.slice(0, 6), [active ? "not_offered" : "archived"]: record };
  throw new Failure("not_found", `"${record.name}" (${source.model} ${record.id}) ${why}. ${cure}`, details);
}

export interface Search {
  /** Records to consider beside those that the widget would offer. */
  also?: Link[];
  /** Whether a record must have the text in its name. Odoo also finds one by its barcode, reference or email. */
  byNameOnly?: boolean;
  /** Whether an archived record is found by its exact name. Otherwise that is refused. */
  withArchived?: boolean;
}

/** @throws `ambiguous`, or `not_found` with the nearest names. */
export async function findRecord(
  orm: Orm,
  source: RecordSource,
  query: RecordQuery,
  search: Search = {},
): Promise<Link> {
  const { also = [], byNameOnly, withArchived } = search;
  if (query.id) {
    const allowed = { ...source, domain: [...source.domain, ["id", "=", query.id]] };
    const record = also.find(({ id }) => id === query.id) ?? (await nameSearch(orm, allowed, ""))[0];
    if (record) return record;
    throw new Failure("not_found", `No ${source.model} with id ${query.id} can be chosen here.`);
  }
  const text = query.name ?? query.search_more ?? "";
  const { found, exact } = await allNamed(orm, source, text);
  if (query.index !== undefined) {
    if (found[query.index]) return found[query.index];
    throw new Failure("not_found", `There is no suggestion ${query.index}: there are ${found.length}, counted from 0.`);
  }
  const offered = distinct([...also, ...exact, ...found]);
  const meant = query.name ? await withheld(orm, source, text, offered) : [];
  const ranked = meant.length && withArchived ? meant : rankByName(text, offered, ({ name }) => name);
  if (meant.length && !withArchived) await refuseWithheld(orm, source, meant[0], ranked.length ? ranked : found);
  if (!ranked.length && found.length && byNameOnly) {
    const message = `No ${source.model} has "${text}" in its name.`;
    throw new Failure("not_found", message, { candidates: found.slice(0, 6), indirect: true });
  }
  const matches = ranked.length ? ranked : found;
  return theOne(text, matches, matches.length ? [] : await neighbours(orm, source, text), {
    what: source.model,
    names: ({ name }) => [name.replace(/^\[.*?\] /, ""), name],
    show: (link) => link,
    hint: `Use a candidate's name or {"id": …}${matches.length ? "" : `, or {"create": …} for a new one`}.`,
  });
}

/** What to type for Odoo to offer a record: what found it, its name, a part of its name, or nothing at all. */
export function searchTexts({ name }: Link, query: RecordQuery): string[] {
  const texts = [query.name ?? query.search_more ?? name, name, coreOf(name), ""].map(searchable);
  return texts.filter((text, index) => texts.findIndex((other) => fold(other) === fold(text)) === index);
}
