/** Checks a built odoo-hands, given as a command, on a machine with a browser and no Odoo. */
import assert from "node:assert/strict";
// @ts-types="@modelcontextprotocol/sdk/client/index"
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
// @ts-types="@modelcontextprotocol/sdk/client/stdio"
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { VERSION } from "../src/core/version.ts";
import { freePort } from "./setup/shell.ts";

const [program, ...args] = Deno.args;
const command = await Deno.realPath(program);
const cwd = await Deno.makeTempDir();
const env = { ...Deno.env.toObject(), ODOO_URL: `http://127.0.0.1:${freePort()}` };

const { stdout } = await new Deno.Command(command, { args: [...args, "doctor"], cwd, env }).output();
assert.match(new TextDecoder().decode(stdout), /^ok +browser.*\nFAIL +Odoo/);

const client = new Client({ name: "smoke", version: "1" });
await client.connect(new StdioClientTransport({ command, args, cwd, env }));
assert.equal(client.getServerVersion()?.version, VERSION);
assert.ok((await client.listTools()).tools.some(({ name }) => name === "fill_form"));
assert.match(JSON.stringify(await client.readResource({ uri: "ui://odoo-hands/browse" })), /<main>/);
assert.match(JSON.stringify(await client.callTool({ name: "where_am_i" })), /unreachable/);
await client.close();

const call = (...words: string[]): Promise<Deno.CommandOutput> =>
  new Deno.Command(command, { args: [...args, "call", ...words, "--session", `smoke-${Deno.pid}`], cwd, env }).output();
const said = async (...words: string[]): Promise<string> => new TextDecoder().decode((await call(...words)).stdout);
assert.match(await said("recording"), /"ok":true/);
assert.match(await said("where_am_i"), /unreachable/);
assert.equal((await call("disconnect")).code, 0);
assert.match(await said("--skill"), /^name: odoo-hands$/m);
console.log(`${program} starts a browser, serves MCP, and takes a call from the shell.`);
