import { z } from "zod";
import { unquoted } from "../core/values.ts";
import * as viewing from "../odoo/actions/list_view.ts";
import * as searching from "../odoo/actions/search.ts";
import { describeElements } from "../odoo/screen/elements.ts";
import { flag, listOf, name, page, row } from "./arguments.ts";
import { defineAction } from "./tool.ts";

export const search = defineAction({
  name: "search",
  description:
    "Search the view, and get the first rows. clear first removes the facets in place, default filters too. " +
    'field picks what text searches in. filters, group_by ("date_order:month") and favorite go by name or label.',
  input: {
    text: z.coerce.string().max(1_000).optional(),
    clear: flag,
    field: name.optional(),
    filters: listOf(name).optional(),
    group_by: listOf(name).optional(),
    favorite: name.optional(),
  },
  effect: "reads",
  run: searching.search,
});

export const listView = defineAction({
  name: "list_view",
  description: "Work a view and get its data. view: list, kanban, pivot, graph, calendar, activity. " +
    'sort: "column desc". page: from 1, next, previous or last. expand: groups, or "all". select: rows, "all" (this page), "matching" or "none". ' +
    "move: a card to a column. add: start a card in that column. In a calendar these take an ISO time. list_field: a form's lines.",
  input: {
    view: name.optional(),
    sort: name.optional(),
    page: page.optional(),
    expand: z.preprocess((given) => given === true ? "all" : given, listOf(name)).optional(),
    select: listOf(row).optional(),
    move: z.preprocess(unquoted, z.strictObject({ card: row, to: name })).optional(),
    add: name.optional(),
    list_field: name.optional(),
  },
  async run(screen, request) {
    const scope = await viewing.listView(screen, request);
    const { select, move, add } = request;
    if (add) screen.worthShowing = true;
    if (select || move || add) return;
    screen.isDescribed = true;
    return await describeElements(screen, { scope, include: scope ? ["lists"] : ["facets", "rows", "pager"] });
  },
});
