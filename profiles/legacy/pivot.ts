/** A pivot, read from the table that it draws. */
import { all, allShown, shown, wordsOf } from "../../src/page/dom.ts";
import { PIVOT_HEADER, tableOf } from "../figures.ts";
import type { Table } from "../profile.ts";
import type { PivotHeader } from "../screens.ts";
import { numberIn } from "./modules.ts";

/** The headers above each column of figures, from the top down, without the one that stands for all. */
function columnPaths(table: HTMLTableElement): { paths: string[][]; names: Map<Element, string> } {
  const [paths, free, names] = [[] as string[][], [] as number[], new Map<Element, string>()];
  for (const [level, row] of [...table.tHead?.rows ?? []].entries()) {
    for (const cell of [...row.cells].slice(level ? 0 : 1)) {
      const open = free.findIndex((next) => next <= level);
      const start = open < 0 ? free.length : open;
      for (let column = start; column < start + cell.colSpan; column++) {
        paths[column] = [...paths[column] ?? [], ...level && wordsOf(cell) ? [wordsOf(cell)] : []];
        free[column] = level + cell.rowSpan;
      }
      names.set(cell, paths[start].join(" > ") || "Columns");
    }
  }
  return { paths, names };
}

export function pivotIn(within: Element): Table | undefined {
  const view = shown(within, ".o_pivot:not(button), .oe_pivot");
  const table = view?.querySelector("table") ?? view?.closest("table");
  if (!view) return undefined;
  if (!table || view.closest(".o_view_sample_data")) return tableOf(["group"], []);
  const { paths, names } = columnPaths(table);
  const rows = [...table.tBodies[0].rows];
  const indentOf = ({ cells: [first] }: HTMLTableRowElement): number => parseInt(first.style.paddingLeft);
  const indents = [...new Set(rows.map(indentOf))].sort((a, b) => a - b);
  const above: string[] = [];
  const lines = rows.map((row) => {
    const [[first, ...cells], depth] = [row.cells, indents.indexOf(indentOf(row))];
    above.splice(depth, Infinity, wordsOf(first));
    names.set(first, above.slice(Math.min(depth, 1)).join(" > "));
    return { values: [names.get(first), ...cells.map((cell) => numberIn(wordsOf(cell)))] };
  });
  const used = all(table, PIVOT_HEADER).map((el) => el.dataset.originalTitle || el.title);
  const entry = allShown(
    document,
    ":is(.o_pivot_field_menu, .o-field-menu) :is([data-field] > a, a[data-field]):not(.disabled, .disabled *)",
  )
    .find((el) => !used.includes(wordsOf(el)));
  const splitter = entry && { label: wordsOf(entry), el: entry };
  const headers = ["tbody", "thead"].flatMap((part) => {
    const cells = all(table, `${part} :is(${PIVOT_HEADER})`);
    const depthOf = (el: Element): number =>
      part === "thead" ? el.closest("tr")!.rowIndex : indentOf(el.closest("tr")!);
    const deepest = Math.max(...cells.map(depthOf));
    return cells.map((el): PivotHeader => {
      const state = el.matches(".o_pivot_header_cell_opened, .oe-opened")
        ? "open"
        : depthOf(el) < deepest
        ? "folded"
        : "last";
      return { name: names.get(el) ?? "", state, el, splitter };
    });
  });
  const titles = ["group", ...paths.map((path) => path.join(" > "))];
  return {
    ...tableOf(titles, lines),
    headers,
    expandAll: shown(within, ".o_pivot_expand_button, .oe-pivot-expand-all"),
  };
}
