import type { Config } from "../core/config.ts";
import { serveStdio } from "../mcp/stdio.ts";
import { Pipeline } from "../odoo/pipeline.ts";
import { Session } from "../odoo/session.ts";
import { interrupted } from "./signals.ts";

export async function serve(config: Config): Promise<number> {
  const session = new Session(config);
  if (config.toolsets.includes("testing")) session.record();
  await Promise.race([serveStdio(new Pipeline(session)), interrupted()]);
  await session.close();
  return 0;
}
