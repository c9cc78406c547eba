/** Odoo 9: the modules of 10, drawn partly as 8 and partly as 10. */
import type { Dialect } from "../legacy/dialect.ts";
import { v10 } from "../v10/dialect.ts";
import { v8 } from "../v8/dialect.ts";

const [older, newer] = [v8.selectors, v10.selectors];

const ADD_LINE = ".oe_form_field_x2many_list_row_add a";

const BOTH = [
  "field",
  "edit",
  "discard",
  "row",
  "smartLabel",
  "known",
  "ownInputs",
  "nextPage",
] as const;

export const v9: Dialect = {
  ...v10,
  profile: "odoo9",
  chatter: v10.chatter && { ...v10.chatter, fileInput: ".oe_sidebar_add_attachment input[type=file]" },
  selectors: {
    ...newer,
    ...Object.fromEntries(BOTH.map((name) => [name, `${older[name]}, ${newer[name]}`])),
    neutral: ".oe-control-panel .breadcrumb > .active",
    wayBack: ".oe-control-panel .breadcrumb > :nth-last-child(2)",
    addLine: `${ADD_LINE}, ${older.addLine}, ${newer.addLine}`,
    button: `${ADD_LINE}, ${newer.button}`,
    notButton:
      `${older.notButton}, ${newer.notButton}, .oe-search-options, .oe-cp-pager, .oe-cp-switch-buttons, .oe-cp-sidebar`,
    tabLink: ".oe_form .nav-tabs > li > a",
    pager: ":has(> .oe_pager_value)",
    tourPointers: `${newer.tourPointers}, .oe_breathing, .oe_tip_helper, .oe_tip_overlay`,
    range: ".oe_list_pager_state, .oe_form_pager_state",
    counter: older.counter,
    previousPage: `${older.previousPage}, ${newer.previousPage}`,
    known: `${older.known}, ${newer.known}, .oe-control-panel, .oe_form .nav-tabs`,
    standardButtons: [...older.standardButtons, ...newer.standardButtons],
  },
};
