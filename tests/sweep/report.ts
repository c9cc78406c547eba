// Prints the findings that sweeps wrote with --json, as one: the shards of a sweep, or a run that was cut.
import { print } from "./print.ts";
import { shortfalls, summarize } from "./summary.ts";

const parts = await Promise.all(Deno.args.map(async (path) => JSON.parse(await Deno.readTextFile(path))));
const findings = {
  menus: parts.reduce((sum, { menus }) => sum + menus, 0),
  screens: parts.flatMap(({ screens }) => screens),
  failures: parts.flatMap(({ failures }) => failures),
  fields: Object.assign({}, ...parts.map(({ fields }) => fields)),
};
const summary = summarize(findings);
print(summary, findings);
Deno.exitCode = shortfalls(summary).length ? 1 : 0;
