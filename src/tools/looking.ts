import { z } from "zod";
import { clip, headWithin, RESULT_TOKENS } from "../core/budget.ts";
import { terse } from "../core/result.ts";
import { describeElements, PARTS } from "../odoo/screen/elements.ts";
import { saveScreenshot } from "../odoo/screen/screenshot.ts";
import { count, flag, listOf, name } from "./arguments.ts";
import { defineReading, defineTool } from "./tool.ts";

export const whereAmI = defineTool({
  name: "where_am_i",
  description: "The current location, and the notifications on screen.",
  input: {},
  async run(call) {
    const screen = await call.currentScreen();
    call.showsCompany = true;
    const notices = screen.tab.dialog ? [] : await screen.profile.notices();
    return terse({ notifications: notices.map(({ text }) => text) });
  },
});

export const getElements = defineReading({
  name: "get_elements",
  description:
    "Read the screen or top dialog: fields, buttons, lines, rows. scope: page, dialog, a tab, a settings section or an x2many " +
    "field. Empty fields are only named, unless include_empty. include text or buttons: all that shows. offset pages what was cut.",
  input: {
    scope: name.optional(),
    include: listOf(z.enum(PARTS)).optional(),
    include_empty: flag,
    offset: count.optional(),
  },
  run: describeElements,
});

export const screenshot = defineReading({
  name: "screenshot",
  description: "Take a picture, and save it as a PNG under the output folder.",
  input: { path: name.optional(), full_page: flag },
  run: (screen, { path, full_page }, { session }) => saveScreenshot(screen, session.config.outputDir, path, full_page),
});

/** The end of a traceback names the cause. */
const TRACEBACK_LENGTH = 5_000;

export const getErrors = defineTool({
  name: "get_errors",
  description: "The numbered log of RPC errors, script errors and warnings, with server tracebacks. " +
    "since: only those after that number.",
  input: { since: count.optional(), clear: flag },
  run({ session: { journal } }, { since = 0, clear }) {
    journal.markReported();
    const entries = journal.since(since).map(({ failure: _, traceback = "", message, ...entry }) =>
      terse({
        ...entry,
        message: clip(message, 1_500),
        traceback: traceback.length > TRACEBACK_LENGTH ? `…${traceback.slice(-TRACEBACK_LENGTH)}` : traceback,
      })
    );
    const errors = entries.slice(0, Math.max(1, headWithin(entries, RESULT_TOKENS - 300).length));
    const last = errors.at(-1)?.n ?? since;
    if (clear) journal.clear(last);
    const more = errors.length < entries.length && `${entries.length} in all: get_errors {since:${last}}`;
    return Promise.resolve({ errors, ...terse({ more }) });
  },
});
