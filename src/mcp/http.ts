/** Streamable HTTP: lets a request in, and hands it to its client. */
// @ts-types="@modelcontextprotocol/sdk/server/requestBody"
import { readRequestBody } from "@modelcontextprotocol/sdk/server/requestBody.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import { ErrorCode, isInitializeRequest } from "@modelcontextprotocol/sdk/types.js";
import type { Config } from "../core/config.ts";
import { until } from "../core/deadline.ts";
import { Failure, messageOf } from "../core/failure.ts";
import type { HttpOptions } from "../core/http_options.ts";
import { HttpClient } from "./http_client.ts";
import { guard, refusal } from "./http_guard.ts";

const PATH = "/mcp";
const METHODS = ["GET", "POST", "DELETE"];
const MAX_BODY_BYTES = 4 * 1024 * 1024;
/** How long `close` waits for the last responses to be sent. */
const FLUSHING_MS = 1_000;

/** @returns the JSON of a POST, or its refusal. */
async function bodyOf(request: Request): Promise<unknown> {
  try {
    const body = await readRequestBody(request, MAX_BODY_BYTES);
    return body.tooLarge ? refusal(413, `A request may have ${MAX_BODY_BYTES} bytes.`) : JSON.parse(body.text);
  } catch {
    return refusal(400, "The body is not JSON.", {}, ErrorCode.ParseError);
  }
}

export class HttpServer {
  readonly #clients = new Map<string, HttpClient>();
  readonly #server: Deno.HttpServer<Deno.NetAddr>;
  #isClosed = false;

  /** Starts listening. @throws `bad_argument` for an address that cannot be had. */
  constructor(readonly config: Config, readonly options: HttpOptions) {
    const { host, port } = options;
    try {
      const address = { hostname: host.replace(/^\[|\]$/g, ""), port, onListen(): void {} };
      this.#server = Deno.serve(address, (request, info) => this.#handle(request, info));
    } catch (error) {
      const cure = "Pass another --bind-host or --bind-port.";
      throw new Failure("bad_argument", `Cannot listen on ${host}:${port}: ${messageOf(error)}. ${cure}`);
    }
  }

  get url(): string {
    return `http://${this.options.host}:${this.#server.addr.port}${PATH}`;
  }

  async #handle(request: Request, info: Deno.ServeHandlerInfo): Promise<Response> {
    const refused = guard(request.headers, this.options, this.config.httpToken);
    if (refused) return refused;
    if (URL.parse(request.url)?.pathname !== PATH) return refusal(404, `MCP is served at ${PATH}.`);
    if (!METHODS.includes(request.method)) return refusal(405, "Method not allowed.", { Allow: METHODS.join(", ") });
    const body = request.method === "POST" ? await bodyOf(request) : undefined;
    if (body instanceof Response) return body;
    const key = request.headers.get("mcp-session-id");
    if (key === null) return await this.#admit(request, body);
    const client = this.#clients.get(key);
    if (!client || client.isClosed) return refusal(404, "This session has ended. Initialize a new one.", {}, -32_001);
    return await client.handle(request, body, info);
  }

  async #admit(request: Request, body: unknown): Promise<Response> {
    if (!isInitializeRequest(body)) return refusal(400, "Send initialize first, and then its Mcp-Session-Id header.");
    const { maxClients, idleMs } = this.options;
    while (this.#clients.size >= maxClients) {
      // Many clients leave without a DELETE.
      const leaver = this.#clients.values().find((client) => client.isClosed || client.hasLeft);
      if (!leaver) return refusal(503, `All ${maxClients} places for clients are taken (--max-clients). Try later.`);
      await leaver.close();
    }
    if (this.#isClosed) return refusal(503, "The server is shutting down.");
    const client: HttpClient = new HttpClient(this.config, idleMs, () => this.#clients.delete(client.key));
    this.#clients.set(client.key, client);
    const response = await client.handle(request, body);
    if (!response.headers.has("mcp-session-id")) await client.close();
    return response;
  }

  /** Ends every client's browser. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.all([...this.#clients.values()].map((client) => client.close()));
    await until(this.#server.shutdown(), AbortSignal.timeout(FLUSHING_MS)).catch(() => {});
  }
}
