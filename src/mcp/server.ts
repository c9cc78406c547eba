import { fileURLToPath } from "node:url";
// @ts-types="@modelcontextprotocol/sdk/server/index"
import { Server } from "@modelcontextprotocol/sdk/server/index.js";
// @ts-types="@modelcontextprotocol/sdk/shared/transport"
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import { CallToolRequestSchema, type CallToolResult, ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { APPS_EXTENSION, CARD_MIME_TYPE, uriOf } from "../cards/pages.ts";
import type { Result } from "../core/result.ts";
import { VERSION } from "../core/version.ts";
import type { Job, Pipeline } from "../odoo/session/pipeline.ts";
import { INSTRUCTIONS, jobFor, offeredTools } from "../tools/catalog.ts";
import { jsonSchemaOf, type Tool } from "../tools/tool.ts";
import { serveResources } from "./resources.ts";

const ANNOTATIONS: Record<Tool["effect"], object> = {
  reads: { readOnlyHint: true },
  edits: { readOnlyHint: false, destructiveHint: false },
  destroys: { readOnlyHint: false, destructiveHint: true },
};

const YES_OR_NO = {
  type: "object" as const,
  properties: { approve: { type: "boolean" as const, title: "Approve", default: false } },
  required: ["approve"],
};

function render({ body, isError, png, card }: Result): CallToolResult {
  const image = png ? [{ type: "image" as const, data: png, mimeType: "image/png" }] : [];
  return {
    content: [{ type: "text", text: JSON.stringify(body) }, ...image],
    ...isError && { isError },
    ...card && { _meta: { ...card } },
  };
}

function hostsApps(server: Server): boolean {
  const declared = server.getClientCapabilities()?.extensions?.[APPS_EXTENSION] as { mimeTypes?: unknown } | undefined;
  return Array.isArray(declared?.mimeTypes) && declared.mimeTypes.includes(CARD_MIME_TYPE);
}

/** A form that is closed, or that the client cannot show, is no answer. */
function asking(server: Server, relatedRequestId: string | number): Job["ask"] {
  if (!server.getClientCapabilities()?.elicitation?.form) return undefined;
  return (message, signal, timeout) =>
    server.elicitInput({ message, requestedSchema: YES_OR_NO }, { signal, timeout, relatedRequestId }).then(
      ({ action, content }) => action === "cancel" ? undefined : action === "accept" && content?.approve === true,
      () => undefined,
    );
}

function createServer(pipeline: Pipeline): Server {
  const { config } = pipeline.session;
  const server = new Server({ name: "odoo-hands", version: VERSION }, {
    capabilities: { tools: {}, resources: {} },
    instructions: INSTRUCTIONS,
  });

  serveResources(server, pipeline.session);

  pipeline.session.client.roots = async () => {
    const { roots } = server.getClientCapabilities()?.roots ? await server.listRoots() : { roots: [] };
    return roots.map(({ uri }) => fileURLToPath(uri));
  };

  server.setRequestHandler(ListToolsRequestSchema, () => ({
    tools: offeredTools(config, hostsApps(server)).map((tool) => ({
      name: tool.name,
      description: tool.description,
      inputSchema: { ...jsonSchemaOf(tool), type: "object" as const },
      annotations: ANNOTATIONS[tool.effect],
      ...tool.card && { _meta: { ui: tool.isForCards ? { visibility: ["app"] } : { resourceUri: uriOf(tool.card) } } },
    })),
  }));

  server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification, requestId }) => {
    pipeline.session.client.showsCards = hostsApps(server);
    pipeline.session.client.name = server.getClientVersion()?.name;
    const progressToken = params._meta?.progressToken;
    let count = 0;
    const progress = (message: string): void => {
      if (progressToken === undefined) return;
      const update = { progressToken, progress: ++count, message };
      sendNotification({ method: "notifications/progress", params: update }).catch(() => {});
    };
    const job = jobFor(params.name, params.arguments, config);
    return render(
      await pipeline.submit({
        ...job,
        cancelled: signal,
        mayComeAgain: true,
        progress,
        ask: asking(server, requestId),
      }),
    );
  });
  return server;
}

/** Gives the client at the other end of `transport` this pipeline. */
export async function serveOn(transport: Transport, pipeline: Pipeline): Promise<void> {
  const { session, audit } = pipeline;
  if (session.config.toolsets.includes("testing")) session.record();
  const server = createServer(pipeline);
  // The SDK answers a malformed call by itself, after this has seen it.
  transport.onmessage = (message) => {
    if (!audit || !("method" in message) || message.method !== "tools/call") return;
    if (CallToolRequestSchema.safeParse(message).success) return;
    const { name, arguments: args } = message.params ?? {};
    session.client.name = server.getClientVersion()?.name;
    audit.begin({ tool: typeof name === "string" ? name : "", args })("bad_argument");
  };
  await server.connect(transport);
}
