/** Live figures of the installed apps, as far as the user may read them. */
import type { BoardPlan } from "../../../profiles/dashboard.ts";
import type { ApprovalView, Board, DashboardCard, Figure } from "../../core/cards.ts";
import { failedWith } from "../../core/failure.ts";
import { fold } from "../../core/matching.ts";
import type { Data } from "../../core/result.ts";
import type { Orm } from "../client/orm.ts";
import { isDenial } from "../client/rpc.ts";
import { groupsOf } from "./query.ts";

const BARS = 6;

async function figureOf(orm: Orm, plan: BoardPlan, figure: BoardPlan["figures"][0]): Promise<Figure> {
  const { label, sum } = figure;
  const domain = [...plan.domain ?? [], ...figure.domain];
  if (!sum) return { label, count: await orm.call(plan.model, "search_count", [domain]) };
  const groups = await groupsOf(orm, plan.model, { domain, groupby: ["currency_id"], aggregates: [`${sum}:sum`] });
  const amounts = groups.filter(({ count }) => count).map((group) => ({
    amount: Number(Number(group[`${sum}:sum`]).toFixed(4)),
    currency: (group.currency_id as [number, string])[1] ?? "",
  }));
  return { label, count: groups.reduce((total, { count }) => total + Number(count), 0), amounts };
}

/** The largest groups in Odoo's own order, and the rest as one. */
async function chartOf(orm: Orm, { model, domain = [], chart: { title, by } }: BoardPlan): Promise<Board["chart"]> {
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

async function boardOf(orm: Orm, plan: BoardPlan): Promise<Board> {
  await orm.fields(plan.model);
  const [chart, ...figures] = await Promise.all([
    chartOf(orm, plan),
    ...plan.figures.map((figure) => figureOf(orm, plan, figure)),
  ]);
  return { app: plan.app, url: orm.login.rpc.base + orm.capabilities.paths.action(plan.action), figures, chart };
}

/** An app's name picks that app. Any other `name` is the title of them all. */
export async function dashboard(orm: Orm, name: string, approvals: ApprovalView[]): Promise<Data> {
  const { paths, boardPlans } = orm.capabilities;
  const today = new Date().toLocaleDateString("sv", { timeZone: orm.place.tz ?? "UTC" });
  const plans = boardPlans(today);
  const named = plans.filter(({ app }) => fold(app) === fold(name));
  const read = (plan: BoardPlan): Promise<Board | undefined> =>
    boardOf(orm.quiet, plan).catch((error) =>
      isDenial(error) || failedWith(error, "not_found") ? undefined : Promise.reject(error)
    );
  const found = await Promise.all((named.length ? named : plans).map(read));
  const boards = found.filter((board) => board !== undefined);
  const url = named.length && boards.length ? boards[0].url : orm.login.rpc.base + paths.home;
  const about = { name, refreshed_at: new Date().toISOString(), url };
  const card: DashboardCard = { card_type: "dashboard", ...about, boards, approvals, ...orm.place };
  return {
    ...about,
    boards,
    ...!boards.length && { note: "No such app is installed, or this user may not read it." },
    pending_approvals: approvals.map(({ approval: { id }, summary, expires }) => ({ id, summary, expires })),
    card,
  };
}
