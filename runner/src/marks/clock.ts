/** A course's clock. A zone is a name such as `Asia/Seoul`, or an offset such as `+09:00`. */
import { memo } from '../storage/memo.ts';

export const MINUTE = 60_000;
export const DAY = 1440 * MINUTE;

const formats = new Map<string, Intl.DateTimeFormat>();
const dailyOffsets = new Map<string, Map<number, number>>();

/** Throws a `RangeError` for a zone that does not exist. */
function offsetText(time: number, zone: string): string {
  if (/^[-+]\d\d:\d\d$/.test(zone)) return zone;
  const format = memo(
    formats,
    zone,
    () => new Intl.DateTimeFormat('en', { timeZone: zone, timeZoneName: 'longOffset' }),
  );
  return /[-+]\d\d:\d\d/.exec(format.format(time))?.[0] ?? '+00:00';
}

export function isZone(zone: string): boolean {
  try {
    return !Number.isNaN(clockReading(0, zone));
  } catch {
    return false;
  }
}

export function machineZone(): string {
  return new Intl.DateTimeFormat().resolvedOptions().timeZone ?? 'UTC';
}

function offsetAt(time: number, zone: string): number {
  return -Date.parse(`1970-01-01T00:00${offsetText(time, zone)}`);
}

/** What the zone's clocks show at a time, as if that were UTC. */
export function clockReading(time: number, zone: string): number {
  // Asking the calendar is slow, and a day that ends with the offset that it began with had no clock change.
  const days = memo(dailyOffsets, zone, () => new Map<number, number>());
  const offsetOn = (day: number): number => memo(days, day, () => offsetAt(day * DAY, zone));
  const day = Math.floor(time / DAY);
  return time + (offsetOn(day) === offsetOn(day + 1) ? offsetOn(day) : offsetAt(time, zone));
}

/**
 * The time at which the zone's clocks show a reading. Where a clock change makes that twice or never, `choose` picks
 * between the times that the offsets before and after it give.
 */
export function timeOfReading(reading: number, zone: string, choose: (...times: number[]) => number): number {
  const times = [reading - DAY, reading + DAY].map((near) => reading - (clockReading(near, zone) - near));
  const exact = times.filter((time) => clockReading(time, zone) === reading);
  return choose(...(exact.length > 0 ? exact : times));
}

export function isoTime(time: number, zone: string): string {
  return new Date(clockReading(time, zone)).toISOString().slice(0, 19) + offsetText(time, zone);
}
