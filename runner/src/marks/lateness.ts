/** The one definition of late work. */
import { counted } from '../model/units.ts';
import { clockReading, DAY } from './clock.ts';
import type { HandIn, LateRule, MarkRules } from './rules.ts';

export interface Lateness {
  /** The percentage of its mark that the work loses. */
  share: number;
  text: string;
  /** It came after the last day for late work. */
  isOver?: boolean;
}

/** The author's own deadline. An extension never brings it forward. */
export function deadlineOf(
  { late, extensions }: Pick<MarkRules, 'late' | 'extensions'>,
  author: string,
): number | undefined {
  return late?.due === undefined ? undefined : Math.max(late.due, extensions?.get(author) ?? late.due);
}

function flat(share: number): Lateness {
  return { share, text: share > 0 ? `late, ${share}% off` : 'late, no penalty' };
}

/** Days end at the deadline's hour on the course's clock, so the day of a clock change has 23 or 25 hours. */
function latenessAt(time: number, due: number, rule: LateRule): Lateness | undefined {
  const { grace = 0, penalty = 0, perDay = 0, until, zone } = rule;
  if (time <= due + grace) return undefined;
  const elapsed = Math.max(1, clockReading(time, zone) - clockReading(due, zone));
  const days = Math.ceil(elapsed / DAY);
  const text = `${counted(days, 'day')} late`;
  const isOver = until && ('at' in until ? time > until.at : (until.after % DAY ? time - due : elapsed) > until.after);
  if (isOver) return { share: 100, text: `${text}, past the last day for late work`, isOver };
  return perDay > 0 ? { share: Math.min(100, penalty + perDay * days), text } : flat(penalty);
}

/** Undefined for work that is on time, and `unknown` where the rules need a time that the work lacks. */
export function latenessOf(work: HandIn, author: string, rules: MarkRules): Lateness | 'unknown' | undefined {
  const rule = rules.late ?? { zone: 'UTC' };
  const [time, due] = [work.time, deadlineOf(rules, author)];
  const { penalty = 0, perDay = 0, grace, until } = rule;
  const fixed = rules.penalties?.get(author);
  const isTimed = time !== undefined && due !== undefined;
  if (fixed !== undefined)
    return fixed > 0 || (isTimed ? latenessAt(time, due, rule) : work.late) ? flat(fixed) : undefined;
  if (isTimed) return latenessAt(time, due, rule);
  if (work.late === false) return undefined;
  const isCostly = penalty > 0 || perDay > 0 || until !== undefined;
  const needsTime = !work.late || perDay > 0 || until || grace || due !== rule.due;
  if (due !== undefined && isCostly && needsTime) return 'unknown';
  return work.late ? flat(penalty) : undefined;
}

export function isPastLastDay(time: number, author: string, rules: MarkRules): boolean {
  const due = deadlineOf(rules, author);
  return due !== undefined && !!rules.late && !!latenessAt(time, due, rules.late)?.isOver;
}
