import type { Config } from "../core/config.ts";
import { HttpServer } from "../mcp/http.ts";
import { serveStdio } from "../mcp/stdio.ts";
import { Pipeline } from "../odoo/session/pipeline.ts";
import { Session } from "../odoo/session/session.ts";
import { interrupted } from "./signals.ts";

export async function serve(config: Config): Promise<number> {
  const ended = interrupted();
  if (config.http) {
    const server = new HttpServer(config, config.http);
    console.error(`odoo-hands: serving MCP at ${server.url}`);
    await ended;
    await server.close();
  } else {
    const pipeline = new Pipeline(new Session(config));
    await Promise.race([serveStdio(pipeline), ended]);
    await pipeline.close();
  }
  return 0;
}
