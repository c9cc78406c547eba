import { ALL_MENUS } from "../../../profiles/access.ts";
import { Failure } from "../../core/failure.ts";
import type { Data } from "../../core/result.ts";
import { OdooError } from "../../odoo/client/rpc.ts";
import type { Client } from "./client.ts";

interface Menu {
  id: number;
  name: string;
  web_icon: string;
  web_icon_data: string | false;
}

/** Reads the images themselves: an attachment whose file is gone still has a size. */
function readMenus(client: Client, domain: unknown[]): Promise<Menu[]> {
  return client.call("ir.ui.menu", "search_read", [domain, ["name", "web_icon", "web_icon_data"]], {
    context: ALL_MENUS,
  });
}

/** `module,path`. An icon of three parts is drawn from a font, and has no image. */
const isImage = ({ web_icon }: Menu): boolean => web_icon.split(",").length === 2;

/** @returns why the icon is still empty, if it is. */
async function restore(client: Client, { id, web_icon }: Menu): Promise<string | undefined> {
  client.deadline.renew();
  try {
    await client.call("ir.ui.menu", "write", [[id], { web_icon }]);
  } catch (error) {
    if (error instanceof OdooError) return error.message;
    throw error;
  }
  const [menu] = await readMenus(client, [["id", "=", id]]);
  return menu?.web_icon_data ? undefined : `Odoo finds no image at ${web_icon}.`;
}

/** Has Odoo read each empty menu icon from its addon again. */
export async function restoreAppIcons(client: Client): Promise<Data> {
  const menus = (await readMenus(client, [["web_icon", "!=", false]])).filter(isImage);
  const restored: string[] = [];
  const failed: { menu: string; reason: string }[] = [];
  for (const menu of menus.filter(({ web_icon_data }) => !web_icon_data)) {
    const reason = await restore(client, menu);
    if (reason) failed.push({ menu: menu.name, reason });
    else restored.push(menu.name);
  }
  if (!failed.length) return { checked: menus.length, restored };
  const message = `${failed.length} of ${failed.length + restored.length} empty icons could not be restored.`;
  throw new Failure("odoo_error", message, { failed, restored });
}
