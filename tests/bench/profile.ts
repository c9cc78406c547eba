// Who spends the time of a page, by Chromium's sampling profiler.

/**
 * Runs `work`, and gives its time and the page's, in ms. `ours` is all that began in our script, the only one without an
 * address, with the handlers and layout that it set off. `odoo` is the rest: the web client, and drawing it.
 */
export async function profiled({ channel }, work) {
  await channel.send("Profiler.enable");
  await channel.send("Profiler.start");
  const start = performance.now();
  await work();
  const call = performance.now() - start;
  const { nodes, samples, timeDeltas } = (await channel.send("Profiler.stop")).profile;
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const owners = new Map();
  const give = (id, owner) => {
    owners.set(id, owner);
    byId.get(id).children?.forEach((child) => give(child, owner));
  };
  for (const id of nodes[0].children) {
    const { url, functionName } = byId.get(id).callFrame;
    give(id, functionName === "(idle)" ? "idle" : url || functionName.startsWith("(") ? "odoo" : "ours");
  }
  const ms = { call, ours: 0, odoo: 0, idle: 0 };
  // Counted from the end, since the first samples are of the profiler's own start.
  for (let index = samples.length - 1, left = call; index > 0 && left > 0; index--) {
    const spent = Math.min(timeDeltas[index] / 1000, left);
    ms[owners.get(samples[index]) ?? "idle"] += spent;
    left -= spent;
  }
  return ms;
}
