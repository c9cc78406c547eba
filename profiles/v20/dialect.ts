/** Odoo 20, as far as its source tells: it has never been run. */
import { unlessThrows } from "../../src/core/failure.ts";
import { shown } from "../../src/page/dom.ts";
import type { Dialect } from "../owl/dialect.ts";
import { formNode, layerEl, viewRenderer } from "../owl/tree.ts";
import { plain } from "../plain/profile.ts";
import type { Profile } from "../profile.ts";
import { v19 } from "../v19/dialect.ts";

export const v20: Dialect = { ...v19, profile: "odoo20" };

const UNREAD = "The model of this Odoo cannot be read, so its screens are read as plain pages, by their words.";

/** Whether the client has drawn a screen whose state `client` does not find. */
function isUnreadable(client: Profile): boolean {
  const screen = layerEl(0);
  if (!client.applies() || !screen?.firstElementChild) return false;
  return !unlessThrows(() => {
    const { location } = client.scene();
    if (shown(screen, ".o_form_view .o_form_renderer")) return formNode(0) && client.form({ layer: 0 });
    if (shown(screen, ".o_list_view .o_list_renderer")) return viewRenderer(0) && client.table(0);
    return location.menu ?? location.model ?? location.name ?? client.menus?.();
  });
}

/** The general reader, for a web client that `client` cannot read. */
export const fallbackOf = (client: Profile): Profile => ({
  ...plain,
  applies: () => isUnreadable(client),
  texts: (layer) => [...layer ? [] : [UNREAD], ...plain.texts(layer)],
});
