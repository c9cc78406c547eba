/** What a tour waits for on 10 to 15, and the triggers that repeat a check in a tour. */
import { all, shown } from "../../src/page/dom.ts";
import type { Assertion, Profile } from "../profile.ts";
import { messageTrigger, valueTrigger } from "../tours/assertions.ts";
import type { Trigger } from "../tours/gestures.ts";
import { tourStateOf, triggerOf } from "../tours/triggers.ts";
import { type TourMarkup, waitConditions } from "../tours/wait_conditions.ts";
import type { Dialect } from "./dialect.ts";
import { fieldsOf, listing } from "./fields.ts";
import { THREAD } from "./markup.ts";
import { elementOf, layerEl, modals } from "./tree.ts";

const markupOf = (dialect: Dialect): TourMarkup => ({
  modals,
  layerEl: (layer) => layerEl(dialect, layer),
  view: "",
  saved: ".o_form_readonly",
  blank: ".o_form_editable",
  list: ".o_list_view",
  cell: ".o_field_widget[name], td[name]",
  repeatable: ".o_field_number, .o_field_monetary, .o_field_many2one, .o_field_many2manytags, .o_list_number",
  chatter: dialect.chatter ?? THREAD,
});

export const tourState = (dialect: Dialect): NonNullable<Profile["tourState"]> => (el, avoided) => ({
  ...tourStateOf(el, avoided),
  waitConditions: dialect.root() ? waitConditions(markupOf(dialect)) : [],
});

function rowCountTrigger(dialect: Dialect, layer: number, list?: string): Trigger | undefined {
  const el = listing(dialect, layer, list)?.el;
  if (!el || el.querySelector(".o_group_header")) return undefined;
  const scope = list ? triggerOf(el) : layer ? [{ css: ".modal" }] : [];
  const total = !list && shown(layerEl(dialect, layer), ".o_pager_limit");
  if (total) return [...scope, { css: ".o_pager_limit", is: total.innerText.trim() }];
  const row = el.matches(".o_kanban_view") ? ".o_kanban_record:not(.o_kanban_ghost)" : ".o_data_row";
  const hasRow = (n: number): string => `:has(${row}:nth-child(${n}))`;
  const { length } = all(el, row);
  const count = `${length ? hasRow(length) : ""}:not(${hasRow(length + 1)})`;
  return list ? [...scope, { css: `tbody${count}` }] : [{ css: `body${count}` }];
}

export function triggerOfAssertion(dialect: Dialect, assertion: Assertion): Trigger | undefined {
  const { field: ref, rows, part } = assertion;
  if (rows) return rowCountTrigger(dialect, rows.layer, rows.list);
  if (!ref) return messageTrigger(assertion);
  const cell = ref.row && listing(dialect, ref.layer, ref.row.list)?.rows[ref.row.line]?.cell(ref.name);
  const el = elementOf(fieldsOf(dialect, ref).find(({ field }) => field.name === ref.name)?.widget) ?? cell;
  return el && valueTrigger(el, part);
}
