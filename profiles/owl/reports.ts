/** Pivots, graphs, calendars and the activity view, each read as a table. */
import { distinctBy } from "../../src/core/matching.ts";
import { all, shown, squeeze, wordsOf } from "../../src/page/dom.ts";
import { activities, PIVOT_HEADER, tableOf } from "../figures.ts";
import type { Table } from "../profile.ts";
import type { PivotHeader } from "../screens.ts";
import { calendarModel, daysOf } from "./calendar.ts";
import { hasTemplate, layerEl, menuEntries, nodesIn, raw } from "./tree.ts";
import type { CalendarModel, GraphModel, PivotCell, PivotModel } from "./types/views.ts";

/** The first entry of the open menu that splits a header by a field which the pivot is not grouped by yet. */
function splitterOf({ metaData }: PivotModel, view: Element): PivotHeader["splitter"] {
  const entries = menuEntries().filter((entry) => entry.matches(".o_menu_item:not(.dropdown-toggle, select)"));
  if (!entries.length) return undefined;
  const used = [...metaData.fullRowGroupBys, ...metaData.fullColGroupBys].map((grouping) => grouping.split(":")[0]);
  const search = nodesIn(view).find(hasTemplate("web.SearchBar"))?.component.env.searchModel;
  const items = search?.getSearchItems(({ fieldName }) => used.includes(fieldName ?? "")) ?? [];
  const labels = [...used.map((name) => metaData.fields[name]?.string), ...items.map(({ description }) => description)];
  const el = entries.find((entry) => !labels.includes(wordsOf(entry)));
  return el && { label: wordsOf(el), el };
}

/** A column is named by the headers above it, and a row by those to its left. */
function pivot(model: PivotModel, view: Element): Table {
  if (model.useSampleModel || !model.hasData() || !model.metaData.activeMeasures.length) return tableOf(["group"], []);
  const { headers, rows } = model.getTable();
  const paths: string[][] = headers.at(-1)?.map(() => []) ?? [];
  const free = paths.map(() => 0);
  const splitter = splitterOf(model, view);
  const header = (name: string, { isLeaf, isFolded }: PivotCell, el?: Element): PivotHeader => (
    { name, state: isFolded ? "folded" : isLeaf ? "last" : "open", el, splitter }
  );
  const [overColumns, beforeRows] = ["thead", "tbody"].map((part) =>
    all(view, `.o_pivot ${part} :is(${PIVOT_HEADER})`)
  );
  const ofColumns: PivotHeader[] = [];
  headers.forEach((cells, level) => {
    for (const cell of level ? cells : cells.slice(1)) {
      const { title, width, height } = cell;
      const start = free.findIndex((next) => next <= level);
      for (let column = start; column >= 0 && column < Math.min(start + width, free.length); column++) {
        if (level && title) paths[column].push(String(title));
        free[column] = level + height;
      }
      if (cell.isLeaf === undefined) continue;
      ofColumns.push(header(paths[start]?.join(" > ") || "Columns", cell, overColumns[ofColumns.length]));
    }
  });
  const above: string[] = [];
  const lines = rows.map(({ title, indent, subGroupMeasurements: cells }) => {
    above.splice(indent, Infinity, String(title));
    return { values: [above.slice(Math.min(indent, 1)).join(" > "), ...cells.map(({ value }) => value)] };
  });
  return {
    ...tableOf(["group", ...paths.map((path) => path.join(" > "))], lines),
    headers: [
      ...rows.map((row, index) => header(String(lines[index].values[0]), row, beforeRows[index])),
      ...ofColumns,
    ],
    expandAll: shown(view, ".o_pivot_expand_button"),
  };
}

function graph(model: GraphModel): Table {
  const { measure, measures, mode, cumulated } = raw(model.metaData);
  const isCumulated = cumulated && mode === "line";
  const about = `${mode} chart of ${measures[measure].string}${isCumulated ? ", drawn cumulated" : ""}`;
  const { labels = [], datasets = [] } = model.useSampleModel ? {} : raw(model.data) ?? {};
  const titles = datasets.map(({ label }) => String(label || measures[measure].string));
  const lines = labels.map((label, index) => ({ values: [`${label}`, ...datasets.map(({ data }) => data[index])] }));
  return tableOf(["group", ...titles], lines, about);
}

function calendar(model: CalendarModel, view: Element): Table {
  // A meeting is drawn once for each attendee.
  const events = distinctBy(Object.values(raw(model.records)), ({ id }) => id)
    .toSorted((a, b) => a.start.toMillis() - b.start.toMillis());
  const lines = events.map(({ id, title, start, end, isAllDay }) => ({
    id,
    values: [squeeze(String(title)), ...[start, end].map((time) => time.toISO().slice(0, isAllDay ? 10 : 16))],
    el: shown(view, `[data-event-id="${id}"]`),
  }));
  return {
    ...tableOf(["title", "start", "end"], lines, `${model.scale}, ${daysOf(model)}`),
    model: model.meta.resModel,
  };
}

export function report(layer: number): Table | undefined {
  const view = shown(layerEl(layer), ".o_pivot_view, .o_graph_view, .o_calendar_view, .o_activity_view");
  if (!view) return undefined;
  if (view.matches(".o_activity_view")) return activities(view);
  if (view.matches(".o_calendar_view")) return calendar(calendarModel(layer), view);
  const model = nodesIn(view).map(({ component }) => raw(component.model)).find((model) => model?.metaData);
  return view.matches(".o_pivot_view") ? pivot(model as PivotModel, view) : graph(model as GraphModel);
}
