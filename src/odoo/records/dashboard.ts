/** Live figures of the installed apps, as far as the user may read them. */
import type { BoardPlan, Selection } from "../../../profiles/dashboard.ts";
import type { ApprovalView, Board, DashboardCard, Figure } from "../../core/cards.ts";
import { failedWith } from "../../core/failure.ts";
import { fold } from "../../core/matching.ts";
import type { Data } from "../../core/result.ts";
import type { Orm } from "../client/orm.ts";
import { isDenial } from "../client/rpc.ts";
import { Filters, type Search } from "./filters.ts";
import { readCurrencies, readPlace, todayOf } from "./locale.ts";
import { groupsOf } from "./query.ts";

const BARS = 6;

async function figureOf(
  orm: Orm,
  model: string,
  { label, sum }: BoardPlan["figures"][0],
  search: Search,
): Promise<Figure> {
  const { domain, label: filter } = search;
  if (!sum || (await orm.fields(model)).get("currency_id")?.store === false) {
    return { label, filter, count: await orm.call(model, "search_count", [domain]) };
  }
  const groups = await groupsOf(orm, model, { domain, groupby: ["currency_id"], aggregates: [`${sum}:sum`] });
  const amounts = groups.filter(({ count }) => count).map((group) => ({
    amount: Number(Number(group[`${sum}:sum`]).toFixed(4)),
    currency: (group.currency_id as [number, string])[1] ?? "",
  }));
  return { label, filter, count: groups.reduce((total, { count }) => total + Number(count), 0), amounts };
}

/** The largest groups in Odoo's own order, and the rest as one. */
async function chartOf(
  orm: Orm,
  { model, chart: { title, by } }: BoardPlan,
  { domain }: Search,
): Promise<Board["chart"]> {
  const selection = new Map((await orm.fields(model)).get(by)?.selection);
  const place = (value: unknown): number => [...selection.keys()].indexOf(value as string);
  const groups = await groupsOf(orm, model, { domain, groupby: [by], aggregates: [] });
  const counts = new Map<string, number>();
  for (const { [by]: value, count } of groups.sort((a, b) => place(a[by]) - place(b[by]))) {
    const label = Array.isArray(value) ? value[1] : selection.get(value as string) ?? (value || "None");
    if (count) counts.set(label, (counts.get(label) ?? 0) + Number(count));
  }
  const all = [...counts].map(([label, count]) => ({ label, count }));
  if (all.length <= BARS) return { title, bars: all };
  const rest = new Set(all.toSorted((a, b) => b.count - a.count).slice(BARS - 1));
  const others = { label: "Others", count: [...rest].reduce((total, { count }) => total + count, 0) };
  return { title, bars: [...all.filter((bar) => !rest.has(bar)), others] };
}

/** `missing` gets the label of each part whose action or filter this Odoo lacks. */
async function boardOf(filters: Filters, plan: BoardPlan, missing: string[]): Promise<Board> {
  const { orm } = filters;
  const { app, model, action } = plan;
  await orm.fields(model);
  const read = async <T>(label: string, selection: Selection, work: (orm: Orm, search: Search) => Promise<T>) => {
    const search = await filters.search(model, selection);
    if (!search) return void missing.push(`${app}: ${label}`);
    const hasContext = Object.keys(search.context).length > 0;
    return await work(hasContext ? orm.withContext({ ...await orm.context(), ...search.context }) : orm, search);
  };
  const [chart = { title: plan.chart.title, bars: [] }, ...figures] = await Promise.all([
    read(plan.chart.title, plan.chart, (orm, search) => chartOf(orm, plan, search)),
    ...plan.figures.map((figure) => read(figure.label, figure, (orm, search) => figureOf(orm, model, figure, search))),
  ]);
  const url = orm.login.rpc.base + orm.capabilities.paths.action(action);
  return { app, url, figures: figures.filter((figure) => figure !== undefined), chart };
}

/** An app's name picks that app. Any other `name` is the title of them all. */
export async function dashboard(orm: Orm, name: string, approvals: ApprovalView[]): Promise<Data> {
  const { paths, boardPlans } = orm.capabilities;
  const plans = boardPlans(todayOf(orm));
  const filters = new Filters(orm.quiet);
  const missing: string[] = [];
  const named = plans.filter(({ app }) => fold(app) === fold(name));
  const read = (plan: BoardPlan): Promise<Board | undefined> =>
    boardOf(filters, plan, missing).catch((error) =>
      isDenial(error) || failedWith(error, "not_found") ? undefined : Promise.reject(error)
    );
  const found = await Promise.all((named.length ? named : plans).map(read));
  const boards = found.filter((board) => board !== undefined);
  const url = named.length && boards.length ? boards[0].url : orm.login.rpc.base + paths.home;
  const note = missing.length
    ? `Left out, since Odoo's filter is gone or cannot be read: ${missing.sort().join(", ")}.`
    : undefined;
  const about = { name, refreshed_at: new Date().toISOString(), url, boards, note };
  const amounts = boards.flatMap(({ figures }) => figures).flatMap(({ amounts = [] }) => amounts);
  const [place, currencies] = await Promise.all([
    readPlace(orm),
    readCurrencies(orm, "name", amounts.map(({ currency }) => currency)).then(Object.values),
  ]);
  const card: DashboardCard = { card_type: "dashboard", ...about, approvals, currencies, ...place };
  return {
    ...about,
    ...!boards.length && { note: "No such app is installed, or this user may not read it." },
    pending_approvals: approvals.map(({ approval: { id }, summary, expires }) => ({ id, summary, expires })),
    card,
  };
}
