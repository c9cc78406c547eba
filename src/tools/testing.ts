import { z } from "zod";
import { clip } from "../core/budget.ts";
import { terse } from "../core/result.ts";
import * as expecting from "../odoo/actions/expect/expect.ts";
import { exportRecording } from "../tour/export.ts";
import * as running from "../tour/run.ts";
import { flag, name, object } from "./arguments.ts";
import { defineAction, defineTool } from "./tool.ts";

export const expect = defineTool({
  name: "expect",
  description: 'Assert, as a recorded step: fields ({"state":"sale","order_line":2,"order_line[0].name":' +
    '{"contains":"Desk"}}), rows (a count, or cells), and the texts dialog, notification, text, error (the last refusal).',
  input: { checks: object },
  toolset: "testing",
  async run(call, { checks }) {
    const screen = await call.settledScreen({ tool: "expect", args: { checks } });
    return await expecting.expect(screen, checks, call.session.refusal);
  },
});

export const exportTour = defineTool({
  name: "export_tour",
  description: "Write the recorded steps as a tour (JS, HttpCase, manifest line for addon module), " +
    "a scenario for odoo-hands run, or an HTML report with screenshots.",
  input: { name, format: z.enum(["tour", "scenario", "report"]).optional(), module: name.optional() },
  toolset: "testing",
  run: ({ session }, request) => exportRecording(session, request),
});

export const runTour = defineAction({
  name: "run_tour",
  description: "Run the recording, a tour by name, or steps_js (a JS array) in Odoo's tour engine. It really acts.",
  input: { name: name.optional(), steps_js: z.string().min(1).max(1_000_000).optional() },
  toolset: "testing",
  effect: "destroys",
  isStep: () => false,
  run(screen, request, { session }) {
    // Odoo's engine makes the gestures, so a cancel has to end it at once.
    screen.deadline.onCancel = "stop";
    screen.deadline.beginGesture();
    return running.runTour(screen, session, request);
  },
});

export const recording = defineTool({
  name: "recording",
  description: "List the recorded steps. clear starts afresh. watch also records what a person does in the window.",
  input: { clear: flag, watch: flag },
  toolset: "testing",
  more: `export_tour with format "scenario" writes them all.`,
  async run(call, { clear, watch }) {
    const { session } = call;
    await session.watcher.pause();
    if (clear) session.record();
    if (watch && !await (await call.settledScreen()).connection.odooTab.browser.hasWindow()) {
      session.journal.note("the browser has no window: connect with headless:false opens one");
    }
    const watching = session.watcher.isOn = watch ?? session.watcher.isOn;
    return { steps: session.recording?.steps.map(({ words }) => clip(words, 200)) ?? [], ...terse({ watching }) };
  },
});
