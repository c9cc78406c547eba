/** Reading records past the screen, a page at a time. */
import { type Grouping, SIZES_ONLY } from "../../../profiles/data.ts";
import { KINDS } from "../../../profiles/formats.ts";
import { headWithin } from "../../core/budget.ts";
import type { BrowseCard, Row } from "../../core/cards.ts";
import { Failure } from "../../core/failure.ts";
import { type Data, terse } from "../../core/result.ts";
import type { Orm } from "../client/orm.ts";
import { fieldNamed, only } from "./columns.ts";
import {
  defaultFields,
  fieldsOfListing,
  listingOf,
  listingOfFields,
  readList,
  readListsOf,
  tableOfListing,
} from "./list.ts";
import { readPlace, scopeOf } from "./locale.ts";
import { sized } from "./orm_call.ts";

export const QUERY_ACTIONS = ["search_read", "search", "read", "count", "read_group", "fields"] as const;

export interface QueryRequest {
  model: string;
  domain?: unknown[];
  fields?: string[];
  ids?: number[];
  groupby?: string[];
  limit?: number;
  offset?: number;
  order?: string;
  show_ui?: boolean;
}

type ReadPage = (fields: string[]) => Promise<Row[]>;

const PAGE = 20;
const GROUPS = 80;
/** What a page may take of a result. */
const PAGE_TOKENS = 3_700;

const count = (orm: Orm, { model, domain = [] }: QueryRequest): Promise<number> =>
  orm.call(model, "search_count", [domain]);

/** Without the id last, records that tie could be on two pages or on none. */
const stable = (order?: string): string | undefined => !order || /(^|,)\s*id\b/.test(order) ? order : `${order}, id`;

function pageOf<T>(items: T[], offset: number, total: number): [T[], Data] {
  const shown = items.slice(0, Math.max(1, headWithin(items, PAGE_TOKENS).length));
  const next = offset + shown.length;
  return [shown, { total, ...terse({ offset: offset || undefined, next_offset: next < total && next }) }];
}

async function records(orm: Orm, request: QueryRequest, read: ReadPage, countAll: () => number | Promise<number>) {
  const { model, domain = [], limit = PAGE, offset = 0, order } = request;
  const all = await orm.fields(model);
  const given = [...new Set(request.fields?.map((name) => fieldNamed(name, all).name))];
  const page = async (fields: string[], more: string[] = []): Promise<[Row[], number, Data]> => {
    const [rows, total] = await Promise.all([read([...new Set([...fields, ...more])]).then(sized), countAll()]);
    const asked = rows.map((row) => only(row, fields));
    const [shown, paging] = pageOf(asked, offset, total);
    return [rows, total, { model, ...paging, records: shown }];
  };
  if (!request.show_ui) return (await page(given.length ? given : defaultFields(await readList(orm, model), all)))[2];

  const list = await readList(orm, model);
  const kindField = KINDS.fieldsOf(model).find((name) => all.has(name));
  const kinds = kindField ? (await read([kindField])).map((row) => row[kindField]) : [];
  const views = kinds.length ? await readListsOf(orm, model, kinds) : [{ list, scope: await scopeOf(orm) }];
  const listing = given.length ? await listingOfFields(orm, model, given, views) : listingOf(model, all, views);
  const fields = given.length
    ? given
    : [...new Set([...defaultFields(list, all), ...listing.columns.map(({ name }) => name)])];
  const [rows, total, data] = await page(fields, fieldsOfListing(listing));
  const [title, table, place] = await Promise.all([
    orm.titleOf(model),
    tableOfListing(orm, listing, rows, fields),
    readPlace(orm),
  ]);
  const paging = { fields, has_given_fields: given.length > 0, total, domain, offset, limit, order };
  const card: BrowseCard = { card_type: "browse", model, title, ...paging, ...table, ...place };
  return { ...data, card };
}

function searchRead(orm: Orm, request: QueryRequest): Promise<Data> {
  const { model, domain = [], limit = PAGE, offset = 0, order } = request;
  const kwargs = { limit, offset, order: stable(order), context: SIZES_ONLY };
  const read = (fields: string[]): Promise<Row[]> => orm.call(model, "search_read", [domain, fields], kwargs);
  return records(orm, request, read, () => count(orm, request));
}

async function read(orm: Orm, request: QueryRequest): Promise<Data> {
  const { model, offset = 0 } = request;
  const ids = [...new Set(request.ids)];
  if (!ids.length) throw new Failure("bad_argument", "read takes ids. With a domain, use search_read.");
  const { limit = ids.length } = request;
  const domain = [
    ["id", "in", ids],
    ...(await orm.fields(model)).has("active") ? [["active", "in", [true, false]]] : [],
  ];
  const page = ids.slice(offset, offset + limit);
  const read = (fields: string[]): Promise<Row[]> => orm.allRows(model, page, fields);
  return await records(orm, { ...request, domain, limit }, read, () => ids.length);
}

async function search(orm: Orm, request: QueryRequest): Promise<Data> {
  const { model, domain = [], limit = PAGE, offset = 0, order } = request;
  const searching = orm.call<number[]>(model, "search", [domain], { limit, offset, order: stable(order) });
  const [found, total] = await Promise.all([searching, count(orm, request)]);
  const [ids, paging] = pageOf(found, offset, total);
  return { model, ...paging, ids };
}

/** Each group has its values by `groupby`, `count`, and its aggregates by their own text. */
export async function groupsOf(orm: Orm, model: string, grouping: Grouping): Promise<Record<string, unknown>[]> {
  const query = orm.capabilities.groupQuery(model, grouping);
  const groups = await orm.send<Record<string, unknown>[]>(query);
  return groups.map((group) => ({
    ...Object.fromEntries(grouping.groupby.map((by) => [by, group[by]])),
    count: group.__count ?? 0,
    ...Object.fromEntries(grouping.aggregates.map((aggregate) => [aggregate, group[query.keyOf(aggregate)]])),
  }));
}

async function readGroup(orm: Orm, request: QueryRequest): Promise<Data> {
  const { model, domain = [], limit = GROUPS, offset = 0, order } = request;
  const all = await orm.fields(model);
  const spelt = (given: string, byDefault: (type: string) => string | undefined): string => {
    const [, field, how] = given.match(/^(.*):(\w+)$/s) ?? [given, given];
    const { name, type } = fieldNamed(field, all);
    return [name, how ?? byDefault(type)].filter(Boolean).join(":");
  };
  const groupby = (request.groupby ?? []).map((by) =>
    spelt(by, (type) => type.startsWith("date") ? "month" : undefined)
  );
  const isGrouped = (name: string): boolean => groupby.some((by) => by.split(":")[0] === name);
  const asked = (request.fields ?? []).filter((name) => name !== "__count" && !isGrouped(name));
  const aggregates = asked.map((name) => spelt(name, () => "sum"));
  if (!orm.capabilities.choosesAggregates && aggregates.some((aggregate) => !aggregate.endsWith(":sum"))) {
    throw new Failure("unsupported", "This Odoo can only sum a field.");
  }
  const ordered = aggregates.reduce(
    (order, aggregate) => order?.replace(new RegExp(`\\b${aggregate.split(":")[0]}\\b(?!:)`), aggregate),
    order,
  );
  const found = await groupsOf(orm, model, { domain, groupby, aggregates, offset, limit: limit + 1, order: ordered });
  const shown = headWithin(found.slice(0, limit), PAGE_TOKENS);
  const groups = shown.map((group) => {
    for (const [index, aggregate] of aggregates.entries()) {
      const value = group[aggregate];
      delete group[aggregate];
      group[asked[index]] = value;
    }
    return group;
  });
  return { model, groups, ...terse({ next_offset: shown.length < found.length && offset + shown.length }) };
}

async function describe(orm: Orm, { model, fields: given, offset = 0, limit }: QueryRequest): Promise<Data> {
  const all = await orm.fields(model);
  const names = given?.length ? given.map((name) => fieldNamed(name, all).name) : [...all.keys()].sort();
  const described = names.slice(offset, limit && offset + limit).map((name) => {
    const { string: label, type, relation, required, readonly, selection } = fieldNamed(name, all);
    const choices = given?.length || selection?.length as number <= 12 ? selection : undefined;
    const options = choices && Object.fromEntries(choices);
    return [name, terse({ label, type, relation, required, readonly, selection: options })];
  });
  const [shown, paging] = pageOf(described, offset, names.length);
  return { model, ...paging, fields: Object.fromEntries(shown) };
}

const ACTIONS: Record<typeof QUERY_ACTIONS[number], (orm: Orm, request: QueryRequest) => Promise<Data>> = {
  search_read: searchRead,
  search,
  read,
  count: async (orm, request) => ({ model: request.model, count: await count(orm, request) }),
  read_group: readGroup,
  fields: describe,
};

export async function query(orm: Orm, action: typeof QUERY_ACTIONS[number], request: QueryRequest): Promise<Data> {
  await orm.fields(request.model);
  const { ids, domain = [] } = request;
  const narrowed = ids && action !== "read" ? { ...request, domain: [["id", "in", ids], ...domain] } : request;
  return await ACTIONS[action](orm, narrowed);
}
