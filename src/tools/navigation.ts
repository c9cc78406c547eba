import { z } from "zod";
import * as navigation from "../odoo/actions/navigation.ts";
import * as rows from "../odoo/actions/rows.ts";
import { id, name, row } from "./arguments.ts";
import { defineAction } from "./tool.ts";

export const openMenu = defineAction({
  name: "open_menu",
  description: 'Open a menu by path ("Sales > Orders > Quotations"; levels may be skipped) or xmlid.',
  input: { path: name },
  startsAnywhere: true,
  run: (screen, { path }) => navigation.openMenu(screen, path),
});

export const openRecord = defineAction({
  name: "open_record",
  description:
    "Open a record's form, by res_id or name. With neither: a blank form, or the list or kanban of the model.",
  input: {
    model: name,
    res_id: id.optional(),
    name: name.optional(),
    view_type: z.enum(["form", "list", "kanban"]).optional(),
  },
  startsAnywhere: true,
  run: (screen, { model, res_id, name, view_type }) => navigation.openRecord(screen, model, res_id ?? name, view_type),
});

export const openUrl = defineAction({
  name: "open_url",
  description: "Open a path on the Odoo host, such as /my/orders.",
  input: { path: z.string().trim().min(1) },
  startsAnywhere: true,
  run: (screen, { path }) => navigation.openUrl(screen, path),
});

export const clickRow = defineAction({
  name: "click_row",
  description:
    "Open a row or card by number (from 0) or text; in a search dialog, pick it. list_field: a form's lines.",
  input: { index_or_text: row, list_field: name.optional() },
  run: (screen, { index_or_text, list_field }) => rows.clickRow(screen, index_or_text, list_field),
});
