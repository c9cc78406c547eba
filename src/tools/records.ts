import { z } from "zod";
import * as chatting from "../odoo/actions/chatter.ts";
import * as companies from "../odoo/actions/companies.ts";
import * as explaining from "../odoo/records/explain/explain.ts";
import { count, listOf, name, object, row } from "./arguments.ts";
import { defineAction, defineTool } from "./tool.ts";

export const chatter = defineAction({
  name: "chatter",
  description:
    "The open record's chatter, or Discuss conversation. message (mails the followers) and note take text and mention; attach and download, file; " +
    "activity, text and its form's values; done, the activity's number or text and a feedback text.",
  input: {
    action: z.enum(Object.keys(chatting.ACTIONS) as chatting.ChatterRequest["action"][]),
    text: z.string().optional(),
    mention: listOf(name, 0, 20).optional(),
    file: name.optional(),
    values: object.optional(),
    activity: row.optional(),
  },
  effect: "destroys",
  isStep: ({ action }) => action !== "read",
  run: chatting.chatter,
});

export const switchCompany = defineTool({
  name: "switch_company",
  description: "Make another of the user's companies the current one.",
  input: { name },
  effect: "edits",
  async run(call, { name }) {
    call.showsCompany = true;

    await companies.switchCompany(await call.beginAction({ tool: "switch_company", args: { name } }), name);
  },
});

export const explain = defineAction({
  name: "explain",
  description:
    'Why a field, button, tab, menu ("A > B") or record ("model,id") is hidden, read-only, required or denied for this user.',
  input: { name, line: count.optional(), list_field: name.optional() },
  effect: "reads",
  isStep: () => false,
  run: explaining.explain,
});
