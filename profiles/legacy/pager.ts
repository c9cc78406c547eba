import { allShown, shown, wordsOf } from "../../src/page/dom.ts";
import type { Pager } from "../screens.ts";
import type { Dialect } from "./dialect.ts";
import { formField, listing, table } from "./fields.ts";
import { elementOf, layerEl } from "./tree.ts";

const NEXT_DAYS = ".o_calendar_button_next, .fc-button-next";
const PREVIOUS_DAYS = ".o_calendar_button_prev, .fc-button-prev";

export function pager(dialect: Dialect, layer: number, list?: string | null): Pager | undefined {
  const { selectors } = dialect;
  const within = list ? elementOf(formField(dialect, layer, list)?.widget) : layerEl(dialect, layer);
  const next = shown(within, NEXT_DAYS);
  if (next) return { range: table(dialect, layer)?.about ?? "", next, previous: shown(within, PREVIOUS_DAYS) };
  const el = allShown(within, selectors.pager)
    .find((el) => !el.closest(".o_group_header") && (list || !el.closest(selectors.field)));
  const range = wordsOf(el?.matches(selectors.range) ? el : shown(el, selectors.range));
  const numbers = range.match(/\d+/g)?.map(Number);
  if (!numbers || within?.querySelector(".o_view_sample_data")) return undefined;
  // Of "3 / 40" the first record is also the last.
  const [first, last = first, total = numbers[1]] = numbers.length > 2 ? numbers : numbers.slice(0, 1);
  const arrow = (css: string): Element | undefined => shown(el, `:is(${css}):not(:disabled)`);
  return {
    range,
    next: arrow(selectors.nextPage),
    previous: arrow(selectors.previousPage),
    counter: shown(el, `:is(${selectors.counter}) input`) ?? shown(el, selectors.counter),
    offset: first - 1,
    limit: listing(dialect, layer, list)?.limit || last - first + 1,
    total,
  };
}
