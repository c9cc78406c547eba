import { Failure } from "../core/failure.ts";
import type { Shell } from "./shell.ts";

export async function hostStats(shell: Shell): Promise<Record<string, unknown>> {
  const { code, out, err } = await shell.run(
    "getconf _NPROCESSORS_ONLN || echo; cat /proc/uptime /proc/loadavg /proc/meminfo",
  );
  if (code) throw new Failure("unsupported", `The server tools need Linux. ${err}`);
  const [cpus, uptime, load] = out.split("\n");
  const mb = (name: string): number =>
    Math.round(Number(out.match(new RegExp(`^${name}:\\s*(\\d+)`, "m"))?.[1]) / 1024);
  return {
    memory_mb: { total: mb("MemTotal"), used: mb("MemTotal") - mb("MemAvailable"), available: mb("MemAvailable") },
    swap_mb: { total: mb("SwapTotal"), used: mb("SwapTotal") - mb("SwapFree") },
    load: load.split(" ").slice(0, 3).map(Number),
    cpus: Number(cpus) || undefined,
    uptime_s: parseInt(uptime),
  };
}
