/** Working a view of many records: its kind, order, page, groups and selection. */
import { Failure } from "../../core/failure.ts";
import { fold, type Named, pickNamed } from "../../core/matching.ts";
import type { Screen } from "../screen/screen.ts";
import { moveEvent, startEvent } from "./calendar.ts";
import { findGroup, moveCard, startCard } from "./kanban.ts";
import { openLines } from "./lines.ts";
import { type Page, turnPage } from "./paging.ts";
import { expandPivot } from "./pivot.ts";
import { tableOf } from "./rows.ts";
import { prepareToLeave } from "./saving.ts";
import { select } from "./selection.ts";

export interface ListRequest {
  view?: string;
  sort?: string;
  page?: Page;
  expand?: string[];
  select?: (number | string)[];
  move?: { card: number | string; to: string };
  add?: string;
  list_field?: string;
}

/** Each group that is opened is a request, and a result could not hold more anyway. */
const MOST_GROUPS = 80;

async function switchView(screen: Screen, view: string, views: Named[]): Promise<void> {
  const wanted = fold(view) === "tree" ? "list" : view;
  if (screen.scene.location.view_type === fold(wanted)) return;
  if (!views.length) throw new Failure("not_found", "This screen has no other views. Open a menu first.");
  const { name } = pickNamed("view", wanted, views);
  await prepareToLeave(screen);
  await screen.click(`The ${name} view`, async () => (await screen.profile.views()).find((it) => it.name === name)?.el);
  if (screen.scene.location.view_type !== name) throw new Failure("not_found", `Odoo did not open the ${name} view.`);
}

async function sortBy(screen: Screen, sort: string, list?: string): Promise<void> {
  const [, name, direction = "asc"] = sort.match(/^(.*?)\s+(asc|desc)$/is) ?? [sort, sort];
  const column = async () => pickNamed("column", name, (await tableOf(screen, list)).columns);
  for (let clicks = 0;; clicks++) {
    const { order, sorter } = await column();
    if (order === direction.toLowerCase()) return;
    if (!sorter || clicks === 2) throw new Failure("readonly", `Odoo cannot sort by ${name} here.`);
    await screen.click(`The column ${name}`, async () => (await column()).sorter);
  }
}

async function open(screen: Screen, name: string): Promise<void> {
  screen.step(`Opening ${name}`);
  const group = async () => findGroup(await tableOf(screen), name);
  if ((await group()).opener) await screen.click(`The group ${name}`, async () => (await group()).opener);
  if ((await group()).folded && (await group()).count) throw new Failure("readonly", `Odoo did not open ${name}.`);
}

async function expand(screen: Screen, names: string[]): Promise<void> {
  const isPivot = Boolean((await tableOf(screen)).headers);
  for (const name of names) {
    if (isPivot) {
      await expandPivot(screen, name);
      continue;
    }
    if (name !== "all") {
      // A group within a group is listed only once that one is open.
      const levels = name.split(" > ");
      for (const depth of levels.keys()) await open(screen, levels.slice(0, depth + 1).join(" > "));
      continue;
    }
    for (let opened = 0;; opened++) {
      const next = (await tableOf(screen)).groups?.find(({ folded, count }) => folded && count);
      if (!next) break;
      if (opened === MOST_GROUPS) throw new Failure("too_large", `${MOST_GROUPS} groups were opened. Name the others.`);
      await open(screen, next.name);
    }
  }
}

/** Odoo selects every record of a search by way of a row, so a list whose groups are all folded has to show one. */
async function showSomeRow(screen: Screen): Promise<void> {
  for (;;) {
    const { rows, groups } = await tableOf(screen);
    const next = groups?.find(({ folded, count }) => folded && count);
    if (rows.length || !next) return;
    await open(screen, next.name);
  }
}

/** @returns the technical name of the x2many field that was worked on, if any. */
export async function listView(screen: Screen, request: ListRequest): Promise<string | undefined> {
  const { view, sort, page, move, add, list_field } = request;
  screen.require("records");
  // Asked for first, so that a profile with no views answers `unsupported` whatever the request.
  const views = await screen.profile.views();
  if (list_field && (view ?? request.expand ?? request.select ?? move ?? add) !== undefined) {
    throw new Failure("bad_argument", "With list_field only page and sort apply.");
  }
  const list = list_field && (await openLines(screen, list_field)).name;
  if (view) await switchView(screen, view, views);
  if (sort) await sortBy(screen, sort, list);
  if (page) await turnPage(screen, page, list);
  if (request.expand) await expand(screen, request.expand);
  if (request.select?.[0] === "matching") await showSomeRow(screen);
  if (request.select) await select(screen, request.select);
  const calendar = (move || add) && await screen.profile.calendar();
  if (move) await (calendar ? moveEvent(screen, calendar, move.card, move.to) : moveCard(screen, move.card, move.to));
  if (add) await (calendar ? startEvent(screen, calendar, add) : startCard(screen, add));
  return list;
}
