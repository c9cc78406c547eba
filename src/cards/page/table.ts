import { type Column, isNumeric, type Row, type Table } from "../../core/cards.ts";
import { button, h } from "./dom.ts";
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
  const description = data.columns.find(({ name }) => name === data.description);
  const columns = data.columns.filter((column) => column !== description);
  const line = (row: Row): HTMLElement => {
    const key = `row ${model} ${row.id}`;
    const open = (): Promise<void> => host.load("odoo_get_record_summary", { model, record_id: row.id }, key);
    const { kind, name, hidden } = data.styles?.[row.id] ?? {};
    if (kind) return h("tr", { class: kind }, h("td", { colspan: `${columns.length}` }, name));
    const textOf = (column?: Column): string =>
      column && !hidden?.includes(column.name) ? format.text(column, row, data) : "";
    const link = (column: Column): HTMLElement => {
      const own = textOf(column);
      const lines = textOf(description).split("\n");
      // A description begins with the product's full name, and stands in for a product that is missing.
      const label = lines[0].includes(own) && lines.shift() || own || name || `#${row.id}`;
      const rest = lines.join("\n");
      return h(
        "td",
        { class: "name" },
        button(key, label, open, { class: "link" }),
        rest && h("p", { class: "muted" }, rest),
      );
    };
    const cell = (column: Column): HTMLElement => {
      if (column.name === data.link) return link(column);
      const isLong = column.name in data.names || ["text", "html"].includes(column.type);
      const value = textOf(column) && format.value(column, row, data);
      return h("td", { class: isNumeric(column) ? "number" : isLong && "long" }, value);
    };
    return h("tr", { class: "record", click: open }, columns.map(cell));
  };
  const head = h("thead", {}, h("tr", {}, columns.map((column) => heading(column, sorting))));
  return h("div", { class: "scroll" }, h("table", {}, head, h("tbody", {}, data.records.map(line))));
}
