/** The cards' pages, and the reports that were rendered for this client. */
import { readFile } from "node:fs/promises";
// @ts-types="@modelcontextprotocol/sdk/server/index"
import type { Server } from "@modelcontextprotocol/sdk/server/index.js";
// @ts-types="@modelcontextprotocol/sdk/types"
import {
  ListResourcesRequestSchema,
  ListResourceTemplatesRequestSchema,
  McpError,
  ReadResourceRequestSchema,
} from "@modelcontextprotocol/sdk/types.js";
import { CARD_MIME_TYPE, pageOf, uriOf } from "../cards/pages.ts";
import { CARD_TYPES } from "../core/cards.ts";
import type { Session } from "../odoo/session/session.ts";

const NOT_FOUND = -32_002;
const PAGE = { mimeType: CARD_MIME_TYPE, _meta: { ui: { prefersBorder: false } } };

export function serveResources(server: Server, { config, renderedReports }: Session): void {
  const cards = config.toolsets.includes("data") ? CARD_TYPES : [];
  server.setRequestHandler(ListResourcesRequestSchema, () => ({
    resources: cards.map((type) => ({ uri: uriOf(type), name: type, description: `The ${type} card`, ...PAGE })),
  }));
  server.setRequestHandler(ListResourceTemplatesRequestSchema, () => ({ resourceTemplates: [] }));
  server.setRequestHandler(ReadResourceRequestSchema, async ({ params: { uri } }) => {
    const card = cards.find((type) => uriOf(type) === uri);
    if (card) return { contents: [{ uri, ...PAGE, text: pageOf(card) }] };
    const report = renderedReports.get(uri);
    const bytes = report && await readFile(report.path).catch(() => undefined);
    if (!bytes) throw new McpError(NOT_FOUND, "There is no such resource. A report has to be rendered again.");
    const mimeType = report.mime_type;
    const content = mimeType.startsWith("text/") ? { text: bytes.toString() } : { blob: bytes.toString("base64") };
    return { contents: [{ uri, mimeType, ...content }] };
  });
}
