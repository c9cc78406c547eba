/** A result drawn from its text, for a host that does not pass on the card's own data. */
import { unlessThrows } from "../../core/failure.ts";
import { isRecord } from "../../core/result.ts";
import { type Child, facts, h } from "./dom.ts";

const labelOf = (key: string): string => key.replaceAll("_", " ").replace(/^./, (first) => first.toUpperCase());

function table(columns: string[], rows: unknown[][]): Child {
  const head = h("thead", {}, h("tr", {}, columns.map((column) => h("th", {}, labelOf(column)))));
  const body = h("tbody", {}, rows.map((row) => h("tr", {}, row.map((cell) => h("td", {}, drawn(cell))))));
  return h("div", { class: "scroll" }, h("table", {}, head, body));
}

function drawn(value: unknown): Child {
  if (Array.isArray(value) && value.length && value.every(isRecord)) {
    const columns = [...new Set(value.flatMap(Object.keys))];
    return table(columns, value.map((row) => columns.map((column) => row[column])));
  }
  if (Array.isArray(value)) return value.map((item) => h("div", {}, drawn(item)));
  if (!isRecord(value)) return value === null || value === undefined ? "" : String(value);
  const { columns, rows, ...rest } = value;
  const isTable = Array.isArray(columns) && Array.isArray(rows) && rows.every(Array.isArray);
  const entries = Object.entries(isTable ? rest : value);
  return [
    facts(
      entries.map(([key, item]) => [labelOf(key), drawn(item), typeof item === "object" || String(item).length > 60]),
    ),
    isTable && table(columns.map(String), rows),
  ];
}

export function plain(text: string): Child {
  const { ok: _, location: __, ...data } = unlessThrows(() => JSON.parse(text)) ?? { result: text };
  return drawn(data);
}
