import { formatTime } from '../../model/units.ts';

/** An automatic time limit that has just been measured and stored. */
export interface NewLimit {
  id: string;
  timeMs: number;
  explanation: string;
}

/** One warning for them all, since a contest's first run measures every problem. */
export function warnOfNewLimits(limits: NewLimit[], warn?: (text: string) => void): void {
  if (limits.length === 1) {
    const [{ id, timeMs, explanation }] = limits;
    warn?.(`${id}: the time limit was measured, and is stored as ${formatTime(timeMs)}: ${explanation}`);
  } else if (limits.length > 1) {
    const each = limits.map(({ id, timeMs }) => `${id} (${formatTime(timeMs)})`).sort();
    warn?.(`time limits were measured and stored for ${each.join(', ')}; "umpire verify" explains each`);
  }
}
