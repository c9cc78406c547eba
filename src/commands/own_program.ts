import { fileURLToPath } from "node:url";

/** The words that start this program again. Only its sources need the project's configuration. */
export function ownProgram(): string[] {
  if (Deno.build.standalone) return [Deno.execPath()];
  const main = fileURLToPath(Deno.mainModule);
  return [Deno.execPath(), "run", "-A", ...main.endsWith(".ts") ? [] : ["--no-config"], main];
}
