import type { Config } from "../core/config.ts";
import { isRecord } from "../core/result.ts";
import { unquoted } from "../core/values.ts";
import type { Stage } from "../tour/scenario/player.ts";
import type { ReadOptions } from "../tour/scenario/read.ts";
import { runSteps } from "../tour/steps.ts";
import { listOf, object } from "./arguments.ts";
import { defineTool, type Tool } from "./tool.ts";

/** It runs the other tools, so the catalog hands it those. */
export function stepsTool(toolsOf: (config: Config) => ReadOptions["tools"], jobFor: Stage["jobFor"]): Tool {
  return defineTool({
    name: "run_steps",
    description: 'Several calls in one, until one fails: [{"open_menu":{"path":"…"}},{"fill_form":{…},"as":"order"},' +
      '{"click_button":{…},"fails":"odoo_error"}]. Later steps may use ${order.id}, ${order.name} and ${variable}.',
    input: { steps: listOf(object, 1), variables: object.optional() },
    effect: "destroys",
    more: "The leading steps are shown. get_elements reads the screen.",
    // Each step has a line of its own, in which its passwords are known.
    logged: (args) => ({ steps: isRecord(args) ? [unquoted(args.steps) ?? []].flat().length : 0 }),
    run: (call, request, submit) => runSteps(call, request, { tools: toolsOf(call.session.config), jobFor, submit }),
  });
}
