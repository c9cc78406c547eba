/** Views that hold figures or events, as tables. */
import { all, cardText, wordsOf } from "../src/page/dom.ts";
import type { Row, Table, Value } from "./profile.ts";

type Line = Partial<Row> & { values: (Value | undefined)[] };

export function tableOf(titles: string[], lines: Line[], about?: string): Table {
  const names = titles.map((title, index) => titles.indexOf(title) === index ? title : `${title} #${index}`);
  return {
    about,
    columns: names.map((name) => ({ name, label: name })),
    total: lines.length,
    rows: lines.map(({ values, ...row }, index) => ({
      key: String(index),
      title: String(values[0]),
      cells: Object.fromEntries(names.map((name, column) => [name, values[column] ?? null])),
      ...row,
    })),
  };
}

export const PIVOT_HEADER = ".o_pivot_header_cell_closed, .o_pivot_header_cell_opened, .oe-closed, .oe-opened";

export function activities(view: Element): Table {
  const titles = all(view, "thead th.o_activity_type_cell").map((cell) => wordsOf(cell.querySelector("span")));
  const lines = all<HTMLTableRowElement>(view, "tbody > tr.o_data_row").map(({ cells: [record, ...cells] }) => ({
    el: record.firstElementChild ?? record,
    values: [
      cardText(record),
      ...cells.map((cell) => {
        const state = ["overdue", "today", "planned", "done"].find((name) => cell.classList.contains(name));
        return state ? `${wordsOf(cell, ".dropdown-menu")} (${state})` : null;
      }),
    ],
  }));
  return tableOf(["record", ...titles], lines);
}
