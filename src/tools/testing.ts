import * as expecting from "../odoo/expect/expect.ts";
import { object } from "./arguments.ts";
import { defineTool } from "./tool.ts";

export const expect = defineTool({
  name: "expect",
  description: 'Assert, as a recorded step: fields ({"state":"sale","order_line":2,"order_line[0].name":' +
    '{"contains":"Desk"}}), rows (a count, or cells), and the texts dialog, notification, text, error (the last refusal).',
  input: { checks: object },
  toolset: "testing",
  run: async (call, { checks }) => await expecting.expect(await call.rest(), checks),
});
