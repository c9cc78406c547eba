import { type Column, isNumeric, type Row, type Table } from "../../core/cards.ts";
import { button, type Child, h } from "./dom.ts";
import type { Format } from "./format.ts";
import type { Host } from "./host.ts";

export interface Sorting {
  by?: string;
  isDescending: boolean;
  sort(order: string): void;
}

function heading(column: Column, sorting?: Sorting): HTMLElement {
  const { name, label, sortable } = column;
  const direction = sorting?.by === name ? sorting.isDescending ? "descending" : "ascending" : undefined;
  const sort = (): void => sorting?.sort(`${name} ${direction === "ascending" ? "desc" : "asc"}`);
  const attributes = { "scope": "col", "class": isNumeric(column) && "number", "aria-sort": direction };
  return h("th", attributes, sorting && sortable ? button(`sort ${name}`, label, sort, { class: "plain" }) : label);
}

/** A row opens its record's summary. */
export function table(host: Host, format: Format, model: string, data: Table, sorting?: Sorting): HTMLElement {
  const line = (row: Row): HTMLElement => {
    const key = `row ${model} ${row.id}`;
    const open = (): Promise<void> => host.load("odoo_get_record_summary", { model, record_id: row.id }, key);
    const cell = (column: Column, index: number): Child => {
      const value = format.value(column, row, data);
      const content = index ? value : button(key, value || `#${row.id}`, open, { class: "link" });
      return h("td", { class: isNumeric(column) && "number" }, content);
    };
    return h("tr", { click: open }, data.columns.map(cell));
  };
  const head = h("thead", {}, h("tr", {}, data.columns.map((column) => heading(column, sorting))));
  return h("div", { class: "scroll" }, h("table", {}, head, h("tbody", {}, data.records.map(line))));
}
