/** How many records the open list or kanban stands for, and the sums of its amounts, as Odoo's server gives them. */
import type { Screen } from "../odoo/screen/screen.ts";
import type { Figures } from "./places.ts";

export async function readFigures({ profile, orm: { quiet: orm } }: Screen): Promise<Figures | undefined> {
  const { search } = await profile.searchBar(0) ?? {};
  if (!search) return undefined;
  const { model, domain, context } = search;
  const [count, fields, table] = await Promise.all([
    orm.call<number>(model, "search_count", [domain], { context }),
    orm.fields(model),
    profile.table(0),
  ]);
  const aggregates = (table?.columns ?? []).flatMap(({ name }) => {
    const { type = "", store } = fields.get(name) ?? {};
    return store && ["monetary", "float"].includes(type) ? `${name}:sum` : [];
  });
  const { keyOf, ...call } = orm.capabilities.groupQuery(model, { domain, groupby: [], aggregates });
  const groups = aggregates.length && await orm.withContext(context).attempt<Record<string, number>[]>(call);
  const sums = Array.isArray(groups) ? groups[0] ?? {} : {};
  const totals = aggregates.filter((aggregate) => keyOf(aggregate) in sums)
    .map((aggregate) => [aggregate.split(":")[0], Number(Number(sums[keyOf(aggregate)]).toFixed(2))]);
  return { count, totals: Object.fromEntries(totals) };
}
