/** The main job, through a real MCP client: three calls from the menu to a confirmed order. */
// @ts-types="@modelcontextprotocol/sdk/client/index"
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { withEnvironment } from "./setup/environment.ts";

const ORDER = {
  partner_id: "Azure Interior",
  order_line: [
    { product_id: "Large Desk", product_uom_qty: 3 },
    { product_id: "Cabinet with Doors", product_uom_qty: 2 },
  ],
};

await withEnvironment(async ([odoo]) => {
  const client = new Client({ name: "odoo-hands-demo", version: "1" });
  const args = ["run", "-A", "dist/odoo-hands.js", ...Deno.args];
  const env = { ...Deno.env.toObject(), ...await odoo };
  await client.connect(new StdioClientTransport({ command: Deno.execPath(), args, env }));

  async function call(name: string, input: Record<string, unknown>) {
    console.log(`\n→ ${name} ${JSON.stringify(input)}`);
    const start = performance.now();
    const { content, isError } = await client.callTool({ name, arguments: input }, undefined, { timeout: 300_000 });
    const [{ text }] = content as { text: string }[];
    if (isError) throw new Error(`${name} failed: ${text}`);
    const result = JSON.parse(text);
    const changes = [result, ...result.steps ?? []].flatMap(({ changes = [] }) => changes);
    console.log(`← ${["ok", ...changes].join("; ")} (${Math.round(performance.now() - start)} ms)`);
    return result;
  }

  try {
    const steps = [
      { open_menu: { path: "sale.menu_sale_quotations" } },
      { fill_form: { new: true, values: ORDER } },
      { click_button: { name: "action_confirm" } },
    ];
    const { location } = await call("run_steps", { steps });
    const { path } = await call("screenshot", {});
    console.log(`\nOrder ${location.name} is in state "${location.state}".\nScreenshot: ${path}`);
    return location.state === "sale" ? 0 : 1;
  } finally {
    await client.close();
  }
});
