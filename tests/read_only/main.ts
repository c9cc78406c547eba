// The whole survey of --read-only, or the menus whose path begins with an argument. "portal" names the portal.
import "../support/apps.ts";
import { VERSION } from "../support/odoo.ts";
import { menusOf } from "../sweep/sweep.ts";
import { menuScreen } from "./screens.ts";
import { Survey } from "./survey.ts";

const isNamed = (name) => !Deno.args.length || Deno.args.some((start) => name.startsWith(start));
const menus = (await menusOf()).filter(({ path }) => isNamed(path));
const portal = isNamed("portal") ? { most: Infinity } : undefined;
if (!menus.length && !portal) throw new Error(`No menu's path begins with ${Deno.args.join(" or ")}.`);
const survey = await new Survey({ log: console.error }).run(menus.map(menuScreen), portal);

const { opened, books, rightlyRefused, broken, findings } = survey;
console.log(
  `Odoo ${VERSION}: ${opened.menus} menus, ${opened.records} records, ${opened.buttons} buttons, ${opened.pages} portal pages`,
);
console.log(`Odoo's own books: ${[...books].join(", ")}`);
const lists = { "refused, which write": rightlyRefused, "failing without the flag too": broken, findings };
for (const [title, lines] of Object.entries(lists)) console.log([`${lines.length} ${title}`, ...lines].join("\n  "));
Deno.exitCode = findings.length ? 1 : 0;
