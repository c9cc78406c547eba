/** Odoo 19: a many2one is an object, and a selection is a menu of Odoo's own. */
import { shown, wordsOf } from "../../src/page/dom.ts";
import type { Loose } from "../loose.ts";
import type { Dialect } from "../owl/dialect.ts";
import { menuEntries, raw } from "../owl/tree.ts";
import { v18 } from "../v18/dialect.ts";

export const v19: Dialect = {
  ...v18,
  profile: "odoo19",
  link: (value) => [value.id, value.display_name],
  suggested: ({ data }) => data?.record && [data.record.id, data.record.display_name],
  company: (env) => v18.user(env).activeCompany?.name,
  creators: (renderer) => renderer.controls,
  ownControl(field, nodes) {
    const menu = nodes.find(({ template }) => template === "web.SelectMenu");
    const toggle = shown(field, ".o_select_menu_toggler");
    if (!menu || !toggle) return undefined;
    const entries = menuEntries();
    const items = raw(menu.props.choices).map(({ value: key, label }: Loose) => ({
      key,
      label,
      el: entries.find((entry) => wordsOf(entry) === label),
    }));
    const filter = toggle.matches("input") ? toggle : undefined;
    return { kind: "choices", items, dropdowns: [{ label: "options", el: toggle }], filter };
  },
};
