// The whole sweep: prints a table of widgets, and fails unless the share written is 95% with no failure of ours.
import { Hands } from "../support/hands.ts";
import { VERSION } from "../support/odoo.ts";
import { APPS, menusOf, Sweep } from "./sweep.ts";

await using hands = await Hands.start();
const sweep = new Sweep(hands, (await hands.ok("screenshot")).path, console.error);
const named = (menu) => !Deno.args.length || Deno.args.some((path) => menu.path.startsWith(path));
for (const menu of (await menusOf(APPS)).filter(named)) await sweep.visit(menu);

const OUTCOMES = ["written", "unsupported", "failed", "refused by Odoo", "nothing to pick"];
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
row(`Widget on Odoo ${VERSION}`, ...OUTCOMES);
row(...Array(OUTCOMES.length + 1).fill("---"));
for (
  const [widget, fields] of [...Map.groupBy(sweep.fields.values(), ({ widget }) => widget)].sort(([a], [b]) =>
    a.localeCompare(b)
  )
) {
  row(widget, ...OUTCOMES.map((outcome) => fields.filter((field) => field.outcome === outcome).length || ""));
}
row("All", ...OUTCOMES.map((outcome) => sweep.count(outcome)));
console.log(`\n${sweep.menus} menus, ${(100 * sweep.share).toFixed(1)}% written, ${sweep.failures.length} failures`);
for (const failure of sweep.failures) console.log(failure);
Deno.exitCode = sweep.failures.length || !(sweep.share >= 0.95) ? 1 : 0;
