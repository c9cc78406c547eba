/** The menus of Odoo 8 to 11: the apps at the top, and the others in a bar at the side. */
import type { MenuEntry } from "../../src/core/menu_path.ts";
import { all, squeeze } from "../../src/page/dom.ts";
import { ROUTES } from "../wire.ts";

const APPS = ".oe_application_menu_placeholder a[data-menu]";

const nameOf = (link: Element): string => squeeze(link.querySelector(".oe_menu_text")?.textContent ?? link.textContent);

/** The names from the app down to `entry`. In the DOM a submenu comes just after its parent's link or section title. */
function pathOf(entry: Element): string[] {
  const side = entry.closest<HTMLElement>(".oe_secondary_menu");
  const parent = entry.closest(".oe_secondary_submenu")?.previousElementSibling ??
    (side && document.querySelector(`${APPS}[data-menu="${side.dataset.menuParent}"]`));
  return [...parent ? pathOf(parent) : [], nameOf(entry)];
}

let xmlids: Promise<Map<number, string>> | undefined;

/** The page lacks most menus' xmlids. They are fetched directly, as the client would show an access error as a crash. */
async function loadXmlids(): Promise<Map<number, string>> {
  const args = [[["model", "=", "ir.ui.menu"]], ["module", "name", "res_id"]];
  const params = { model: "ir.model.data", method: "search_read", args, kwargs: {} };
  const body = JSON.stringify({ jsonrpc: "2.0", params });
  const reply = await fetch(ROUTES.call, { method: "POST", headers: { "Content-Type": "application/json" }, body });
  const { result = [] }: { result?: { module: string; name: string; res_id: number }[] } = await reply.json();
  return new Map(result.map(({ module, name, res_id }) => [res_id, `${module}.${name}`]));
}

export async function menus(): Promise<MenuEntry[]> {
  const lacksThem = document.querySelector("a[data-menu]:not([data-menu-xmlid])");
  const known = lacksThem ? await (xmlids ??= loadXmlids()).catch(() => xmlids = undefined) : undefined;
  // The title of a section that opens nothing is no link, and has no id.
  const entries = `${APPS}, .oe_secondary_menu :is(a[data-menu], .oe_secondary_menu_section:not(:has(a)))`;
  return all(document, entries).map((link) => {
    const [id, path] = [Number(link.dataset.menu ?? 0), pathOf(link)];
    // An app opens its first menu.
    const isShortcut = !link.dataset.actionId && path.length === 1;
    return {
      id,
      xmlid: link.dataset.menuXmlid || known?.get(id),
      path,
      opens: Boolean(link.dataset.actionId) || isShortcut,
      isShortcut,
    };
  });
}

export function pathOfMenu(id: number | null | undefined): string | undefined {
  const link = id && document.querySelector(`a[data-menu="${id}"]`);
  return link ? pathOf(link).join(" > ") : undefined;
}
