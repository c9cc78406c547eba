/** The calendar of Odoo 8 to 10, and the graph view of 8, which is also its pivot. */
import { all, allShown, shown, squeeze, textOfHtml, wordsOf } from "../../src/page/dom.ts";
import { tableOf } from "../figures.ts";
import { elementOf } from "../legacy/tree.ts";
import type { TreeNode, Widget } from "../legacy/widget.ts";
import type { Table } from "../profile.ts";
import type { PivotHeader } from "../screens.ts";

interface CalendarEvent {
  id: number | string;
  title: string;
  start: Date;
  end: Date | null;
  allDay: boolean;
}

interface CalendarView extends Widget {
  dataset: { model: string };
  $calendar: {
    fullCalendar(method: "clientEvents"): CalendarEvent[];
    fullCalendar(method: "getView"): { name: string; start: Date; end: Date };
  };
}

const iso = (time: Date, isDay: boolean): string =>
  new Date(time.getTime() - time.getTimezoneOffset() * 60_000).toJSON().slice(0, isDay ? 10 : 16);

export function calendarIn(widgets: TreeNode[]): Table | undefined {
  const view = widgets.find((widget): widget is CalendarView => "$calendar" in widget);
  if (!view) return undefined;
  const { name, start, end } = view.$calendar.fullCalendar("getView");
  const drawn = allShown(elementOf(view), ".fc-event");
  const events = view.$calendar.fullCalendar("clientEvents")
    .filter((event) => event.start < end && (event.end ?? event.start) >= start).sort((a, b) => +a.start - +b.start);
  const lines = events.map(({ id, start, end, allDay, ...event }) => {
    const title = squeeze(textOfHtml(event.title));
    return {
      // One of a recurring event's days has an id such as "7-20160301".
      id: parseInt(String(id)),
      values: [title, iso(start, allDay), iso(end ?? start, allDay)],
      el: drawn.find((el) => wordsOf(el).includes(title)),
    };
  });
  const scale = name.replace(/^(agenda|basic)/, "").toLowerCase();
  const about = `${scale}, ${iso(start, true)} to ${iso(new Date(end.getTime() - 1), true)}`;
  return { ...tableOf(["title", "start", "end"], lines, about), model: view.dataset.model };
}

interface Header {
  id: string;
  title: string | false;
  path: unknown[];
  expanded: boolean;
  root: { groupby: unknown[] };
}

interface Graph extends Widget {
  mode: string;
  pivot: {
    no_data: boolean;
    measures: { string: string }[];
    rows: { headers: Header[]; groupby: { field: string }[] };
    cols: { headers: Header[]; groupby: { field: string }[] };
    get_cols_leaves(): Header[];
    get_values(row: string, column: string): (number | undefined)[];
  };
}

/** Each header's title after those of the headers above it. The one that stands for all is left out of the others. */
function namesOf(headers: Header[], top: string): Map<Header, string> {
  const above: string[] = [];
  return new Map(headers.map((header) => {
    above.splice(header.path.length, Infinity, squeeze(String(header.title || "Undefined")));
    return [header, above.slice(1).join(" > ") || top];
  }));
}

export function graphIn(widgets: TreeNode[]): Table | undefined {
  const graph = widgets.find((widget): widget is Graph => "build_table" in widget && "pivot" in widget);
  if (!graph) return undefined;
  const { pivot, mode } = graph;
  if (pivot.no_data) return tableOf(["group"], []);
  const [rows, columns] = [namesOf(pivot.rows.headers, "Total"), namesOf(pivot.cols.headers, "")];
  const leaves = pivot.get_cols_leaves();
  const shownColumns = mode === "pivot" && leaves.length > 1 ? [...leaves, pivot.cols.headers[0]] : leaves;
  const titles = shownColumns.flatMap((column) =>
    pivot.measures.map(({ string }) => [columns.get(column), string].filter(Boolean).join(" > "))
  );
  const lines = [...rows].filter(([{ expanded }]) => mode === "pivot" || !expanded).map(([{ id }, name]) => {
    const figures = shownColumns.map((column) => pivot.get_values(id, column.id));
    return { values: [name, ...figures.flatMap((values) => pivot.measures.map((_, at) => values[at] ?? null))] };
  });
  if (mode !== "pivot") return tableOf(["group", ...titles], lines, `${mode} chart of ${pivot.measures[0].string}`);
  const el = elementOf(graph);
  const used = [...pivot.rows.groupby, ...pivot.cols.groupby].map(({ field }) => field.split(":")[0]);
  const entry = allShown(el, "a.field-selection").find(({ dataset }) => !used.includes(dataset.fieldId ?? ""));
  const splitter = entry && { label: wordsOf(entry), el: entry };
  const togglers = new Map(all(el, ".web_graph_click").map((toggler) => [toggler.dataset.id, toggler]));
  const headers = [...rows, ...columns].flatMap(([{ id, expanded, path, root }, name]): PivotHeader[] => {
    const state = expanded ? "open" : path.length < root.groupby.length ? "folded" : "last";
    const toggler = togglers.get(id);
    return toggler ? [{ name: name || "Columns", state, el: toggler, splitter }] : [];
  });
  return { ...tableOf(["group", ...titles], lines), headers, expandAll: shown(el, "[data-choice=expand_all]") };
}
