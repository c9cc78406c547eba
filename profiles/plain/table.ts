/** An HTML table, read as rows. */
import { allShown, shown, wordsOf } from "../../src/page/dom.ts";
import type { Table } from "../profile.ts";

/** The table that is named, by its id or caption or its place on the page, or else the one with most cells. */
export function dataTable(within: Element | undefined, name?: string | null): HTMLTableElement | undefined {
  const tables = allShown<HTMLTableElement>(within, "table");
  const cells = ({ rows }: HTMLTableElement): number => [...rows].reduce((sum, row) => sum + row.cells.length, 0);
  if (!name) return tables.sort((a, b) => cells(b) - cells(a))[0];
  return tables.find((table, index) => [table.id, wordsOf(table.caption), `table${index}`].includes(name));
}

export function table(within: Element | undefined, name?: string): Table | undefined {
  const el = dataTable(within, name);
  if (!el) return undefined;
  const rows = allShown<HTMLTableRowElement>(el, ":scope > * > tr");
  const head = rows.findLast((row) => row.parentElement === el.tHead) ?? rows.find((row) => !row.querySelector("td"));
  const body = rows.filter((row) => row !== head && row.parentElement !== el.tHead);
  const width = Math.max(0, ...rows.map((row) => row.cells.length));
  const titles = Array.from({ length: width }, (_, index) => wordsOf(head?.cells[index]));
  const columns = titles
    .map((label, index) => ({ name: label && titles.indexOf(label) === index ? label : `column${index}`, label }));
  return {
    columns,
    total: body.length,
    rows: body.map((row, index) => {
      const texts = [...row.cells].map((cell) => wordsOf(cell));
      const cells = Object.fromEntries(texts.map((text, column) => [columns[column].name, text || null]));
      return { key: String(index), title: texts.find(Boolean) ?? "", cells, el: shown(row, "a[href]") ?? row };
    }),
  };
}
