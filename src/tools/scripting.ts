import { z } from "zod";
import { DocumentGone, ScriptError } from "../browser/tab.ts";
import { Failure } from "../core/failure.ts";
import { defineAction } from "./tool.ts";

export const evaluateJs = defineAction({
  maySeeSecrets: true,
  name: "evaluate_js",
  description: "Evaluate a JavaScript expression in the page. A promise is awaited; the value is in result.",
  input: { expression: z.string().min(1) },
  effect: "destroys",
  more: "Return less from the expression.",
  refusal: ({ allowJs }) =>
    allowJs ? undefined : "A person can allow it by starting odoo-hands with ODOO_MCP_ALLOW_JS=1.",
  async run(screen, { expression }) {
    screen.deadline.beginGesture();
    await screen.emit("evaluate");
    screen.deadline.waitingFor = "the expression";
    const result = await screen.tab.evaluate(expression, screen.signal).catch((error) => {
      if (error instanceof ScriptError) throw new Failure("bad_argument", `The expression failed: ${error.message}`);
      if (!(error instanceof DocumentGone)) throw error;
    });
    await screen.settle();
    return { result: result ?? null };
  },
});
