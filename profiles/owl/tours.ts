/** What a tour waits for from 16 on, and the triggers that repeat a check in a tour. */
import { all, shown } from "../../src/page/dom.ts";
import type { Assertion } from "../profile.ts";
import { messageTrigger, tagsTrigger, valueTrigger } from "../tours/assertions.ts";
import type { Trigger } from "../tours/gestures.ts";
import { triggerOf, withAttribute } from "../tours/triggers.ts";
import type { TourMarkup } from "../tours/wait_conditions.ts";
import { fieldOf } from "./controls.ts";
import type { Dialect } from "./dialect.ts";
import { listing, rowElements } from "./table.ts";
import { layerEl, modals } from "./tree.ts";

export const tourMarkup = ({ chatter }: Dialect): TourMarkup => ({
  modals,
  layerEl,
  view: ".o_view_controller",
  saved: ".o_form_saved",
  blank: ".o_form_editable:not(.o_form_saved, .o_form_dirty)",
  list: ".o_list_renderer",
  cell: "td",
  repeatable: `.o_field_monetary, .o_field_float, .o_field_integer, .o_field_many2one, .o_field_many2many_tags,
    .o_list_number`,
  chatter,
});

function rowCountTrigger(dialect: Dialect, layer: number, list?: string): Trigger | undefined {
  const found = listing(dialect, layer, list);
  if (!found?.renderer || found.list.isGrouped) return undefined;
  const scope = found.x2many?.el ? triggerOf(found.x2many.el) : layer ? [{ css: ".modal" }] : [];
  const within = found.x2many?.el ?? layerEl(layer);
  const total = found.records.length && shown(within, ".o_pager_limit");
  if (total) return [...scope, { css: ".o_pager_limit", is: total.innerText.trim() }];
  if (shown(within, ".o_view_sample_data")) return [...scope, { css: ".o_view_sample_data" }];
  const [parent, row] = found.arch.columns
    ? ["tbody", ".o_data_row"]
    : [".o_kanban_renderer", ".o_kanban_record:not(.o_kanban_ghost)"];
  const count = all(within, row).length;
  const hasRow = (n: number): string => `:has(${row}:nth-child(${n}))`;
  return [...scope, { css: `${parent}${count ? hasRow(count) : ""}:not(${hasRow(count + 1)})` }];
}

export function triggerOfAssertion(dialect: Dialect, assertion: Assertion): Trigger | undefined {
  const { field: ref, rows, part } = assertion;
  if (rows) return rowCountTrigger(dialect, rows.layer, rows.list);
  if (!ref) return messageTrigger(assertion);
  const field = fieldOf(dialect, ref);
  const found = ref.row && listing(dialect, ref.layer, ref.row.list);
  const row = ref.row && found && rowElements(found).get(found.records[ref.row.line]);
  const el = row ? shown(row, `td${withAttribute("name", ref.name)}`) ?? field?.el : field?.el;
  return el && ((!part && tagsTrigger(el)) || valueTrigger(el, part));
}
