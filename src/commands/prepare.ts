import { prepareAuditLog } from "../core/audit_log.ts";
import type { Config } from "../core/config.ts";
import { proxyVariables } from "../core/proxy.ts";

/** What a process has to do once, before it talks to Odoo. */
export function prepare(config: Config): void {
  for (const [name, value] of Object.entries(proxyVariables(config.access.proxies))) Deno.env.set(name, value);
  if (config.auditLog) prepareAuditLog(config.auditLog);
}
