/** A calendar: starting an event at a time, and moving one. */
import type { Calendar } from "../../../profiles/screens.ts";
import { drag, type Point } from "../../browser/input.ts";
import { withoutOffset } from "../../core/clock.ts";
import { Failure } from "../../core/failure.ts";
import { asMoment } from "../../core/values.ts";
import type { Handle } from "../../page/protocol.ts";
import { fieldsOf } from "../fields/locate.ts";
import { storedField } from "../fields/stored.ts";
import { blockedBy, Screen, stillThere } from "../screen/screen.ts";
import { findRow, tableOf } from "./rows.ts";
import { save } from "./saving.ts";
import { setField } from "./set_field.ts";

/** A calendar's clicks and drags snap to a quarter of an hour. */
const ON_GRID = /(^[\d-]+|:(00|15|30|45):00)$/;

/** An ISO date, or a time on the user's clock. */
async function momentOf(screen: Screen, argument: string, given: string): Promise<string> {
  const type = /\d[T ]\d/.test(given) ? "datetime" : "date";
  return withoutOffset(asMoment(argument, given, type, await screen.page.timeZone()) ?? "");
}

const dayOf = (moment: string): string => moment.slice(0, 10);
const hasTime = (moment: string): boolean => moment.includes("T");
const isShown = ({ days: [first, last] }: Calendar, moment: string): boolean =>
  first <= dayOf(moment) && dayOf(moment) <= last;
const inWords = (moment: unknown): string => String(moment).slice(0, 16);

async function show(screen: Screen, calendar: Calendar, moment: string): Promise<void> {
  const needsHours = hasTime(moment) && !calendar.showsHours && calendar.canShowHours;
  if (isShown(calendar, moment) && !needsHours) return;
  await screen.profile.showDay(dayOf(moment), needsHours);
  await screen.settle();
  // It then scrolls to the morning.
  await screen.awaitShortTimers();
}

/** The most things that are closed to get at one point. */
const MOST_COVERS = 6;

/** Closes what lies over a point of the calendar. */
async function uncovered<T extends { cover?: Handle }>(
  screen: Screen,
  find: () => Promise<T | undefined>,
): Promise<Omit<T, "cover"> | undefined> {
  for (let covers = 0;; covers++) {
    const point = await find();
    const cover = point?.cover;
    if (!cover) return point;
    const dismisser = () => screen.profile.dismisser(cover);
    if (covers === MOST_COVERS || !await dismisser()) {
      throw new Failure("not_found", "That part of the calendar is covered. A screenshot will show why.");
    }
    await screen.click("The close button of what covers the calendar", dismisser);
  }
}

/** Clicks the slot of a time, or the cell of a day, which opens the form of a new event. */
export async function startEvent(screen: Screen, calendar: Calendar, given: string): Promise<void> {
  const moment = await momentOf(screen, "add", given);
  if (hasTime(moment) && !calendar.canShowHours) {
    throw new Failure("bad_argument", "This calendar has days only: give a date.");
  }
  if (!ON_GRID.test(moment)) {
    throw new Failure("bad_argument", `A calendar takes quarters of an hour. Add at one, then set ${calendar.start}.`);
  }
  screen.requireOnTop(0);
  await screen.emit("pointAtCalendar");
  await show(screen, calendar, moment);
  const point = await uncovered(screen, () => screen.profile.pointOfMoment(moment, false));
  if (!point) {
    throw new Failure("not_found", `This calendar does not draw ${given}. It may hide weekends or those hours.`);
  }
  // The calendar takes a scroll that it hears of during a click for a drag.
  await screen.page.nextFrame();
  await screen.clickAt(point);
  await screen.awaitDelayedEffect();
  if (!screen.dialog && screen.scene.location.view_type === "calendar") {
    throw new Failure(
      "readonly",
      `Odoo started no event at ${given}. This user may not add one, or one is in the way.`,
    );
  }
  const start = (await fieldsOf(screen, { layer: screen.layer })).find(({ name }) => name === calendar.start)?.value;
  if (typeof start === "string" && !start.startsWith(hasTime(start) ? moment : dayOf(moment))) {
    throw new Failure(
      "invalid",
      `Odoo began the event at ${inWords(start)}, not at ${inWords(moment)}. Set ${calendar.start}.`,
    );
  }
}

/**
 * The calendar starts a drag after a few pixels. Where the event lands depends on where it was held, so the pointer is
 * corrected by the preview, as a person does it.
 */
async function* pathTo(screen: Screen, from: Point, moment: string): AsyncGenerator<Point> {
  for (const distance of [4, 8, 12]) {
    yield { x: from.x + distance, y: from.y };
    await screen.page.nextFrame();
  }
  let correction = 0;
  for (const nudge of [3, 2, 1, 0]) {
    const { x, y } = stillThere(await screen.profile.pointOfMoment(moment, true), "the calendar");
    await screen.page.nextFrame();
    yield { x: x - nudge, y: y + correction };
    await screen.page.nextFrame();
    correction += y - (await screen.profile.landingHeight() ?? y);
  }
}

/** For a time that no drag reaches. The event keeps its length. */
async function moveInForm(screen: Screen, calendar: Calendar, id: number, moment: string): Promise<void> {
  const { menu } = screen.scene.location;
  const event = async () => (await tableOf(screen)).rows.find((row) => row.id === id)?.el;
  await screen.doubleClick("The event", event);
  await screen.awaitDelayedEffect();
  const owner = { layer: screen.layer };
  const value = async (name?: string) => (await fieldsOf(screen, owner)).find((field) => field.name === name)?.value;
  const [start, stop] = [await value(calendar.start), await value(calendar.stop)];
  if (typeof start !== "string") {
    throw new Failure("readonly", `Odoo opened no form with ${calendar.start} for the event.`);
  }
  // The recording is to hear of a move, and not of fields.
  const quiet = new Screen(screen.connection, screen.deadline);
  await setField(quiet, owner, calendar.start, moment);
  if (calendar.stop && typeof stop === "string" && hasTime(stop)) {
    const length = Temporal.PlainDateTime.from(withoutOffset(start)).until(withoutOffset(stop));
    const end = Temporal.PlainDateTime.from(moment).add(length).toString();
    if (await value(calendar.stop) !== end) await setField(quiet, owner, calendar.stop, end);
  }
  await save(quiet);
  if (!owner.layer) await screen.click(`The way back to ${menu ?? "the calendar"}`, () => screen.profile.wayBack());
  await show(screen, stillThere(await screen.profile.calendar(), "the calendar"), moment);
}

export async function moveEvent(screen: Screen, calendar: Calendar, card: number | string, to: string): Promise<void> {
  const given = await momentOf(screen, "move.to", to);
  screen.requireOnTop(0);
  const table = await tableOf(screen);
  const line = findRow(table, card);
  const { id = 0, title, cells } = table.rows[line];
  await screen.emit("rowsChosen", "move", table, [line]);
  await screen.emit("pointAtCalendar");
  const from = String(cells.start);
  // With a day alone, an event keeps its time.
  const moment = hasTime(given) || !hasTime(from) ? given : `${given}${from.slice(10)}:00`;
  const isMoved = inWords(from) !== inWords(moment);
  const target = calendar.showsHours ? moment : dayOf(moment);
  const dragReaches = calendar.showsHours
    ? ON_GRID.test(moment) && (!hasTime(from) || ON_GRID.test(`${from}:00`))
    : from.slice(10) === moment.slice(10, 16);
  if (
    isMoved && dragReaches && calendar.canEdit &&
    await uncovered(screen, () => screen.profile.pointOfMoment(target, true))
  ) {
    const grip = stillThere(await uncovered(screen, () => screen.profile.pointOfEvent(id)), "the event");
    await screen.page.nextFrame();
    await drag(screen.tab, grip, pathTo(screen, grip, target), screen.signal);
    await screen.settle();
  } else if (isMoved) await moveInForm(screen, calendar, id, moment);
  const stored = String((await storedField(screen, calendar.model, id, calendar.start))?.value);
  // Odoo gives an event of whole days some hour of its own.
  const drawn = !hasTime(moment) && (await tableOf(screen)).rows.find((row) => row.id === id)?.cells.start;
  const isSaved = !isMoved || screen.journal.willReport("saved", calendar.model, id);
  if (!stored.startsWith(moment) && !(drawn === moment && isSaved)) {
    if (screen.dialog) throw blockedBy(screen.dialog);
    throw new Failure(
      isSaved ? "invalid" : "readonly",
      `Odoo has ${title} at ${inWords(stored)}, not at ${inWords(moment)}.`,
    );
  }
  screen.journal.note(isMoved ? `moved ${title}: ${from} → ${inWords(moment)}` : `${title} is at ${from} already`);
}
