/** A calendar: its model, and the days that it shows. */
import { shown } from "../../src/page/dom.ts";
import type { Calendar, Pager } from "../screens.ts";
import { globals, layerEl, nodesIn, raw } from "./tree.ts";
import type { CalendarModel } from "./types/views.ts";

export function calendarModel(layer: number): CalendarModel {
  return nodesIn(layerEl(layer)).map(({ props }) => raw(props.model))
    .find((model) => model instanceof Object && "rangeStart" in model) as CalendarModel;
}

export const daysOf = ({ rangeStart, rangeEnd }: CalendarModel): string =>
  `${rangeStart.toISODate()} to ${rangeEnd.toISODate()}`;

export function calendarPager(layer: number): Pager | undefined {
  const next = shown(layerEl(layer), ".o_calendar_button_next");
  const previous = shown(layerEl(layer), ".o_calendar_button_prev");
  return next && { range: daysOf(calendarModel(layer)), next, previous };
}

export function calendar(): Calendar | undefined {
  const model = shown(layerEl(0), ".o_calendar_view") && calendarModel(0);
  if (!model) return undefined;
  const { resModel, fieldMapping: { date_start, date_stop }, scale, scales } = model.meta;
  return {
    model: resModel,
    start: date_start,
    stop: date_stop,
    days: [model.rangeStart.toISODate(), model.rangeEnd.toISODate()],
    showsHours: scale === "day" || scale === "week",
    canShowHours: scales.includes("week"),
    canEdit: model.canEdit,
  };
}

export function showDay(day: string, withHours: boolean): void {
  calendarModel(0).load({ date: globals.luxon.DateTime.fromISO(day), ...withHours && { scale: "week" } });
}
