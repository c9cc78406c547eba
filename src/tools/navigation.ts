import { z } from "zod";
import * as navigation from "../odoo/navigation.ts";
import * as rows from "../odoo/rows.ts";
import * as searching from "../odoo/search.ts";
import { flag, id, name } from "./arguments.ts";
import { defineAction } from "./tool.ts";

export const openMenu = defineAction({
  name: "open_menu",
  description: 'Open a menu by path ("Sales > Orders > Quotations"; levels may be skipped) or xmlid.',
  input: { path: name },
  run: (screen, { path }) => navigation.openMenu(screen, path),
});

export const openRecord = defineAction({
  name: "open_record",
  description: "Open a record's form. Without res_id: a blank form, or the list or kanban of the model.",
  input: { model: name, res_id: id.optional(), view_type: z.enum(["form", "list", "kanban"]).optional() },
  run: (screen, { model, res_id, view_type }) => navigation.openRecord(screen, model, res_id, view_type),
});

export const openUrl = defineAction({
  name: "open_url",
  description: "Open a path on the Odoo host, such as /my/orders.",
  input: { path: z.string().trim().min(1) },
  run: (screen, { path }) => navigation.openUrl(screen, path),
});

export const search = defineAction({
  name: "search",
  description: "Search the list or kanban, and get the first rows. clear first removes the facets in place, " +
    "default filters too. field picks what to search in.",
  input: { text: z.coerce.string().max(1_000).optional(), clear: flag, field: name.optional() },
  effect: "reads",
  run: searching.search,
});

export const clickRow = defineAction({
  name: "click_row",
  description:
    "Open a row or card by number (from 0) or text; in a search dialog, pick it. list_field: a form's lines.",
  input: { index_or_text: z.union([z.int().min(0), name]), list_field: name.optional() },
  run: (screen, { index_or_text, list_field }) => rows.clickRow(screen, index_or_text, list_field),
});
