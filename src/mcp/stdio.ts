import process from "node:process";
import { Readable } from "node:stream";
// @ts-types="@modelcontextprotocol/sdk/server/stdio"
import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
import type { Pipeline } from "../odoo/session/pipeline.ts";
import { MAX_LINE_BYTES, wholeLines } from "./lines.ts";
import { serveOn } from "./server.ts";

const INVALID_REQUEST = -32600;

/** Serves one client on standard input and output. Resolves when that client has gone. */
export async function serveStdio(pipeline: Pipeline): Promise<void> {
  const gone = Promise.withResolvers<void>();
  const input = Readable.from(wholeLines(process.stdin, (id) => {
    const message = `The message is longer than ${MAX_LINE_BYTES / 2 ** 20} MiB, and was not read. Nothing was done.`;
    transport.send({ jsonrpc: "2.0", id, error: { code: INVALID_REQUEST, message } });
  }));
  const transport = new StdioServerTransport(input);
  transport.onclose = gone.resolve;
  input.once("close", gone.resolve);
  process.stdout.once("error", () => gone.resolve());
  await serveOn(transport, pipeline);
  await gone.promise;
}
