// An MCP server under measurement.
import assert from "node:assert/strict";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

export class Server {
  /** The text of each result since this was last emptied. Tokens are counted afterwards, off the clock. */
  said = [];

  static async start({ command, args, env, cwd }) {
    const server = new Server();
    server.client = new Client({ name: "bench", version: "1" });
    const options = { command, args, cwd, env: { ...Deno.env.toObject(), ...env }, stderr: "ignore" };
    const transport = new StdioClientTransport(options);
    const start = performance.now();
    await server.client.connect(transport);
    server.startUp = performance.now() - start;
    server.pid = transport.pid;
    return server;
  }

  async call(name, args = {}, { fails = false } = {}) {
    const { content, isError = false } = await this.client.callTool({ name, arguments: args }, undefined, {
      timeout: 300_000,
    });
    const text = content.map((part) => part.text ?? "").join("\n");
    this.said.push(text);
    if (Deno.env.get("TEST_SHOW_CALLS")) console.error(`> ${name} ${JSON.stringify(args)}\n${text}`);
    assert.equal(isError, fails, `${name} ${JSON.stringify(args)} → ${text.slice(0, 2000)}`);
    return text;
  }

  [Symbol.asyncDispose]() {
    return this.client.close();
  }
}
