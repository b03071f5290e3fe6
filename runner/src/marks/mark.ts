/** One author's mark in one column. */
import type { Mark, MarkStep, OpenCause } from '../model/marks.ts';
import { roundScore } from '../model/scoring.ts';
import { naturalOrder } from '../model/units.ts';
import { isoTime } from './clock.ts';
import { deadlineOf, type Lateness, latenessOf } from './lateness.ts';
import type { ManualMark, MarkRules, Override, Work } from './rules.ts';
import { isTeam } from './teams.ts';

type Problem = MarkRules['problems'][number];

const NOTHING: Mark = { mark: null, exact: null, steps: [] };

/** The mark after a step that brings it to `exact`. */
function stepTo(before: Mark, exact: number, kind: MarkStep['kind'], text: string): Mark {
  const mark = roundScore(exact);
  const step = { kind, points: roundScore(mark - (before.mark ?? 0)) || 0, text };
  return { ...before, mark, exact, open: undefined, steps: [...before.steps, step] };
}

function withComment(mark: Mark, text?: string): Mark {
  return text ? { ...mark, steps: [...mark.steps, { kind: 'comment', points: 0, text }] } : mark;
}

export function worthOf({ worth, maxScore }: Problem): number {
  return worth ?? maxScore;
}

/**
 * A time that the teacher gives for an author is that of their own work, whoever it counts for. It dates a team mate's
 * work only where the author has none.
 */
function timed(work: Work, works: Work[], author: string, rules: MarkRules): Work {
  const { handedIn } = rules;
  if (!handedIn?.size) return work;
  const isShared = isTeam(work.author, rules) || works.every((other) => other.author !== author);
  return { ...work, time: handedIn?.get(work.author) ?? (isShared ? handedIn?.get(author) : undefined) ?? work.time };
}

interface Attempt {
  work: Work;
  /** What it would give, or the most that it could give if its mark is open. */
  most: number;
  rounded: number;
  open?: OpenCause;
  lateness?: Lateness;
  earned: number;
}

/** Only what is needed to rank it, since a student may have hundreds. */
function attemptOf(work: Work, problem: Problem, author: string, rules: MarkRules): Attempt {
  const found = latenessOf(work, author, rules);
  const lateness = found === 'unknown' ? undefined : found;
  const [{ score }, worth] = [work, worthOf(problem)];
  const open = typeof score === 'string' ? score : found === 'unknown' ? 'time' : undefined;
  const earned =
    typeof score === 'string' ? worth : worth === problem.maxScore ? score : (score * worth) / problem.maxScore;
  const most = open === 'time' ? earned : (earned * (100 - (lateness?.share ?? 0))) / 100;
  return { work, most, rounded: roundScore(most), open, lateness, earned };
}

function markOf({ work, most, open, lateness, earned }: Attempt): Mark {
  const base: Mark = { ...NOTHING, work: { author: work.author, path: work.path }, ...(lateness && { late: true }) };
  if (open) return { ...base, open };
  const tested = stepTo(base, earned, 'tests', 'from the tests');
  return lateness ? stepTo(tested, most, 'late', lateness.text) : tested;
}

function bestFirst(a: Attempt, b: Attempt): number {
  return (
    b.rounded - a.rounded ||
    Number(!!a.open) - Number(!!b.open) ||
    Number(!!b.work.accepted) - Number(!!a.work.accepted) ||
    b.most - a.most ||
    Number(!!a.lateness) - Number(!!b.lateness) ||
    (a.work.time ?? Infinity) - (b.work.time ?? Infinity) ||
    naturalOrder(`${a.work.path}\0${a.work.author}`, `${b.work.path}\0${b.work.author}`)
  );
}

/**
 * The work with the highest mark counts, after its late penalty; of equals, the earliest. Work whose mark is open leaves
 * the whole open, unless it could not have done better.
 */
export function problemMark(works: Work[], problem: Problem, author: string, rules: MarkRules): Mark {
  const bestOfEach = new Map<string, Attempt>();
  for (const work of works) {
    const attempt = attemptOf(timed(work, works, author, rules), problem, author, rules);
    const known = bestOfEach.get(work.author);
    if (!known || bestFirst(attempt, known) < 0) bestOfEach.set(work.author, attempt);
  }
  // Of each team mate's work, only the best is named.
  const [best, ...others] = [...bestOfEach.values()].sort(bestFirst);
  if (!best) return NOTHING;
  const { time } = best.work;
  const lateMs = best.lateness ? (time ?? -Infinity) - (deadlineOf(rules, author) ?? Infinity) : 0;
  return {
    ...markOf(best),
    ...(time !== undefined && rules.late?.due !== undefined && { handedIn: isoTime(time, rules.late.zone) }),
    ...(lateMs > 0 && { lateMs }),
    ...(others.length > 0 && {
      passedOver: others.map((other) => ({
        author: other.work.author,
        path: other.work.path,
        mark: markOf(other).mark,
      })),
    }),
  };
}

/** An author who handed in nothing has no manual mark to wait for. */
export function manualMark(given: ManualMark | undefined, hasWork: boolean): Mark {
  if (given?.score !== undefined) return stepTo(NOTHING, given.score, 'manual', given.comment ?? '');
  return withComment(hasWork ? { ...NOTHING, open: 'manual' } : NOTHING, given?.comment);
}

/** Only a `score` settles an open mark, and taking points off never turns missing work into a 0. */
export function overridden(mark: Mark, { score, adjust, comment = '' }: Override, isManual: boolean): Mark {
  if (score !== undefined) return stepTo(mark, score, isManual && mark.exact === null ? 'manual' : 'override', comment);
  if (!adjust || mark.open || (mark.exact === null && adjust < 0)) return withComment(mark, comment);
  const before = mark.exact === null ? stepTo(mark, 0, 'missing', 'nothing was handed in') : mark;
  const after = stepTo(before, (before.exact ?? 0) + adjust, 'adjust', comment);
  return (after.exact ?? 0) < 0 ? stepTo(after, 0, 'limit', 'no mark is below 0') : after;
}
