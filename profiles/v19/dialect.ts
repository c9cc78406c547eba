/** Odoo 19: a many2one is an object, and a selection is a menu of Odoo's own. */
import { shown } from "../../src/page/dom.ts";
import { withWords } from "../controls.ts";
import type { CreateControl, Dialect } from "../owl/dialect.ts";
import { menuEntries, type Node, raw } from "../owl/tree.ts";
import type { Component, ListRenderer } from "../owl/types/components.ts";
import type { Company, User } from "../owl/types/services.ts";
import { v18 } from "../v18/dialect.ts";
import { privilegeFields } from "./privileges.ts";

type Many2one19 = { id: number; display_name: string };
type User19 = User & { activeCompany?: Company };
type SelectMenu = Component<{ choices: { value: string | number; label: string }[] }>;

export const v19: Dialect = {
  ...v18,
  profile: "odoo19",
  idAndName: (value: Many2one19) => [value.id, value.display_name],
  suggestedRecord: ({ data }: { data?: { record?: Many2one19 } }) =>
    data?.record && [data.record.id, data.record.display_name],
  company: (env) => (v18.user(env) as User19).activeCompany?.name,
  createControlsOf: (renderer: ListRenderer & { controls: CreateControl[] }) => renderer.controls,
  undrawnFields: privilegeFields,
  ownControl(field, nodes) {
    const menu = nodes.find((node): node is Node<SelectMenu> => node.template === "web.SelectMenu");
    const toggle = shown(field, ".o_select_menu_toggler");
    if (!menu || !toggle) return undefined;
    const entries = menuEntries();
    const items = raw(menu.props.choices).map(({ value: key, label }) => ({
      key,
      label,
      el: withWords(entries, label),
    }));
    const filter = toggle.matches("input") ? toggle : undefined;
    return { kind: "choices", items, dropdowns: [{ label: "options", el: toggle }], filter };
  },
};
