import process from "node:process";
// @ts-types="@modelcontextprotocol/sdk/server/stdio"
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { Pipeline } from "../odoo/pipeline.ts";
import { serveOn } from "./server.ts";

/** Serves one client on standard input and output. Resolves when that client has gone. */
export async function serveStdio(pipeline: Pipeline): Promise<void> {
  const gone = Promise.withResolvers<void>();
  const transport = new StdioServerTransport();
  transport.onclose = gone.resolve;
  process.stdin.once("end", gone.resolve);
  process.stdout.once("error", () => gone.resolve());
  await serveOn(transport, pipeline);
  await gone.promise;
}
