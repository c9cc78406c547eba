/** What a crawl has to say of each menu: by itself, or beside the crawl of another Odoo. */
import { MENUS } from "../../profiles/renames.ts";
import type { Verdict } from "../tour/scenario/verdict.ts";
import { type CheckedMenu, type Figures, type Finding, type Visit, whereOf } from "./places.ts";

/** What each kind of remark is called, in the order in which a report has them, and whether it fails its menu. */
export const KINDS = {
  "broken": true,
  "newly broken": true,
  "gone": true,
  "other figures": true,
  "much slower": true,
  "broken on both": false,
  "failed once": false,
  "not checked": false,
};

export interface Remark {
  kind: keyof typeof KINDS;
  where: string;
  text: string;
  finding?: Finding;
}

export interface MenuResult {
  path: string;
  screens: number;
  seconds: number;
  remarks: Remark[];
}

/** A screen is much slower if it takes both this many times as long and this much longer. */
const SLOWER = { times: 3, ms: 1_000 };

function remarksOn(menu: CheckedMenu, visit: Visit, broken: Remark["kind"]): Remark[] {
  const [where, { finding, reason, once }] = [whereOf(menu, visit), visit];
  if (finding) return [{ kind: broken, where, text: finding.error, finding }];
  return reason
    ? [{ kind: "not checked", where, text: reason }]
    : once
    ? [{ kind: "failed once", where, text: once }]
    : [];
}

function resultOf({ path, visits }: CheckedMenu, remarks: Remark[]): MenuResult {
  return { path, screens: visits.length, seconds: visits.reduce((sum, { ms }) => sum + ms, 0) / 1000, remarks };
}

export function resultsOf(menus: CheckedMenu[]): MenuResult[] {
  return menus.map((menu) => resultOf(menu, menu.visits.flatMap((visit) => remarksOn(menu, visit, "broken"))));
}

type Named = Pick<CheckedMenu, "path" | "xmlid">;

/** The same menu in another Odoo: by its xmlid, else by its path, else by a path that Odoo has renamed it to. */
export function counterpartOf<Menu extends Named>({ path, xmlid }: Named, others: Menu[]): Menu | undefined {
  const paths = [path, ...MENUS.filter((names) => names.includes(path)).flat()];
  return others.find((other) => xmlid && other.xmlid === xmlid) ??
    paths.values().map((wanted) => others.find((other) => other.path === wanted)).find(Boolean);
}

function otherFigures(before: Figures, after: Figures): string[] {
  const shared = Object.keys(before.totals).filter((name) => name in after.totals);
  return [
    ["records", before.count, after.count],
    ...shared.map((name) => [name, before.totals[name], after.totals[name]]),
  ]
    .filter(([, one, other]) => one !== other).map(([name, one, other]) => `${name}: ${one} → ${other}`);
}

/** A place may be missing only because the way to it is broken or has no record, which is told already. */
function isGone({ key }: Visit, { visits }: CheckedMenu): boolean {
  const opened = (wanted: string): boolean =>
    visits.some(({ key, finding, reason }) => key === wanted && !finding && !reason);
  if (/^(tab|report):/.test(key)) return opened("record");
  return /^(view|filter):/.test(key) && opened("");
}

function comparedMenu(before: CheckedMenu | undefined, after: CheckedMenu): MenuResult {
  const twinIn = (menu: CheckedMenu | undefined, { key, at }: Visit): Visit | undefined =>
    menu?.visits.find((other) => other.key === key) ?? menu?.visits.find((other) => other.at === at);
  const remarks = after.visits.flatMap((visit): Remark[] => {
    const twin = twinIn(before, visit);
    const isSlower = twin && !twin.finding && !twin.reason &&
      visit.ms > Math.max(twin.ms * SLOWER.times, twin.ms + SLOWER.ms);
    const own = remarksOn(after, visit, twin?.finding ? "broken on both" : "newly broken");
    return own.length || !isSlower
      ? own
      : [{ kind: "much slower", where: whereOf(after, visit), text: `${twin.ms} → ${visit.ms} ms` }];
  });
  for (const visit of before?.visits ?? []) {
    const isOpenAlready = after.opensOn?.includes(visit.key);
    if (twinIn(after, visit) || isOpenAlready || !isGone(visit, after)) continue;
    remarks.push({ kind: "gone", where: whereOf(after, visit), text: "Only the first Odoo has it." });
  }
  const figures = before?.figures && after.figures ? otherFigures(before.figures, after.figures) : [];
  if (figures.length) remarks.push({ kind: "other figures", where: after.path, text: figures.join("; ") });
  return resultOf(after, remarks);
}

/** What has become of the menus of `before` in `after`. A menu that only `after` has is judged by itself. */
export function comparedResults(before: CheckedMenu[], after: CheckedMenu[]): MenuResult[] {
  const earlier = new Map(before.map((menu) => [counterpartOf(menu, after), menu]));
  const gone = before.filter((menu) => !counterpartOf(menu, after)).map(({ path }) =>
    resultOf({ path, visits: [] }, [{ kind: "gone", where: path, text: "Only the first Odoo has this menu." }])
  );
  return [...after.map((menu) => comparedMenu(earlier.get(menu), menu)), ...gone];
}

export function verdictOf({ path, seconds, remarks }: MenuResult): Verdict {
  const lines = ({ kind, where, text, finding }: Remark): string[] => [
    `${kind}: ${where}: ${text}`,
    ...(["addon", "picture", "scenario"] as const).flatMap((name) =>
      finding?.[name] ? `  ${name}: ${finding[name]}` : []
    ),
  ];
  const fault = remarks.find(({ kind }) => KINDS[kind]);
  const summary = fault ? lines(fault)[0].split("\n")[0] : "";
  const details = remarks.flatMap(lines).join("\n");
  return { file: path, name: path, status: fault ? "failed" : "passed", seconds, summary, details };
}
