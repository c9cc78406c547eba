/** Instants as the clock of a time zone shows them. This also runs in the page. */

/** How far a zone's clock is ahead of UTC at an instant. Both are in milliseconds. */
export type Offsets = (instant: number) => number;

const [MINUTE, DAY] = [60_000, 86_400_000];

export const offsetsOf = (timeZone: string): Offsets => (instant) =>
  Temporal.Instant.fromEpochMilliseconds(instant).toZonedDateTimeISO(timeZone).offsetNanoseconds / 1e6;

const localOffsets: Offsets = (instant) => -new Date(instant).getTimezoneOffset() * MINUTE;

/**
 * Such as `2031-03-04T09:30:00`. When the clocks go back, a time comes twice, and then it has its offset:
 * `2031-10-26T02:15:00+01:00`. So two instants never read the same.
 */
export function clockTime(instant: number, offsetAt: Offsets = localOffsets): string {
  const offset = offsetAt(instant);
  const clock = new Date(instant + offset).toISOString().slice(0, 19);
  const comesTwice = [offsetAt(instant - DAY), offsetAt(instant + DAY)]
    .some((other) => other !== offset && offsetAt(instant + offset - other) === other);
  if (!comesTwice) return clock;
  return clock + (offset < 0 ? "-" : "+") + new Date(Math.abs(offset)).toISOString().slice(11, 16);
}

/** A `clockTime` without its offset, which is all that can be typed. */
export const withoutOffset = (time: string): string => time.slice(0, 19);

/** Whether a field's date or time is the one wanted. A time that is wanted without an offset may be either of two. */
export const isMoment = (value: unknown, wanted: string | null): boolean =>
  value === wanted || (typeof value === "string" && withoutOffset(value) === wanted);
