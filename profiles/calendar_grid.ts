/** Where a calendar draws a day, a time or an event. Up to Odoo 17 it is FullCalendar 3 or 4, and later 6. */
import { all, shown } from "../src/page/dom.ts";
import type { Point } from "./screens.ts";

const grid = (): Element | undefined => shown(document, ".o_calendar_view .o_calendar_renderer, .o_calendar_widget");

const minutesOf = (time: string): number => Number(time.slice(0, 2)) * 60 + Number(time.slice(3, 5));

/** How far inside the edge of a cell a point lies. The events in a column leave its right edge free. */
const INSET = 3;

function withCover<T extends Point>(point: T): T {
  const hit = document.elementFromPoint(point.x, point.y);
  return !hit || grid()?.contains(hit) ? point : { ...point, cover: hit };
}

function pointOfTime(day: string, time: string, isDrop: boolean): Point | undefined {
  const column = shown(grid(), `:is(.fc-timegrid-col, .fc-time-grid .fc-day)[data-date="${day}"]`);
  const slots = all(grid(), ":is(.fc-timegrid-slot-lane, .fc-slats tr)[data-time]");
  const startOf = (slot: HTMLElement): number => minutesOf(slot.dataset.time!);
  const slot = slots.findLast((slot) => startOf(slot) <= minutesOf(time));
  if (!column || !slot) return undefined;
  slot.scrollIntoView({ block: "center", behavior: "instant" });
  const { top, height } = slot.getBoundingClientRect();
  const share = (minutesOf(time) - startOf(slot)) / (startOf(slots[1]) - startOf(slots[0]));
  const { right, width } = column.getBoundingClientRect();
  return share < 1 ? { x: right - (isDrop ? width / 2 : INSET), y: top + height * share + INSET } : undefined;
}

function pointOfDay(day: string): Point | undefined {
  const cell = shown(
    grid(),
    `:is(.fc-daygrid-day, .fc-day-grid .fc-bg .fc-day)[data-date="${day}"]:not(.fc-other-month, .fc-day-disabled)`,
  ) ??
    shown(grid(), `.fc-bg .fc-day[data-date="${day}"]`);
  cell?.scrollIntoView({ block: "nearest", behavior: "instant" });
  const box = cell?.getBoundingClientRect();
  return box && { x: box.left + box.width / 2, y: box.bottom - INSET };
}

/** Where an ISO date, or a time with it, is drawn. It is scrolled into view. An event is dropped in the middle. */
export function pointOfMoment(moment: string, isDrop: boolean): Point | undefined {
  const [day, time] = moment.split("T");
  const point = time ? pointOfTime(day, time, isDrop) : pointOfDay(day);
  return point && withCover(point);
}

/** The edges of an event resize it, so it is held up to this far below its top. */
const GRIP = 13;

/** Where to hold an event. It is scrolled into view. */
export function pointOfEvent(id: number): Point | undefined {
  const el = shown(grid(), `[data-event-id="${id}"]`);
  if (!el) return undefined;
  const isInHours = el.closest(".fc-timegrid-col, .fc-time-grid");
  el.scrollIntoView({ block: "nearest", behavior: "instant" });
  // Near its edge the calendar scrolls by itself during a drag.
  const scroller = isInHours && el.closest(".fc-scroller");
  if (scroller) {
    scroller.scrollTop += el.getBoundingClientRect().top - scroller.getBoundingClientRect().top -
      scroller.clientHeight / 2;
  }
  const { left, top, width, height } = el.getBoundingClientRect();
  return withCover({
    x: left + (isInHours ? width / 2 : Math.min(width / 2, GRIP)),
    y: top + Math.min(height / 2, GRIP),
  });
}

/** During a drag over the hours, where the event would begin, measured as `pointOfMoment` is. */
export function landingHeight(): number | undefined {
  const mirror = shown(grid(), ".fc-timegrid-col .fc-event-mirror, .fc-time-grid .fc-mirror");
  return mirror && mirror.getBoundingClientRect().top + INSET;
}
