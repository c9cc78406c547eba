/** One MCP client over HTTP, with a session, a browser and a folder of its own. */
import { join } from "node:path";
// @ts-types="@modelcontextprotocol/sdk/server/webStandardStreamableHttp"
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import { CancelledNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import type { Config } from "../core/config.ts";
import { Pipeline } from "../odoo/session/pipeline.ts";
import { Session, sessionId } from "../odoo/session/session.ts";
import { serveOn } from "./server.ts";

function configOf(id: string, config: Config): Config {
  const outputDir = join(config.outputDir, "clients", id);
  return {
    ...config,
    outputDir,
    videoDir: config.videoDir && join(config.videoDir, id),
    // The working folder is left out, since the other clients' files may lie in it.
    uploadDirs: [join(config.outputDir, "uploads"), outputDir],
  };
}

export class HttpClient {
  /** The `Mcp-Session-Id`. Whoever has it acts as this client, so no log or path has it. */
  readonly key: string = crypto.randomUUID();
  readonly #transport = new WebStandardStreamableHTTPServerTransport({
    sessionIdGenerator: () => this.key,
    onsessionclosed: () => this.close(),
  });
  readonly #pipeline: Pipeline;
  readonly #ready: Promise<unknown>;
  #hasHungUp = false;
  #idle?: ReturnType<typeof setTimeout>;
  #closing?: Promise<void>;

  constructor(config: Config, readonly idleMs: number, readonly onClosed: () => void) {
    const id = sessionId();
    this.#pipeline = new Pipeline(new Session(configOf(id, config), id));
    this.#pipeline.onCallEnd = () => this.#restartIdle();
    this.#ready = serveOn(this.#transport, this.#pipeline);
  }

  /** Whether it has closed its GET stream, has no call running, and has sent no request since. */
  get hasLeft(): boolean {
    return this.#hasHungUp && !this.#pipeline.isBusy;
  }

  get isClosed(): boolean {
    return this.#closing !== undefined;
  }

  async handle(request: Request, parsedBody: unknown, info?: Deno.ServeHandlerInfo): Promise<Response> {
    await this.#ready;
    // A GET is no sign of use: an idle client also opens its event stream, and reopens it after a break.
    if (request.method !== "GET") this.#restartIdle();
    this.#hasHungUp = false;
    const response = await this.#transport.handleRequest(request, { parsedBody });
    if (request.method === "GET" && response.ok) info?.completed.catch(() => {}).then(() => this.#hasHungUp = true);
    // A cancelled call gets no answer, so nothing else would end its stream.
    const requestId = CancelledNotificationSchema.safeParse(parsedBody).data?.params.requestId;
    if (requestId !== undefined && response.ok) this.#transport.closeSSEStream(requestId);
    return response;
  }

  #restartIdle(): void {
    clearTimeout(this.#idle);
    if (this.isClosed) return;
    this.#idle = setTimeout(() => this.#pipeline.isBusy || this.close(), this.idleMs);
  }

  close(): Promise<void> {
    clearTimeout(this.#idle);
    return this.#closing ??= this.#pipeline.close().catch(console.error)
      .then(() => this.#transport.close()).finally(this.onClosed);
  }
}
