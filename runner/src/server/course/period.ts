/** Which submissions belong to an assignment, and which are late. */
import { isPastLastDay, latenessOf } from '../../marks/lateness.ts';
import type { MarkRules } from '../../marks/rules.ts';
import { memo } from '../../storage/memo.ts';
import type { Assignment } from '../store/assignments.ts';
import type { Entry } from '../store/submissions.ts';
import { type Course, lateRulesOf } from './rules.ts';

type Received = Pick<Entry, 'problem' | 'receivedAt'>;

function startOf({ opensAt, countsEarlyWork }: Assignment): number {
  return countsEarlyWork ? -Infinity : opensAt;
}

function isLateFor({ receivedAt }: Received, author: string, rules: MarkRules): boolean {
  return latenessOf({ time: receivedAt }, author, rules) !== undefined;
}

/**
 * Tells whether a submission belongs to the assignment, for any of some authors. It takes work from its opening, and late
 * work until a later assignment opens with the same problem, or until its own last day for late work if that is later.
 */
export function periodOf(
  assignment: Assignment,
  all: Assignment[],
  rules: MarkRules,
): (submission: Received, authors: string[]) => boolean {
  const later = all.filter(({ opensAt }) => opensAt > assignment.opensAt);
  const nextOpenings = new Map(
    assignment.problems.map((id) => [id, later.find(({ problems }) => problems.includes(id))?.opensAt ?? Infinity]),
  );
  return (submission, authors) => {
    const { problem, receivedAt } = submission;
    const next = nextOpenings.get(problem);
    if (next === undefined || receivedAt < startOf(assignment)) return false;
    const isStillTaken = (author: string): boolean =>
      !isLateFor(submission, author, rules) || (!!rules.late?.until && !isPastLastDay(receivedAt, author, rules));
    return receivedAt < next || authors.some(isStillTaken);
  };
}

/** Tells which submissions are late: those that belong to some assignment, and are on time for none. */
export function lateness(course: Course): (submission: Received & Pick<Entry, 'userId' | 'user'>) => boolean {
  const all = course.assignments.all();
  const known = new Map<string, MarkRules>();
  return (submission) => {
    const { problem, receivedAt, userId, user } = submission;
    const opened = all.filter(
      ({ problems, opensAt, countsEarlyWork }) =>
        problems.includes(problem) && opensAt <= (countsEarlyWork ? Date.now() : receivedAt),
    );
    const ownRules = (assignment: Assignment): MarkRules =>
      memo(known, `${assignment.id} ${userId}`, () => lateRulesOf(course, assignment, [userId]));
    return (
      opened.length > 0 &&
      opened.every((one) => receivedAt > (one.deadline ?? Infinity) && isLateFor(submission, user, ownRules(one)))
    );
  };
}

/** Tells which submissions came before the first assignment with their problem opened, once it has. */
export function earliness({ assignments }: Course): (submission: Received) => boolean {
  const opened = assignments.all().filter(({ opensAt }) => opensAt <= Date.now());
  return ({ problem, receivedAt }) => {
    const own = opened.filter(({ problems }) => problems.includes(problem));
    return own.length > 0 && own.every((one) => receivedAt < startOf(one));
  };
}
