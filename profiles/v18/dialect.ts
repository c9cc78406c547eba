/** Odoo 18: the user is a module, and a line's description is drawn in its product's cell. */
import { shown } from "../../src/page/dom.ts";
import type { Dialect } from "../owl/dialect.ts";
import type { ListColumn } from "../owl/types/arch.ts";
import type { ListRenderer } from "../owl/types/components.ts";
import type { User } from "../owl/types/services.ts";
import { module, v17 } from "../v17/dialect.ts";

export const v18: Dialect = {
  ...v17,
  profile: "odoo18",
  columnsOf: (renderer: ListRenderer & { columns: ListColumn[] }) => renderer.columns,
  user: () => module<{ user: User }>("@web/core/user").user,
  controlInOtherCell(row, name) {
    const cell = name === "name" && !row.querySelector("td[name=name]") &&
      row.querySelector(".o_field_product_label_section_and_note_cell");
    if (!cell) return undefined;
    const input = shown(cell, "textarea, .o_is_line_section input, .o_is_line_subsection input");
    if (input) return { kind: "text", input, multiline: input.matches("textarea"), prefixed: true };
    const opener = cell.querySelector("#labelVisibilityButtonId") ?? cell;
    return { kind: "behind", opener, step: "add a description" };
  },
};
