/** A course's clock. A zone is a name such as `Asia/Seoul`, or an offset such as `+09:00`. */
import { memo } from '../storage/memo.ts';

export const MINUTE = 60_000;
export const DAY = 1440 * MINUTE;

interface Offset {
  text: string;
  ms: number;
}

const formats = new Map<string, Intl.DateTimeFormat>();
const dailyOffsets = new Map<string, Map<number, Offset | undefined>>();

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

function askOffset(time: number, zone: string): Offset {
  const text = offsetText(time, zone);
  return { text, ms: -Date.parse(`1970-01-01T00:00${text}`) };
}

function offsetAt(time: number, zone: string): Offset {
  // Asking the calendar is slow, and a day that ends with the offset that it began with had no clock change.
  const day = Math.floor(time / DAY);
  const allDay = memo(
    memo(dailyOffsets, zone, () => new Map<number, Offset | undefined>()),
    day,
    () => {
      const [start, end] = [day, day + 1].map((one) => askOffset(one * DAY, zone));
      return start.ms === end.ms ? start : undefined;
    },
  );
  return allDay ?? askOffset(time, zone);
}

/** What the zone's clocks show at a time, as if that were UTC. */
export function clockReading(time: number, zone: string): number {
  return time + offsetAt(time, zone).ms;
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
  const { ms, text } = offsetAt(time, zone);
  return new Date(time + ms).toISOString().slice(0, 19) + text;
}
