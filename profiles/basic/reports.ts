/** Pivots, graphs, calendars and the activity view, each read as a table. */
import { allShown, shown, squeeze } from "../../src/page/dom.ts";
import { activities, tableOf } from "../figures.ts";
import { pivotIn } from "../legacy/pivot.ts";
import type { TreeNode } from "../legacy/widget.ts";
import type { Table } from "../profile.ts";
import type { Calendar } from "../screens.ts";
import { isController } from "./fields.ts";
import type { FieldDescription, Moment } from "./types.ts";

export interface Chart {
  mode: string;
  measure: string;
  /** The first up to 12, and the second after. */
  data?: { labels: string[]; value: number }[];
  dataPoints?: Chart["data"];
}

export function graphOf(
  { mode, measure, data, dataPoints = data ?? [] }: Chart,
  fields: Record<string, FieldDescription>,
): Table {
  const measured = fields[measure]?.string ?? "Count";
  const seriesOf = ({ labels }: typeof dataPoints[number]): string => labels.slice(1).join("/") || measured;
  const series = [...new Set(dataPoints.map(seriesOf))];
  const lines = [...Map.groupBy(dataPoints, ({ labels }) => String(labels[0] ?? "Total"))].map(([label, points]) => (
    { values: [label, ...series.map((name) => points.find((point) => seriesOf(point) === name)?.value ?? 0)] }
  ));
  return tableOf(["group", ...series], lines, `${mode} chart of ${measured}`);
}

interface CalendarState {
  scale: string;
  start_date: Moment;
  end_date: Moment;
  data: {
    id: number;
    title?: string;
    start: Moment;
    end: Moment;
    allDay?: boolean;
    record: { display_name: string };
  }[];
}

const iso = (moment: Moment, isDay?: boolean): string =>
  Reflect.get(globalThis, "moment")(moment).locale("en").format(isDay ? "YYYY-MM-DD" : "YYYY-MM-DDTHH:mm");

function calendarOf(model: string, { scale, start_date, end_date, data }: CalendarState, within: Element): Table {
  const events = [...new Map(data.map((event) => [event.id, event])).values()].sort((a, b) => +a.start - +b.start);
  const lines = events.map(({ id, title, start, end, allDay, record }) => ({
    id,
    values: [squeeze(record.display_name ?? title), iso(start, allDay), iso(end, allDay)],
    el: shown(within, `[data-event-id="${id}"]`) ??
      allShown(within, ".fc-event").find((el) => squeeze(el.textContent).includes(squeeze(record.display_name))),
  }));
  const about = `${scale}, ${iso(start_date, true)} to ${iso(end_date, true)}`;
  return { ...tableOf(["title", "start", "end"], lines, about), model };
}

export function reportIn(widgets: TreeNode[], within: Element): Table | undefined {
  const controller = widgets.find(isController);
  const model = Object(controller?.model);
  if (model.chart) return graphOf(model.isSampleModel ? { ...model.chart, dataPoints: [] } : model.chart, model.fields);
  if (controller && model.data?.start_date) return calendarOf(controller.modelName, model.data, within);
  const view = shown(within, ".o_activity_view");
  return view ? activities(view) : pivotIn(within);
}

interface CalendarController {
  modelName: string;
  model: {
    data: CalendarState;
    mapping: { date_start: string; date_stop?: string };
    editable?: boolean;
    setDate(day: Moment): void;
    setScale(scale: string): void;
  };
  reload(): unknown;
}

const calendarAmong = (widgets: TreeNode[]): CalendarController | undefined =>
  widgets.filter(isController).map(Object).find(({ model }) => model?.data?.start_date);

export function calendarIn(widgets: TreeNode[]): Calendar | undefined {
  const { modelName, model } = calendarAmong(widgets) ?? {};
  if (!modelName || !model) return undefined;
  const { data: { scale, start_date, end_date }, mapping: { date_start: start, date_stop: stop }, editable } = model;
  const [days, showsHours] = [[start_date, end_date].map((day) => iso(day, true)), scale === "day" || scale === "week"];
  return { model: modelName, start, stop, days, showsHours, canShowHours: true, canEdit: Boolean(editable) };
}

export function showDayIn(widgets: TreeNode[], day: string, withHours: boolean): void {
  const controller = calendarAmong(widgets);
  if (withHours) controller?.model.setScale("week");
  controller?.model.setDate(Reflect.get(globalThis, "moment")(day));
  controller?.reload();
}
