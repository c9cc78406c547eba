// The bundled server over HTTP, on a free port of loopback.
import { request } from "node:http";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { browserFlags } from "./browser.ts";
import { eventually, Hands, RUN } from "./hands.ts";

export const message = (method, params = {}) => ({ jsonrpc: "2.0", id: 1, method, params });
export const INITIALIZE = message("initialize", {
  protocolVersion: "2025-11-25",
  capabilities: {},
  clientInfo: { name: "raw", version: "1" },
});

export const auditLines = (path) =>
  Deno.readTextFileSync(path).split("\n").filter(Boolean).map((line) => JSON.parse(line));

export class HttpHands {
  /** All that the server has written, on either stream. */
  output = "";
  #clients = [];

  static async start({ env = {}, args = [] } = {}) {
    const server = new HttpHands();
    server.folder = await Deno.realPath(await Deno.makeTempDir());
    server.token = env.ODOO_MCP_HTTP_TOKEN;
    server.child = new Deno.Command(Deno.execPath(), {
      args: [...RUN, "--headless", ...browserFlags(), "--transport", "streamable-http", "--bind-port", "0", ...args],
      env,
      cwd: server.folder,
      stdin: "null",
      stdout: "piped",
      stderr: "piped",
    }).spawn();
    server.heard = Promise.all([server.child.stdout, server.child.stderr].map(async (stream) => {
      for await (const text of stream.pipeThrough(new TextDecoderStream())) server.output += text;
    }));
    await eventually(
      "the server says its address",
      () => server.url = server.output.match(/(http:\S+)\n/)?.[1],
      60_000,
    );
    return server;
  }

  async client(name = "tests", client = new Client({ name, version: "1" })) {
    const headers = this.token ? { Authorization: `Bearer ${this.token}` } : {};
    const transport = new StreamableHTTPClientTransport(new URL(this.url), { requestInit: { headers } });
    await client.connect(transport);
    this.#clients.push(client);
    return Object.assign(new Hands(), { client, transport });
  }

  /** One request, with any headers. A body that is a list of texts is sent in chunks, with no Content-Length. */
  send(body, headers = {}, { method = "POST", path = "/mcp" } = {}) {
    const usual = { "Content-Type": "application/json", Accept: "application/json, text/event-stream" };
    return new Promise((resolve, reject) => {
      const options = { method, headers: { ...usual, ...headers }, agent: false };
      const sending = request(new URL(path, this.url), options, async (response) => {
        const text = (await Array.fromAsync(response.setEncoding("utf8"))).join("");
        resolve({ status: response.statusCode, headers: response.headers, text });
      }).on("error", reject);
      if (Array.isArray(body)) body.forEach((chunk) => sending.write(chunk));
      sending.end(Array.isArray(body) ? undefined : typeof body === "string" ? body : JSON.stringify(body));
    });
  }

  /** @returns the exit code. */
  stop() {
    return this.stopped ??= (async () => {
      this.child.kill("SIGTERM");
      await this.heard;
      return (await this.child.status).code;
    })();
  }

  async [Symbol.asyncDispose]() {
    await Promise.all(this.#clients.map((client) => client.close()));
    await this.stop();
    await Deno.remove(this.folder, { recursive: true });
  }
}
