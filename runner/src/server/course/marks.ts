/** An assignment's marks, from its stored work and rules. */

import { setImmediate } from 'node:timers/promises';
import { type Lateness, latenessOf } from '../../marks/lateness.ts';
import { marksOf } from '../../marks/marks.ts';
import type { MarkRules, Work } from '../../marks/rules.ts';
import type { AuthorMarks, ClassMarks } from '../../model/marks.ts';
import { memo } from '../../storage/memo.ts';
import type { User } from '../store/accounts.ts';
import type { Assignment } from '../store/assignments.ts';
import type { Attempt } from '../store/submissions.ts';
import { periodOf } from './period.ts';
import { type CountedProblem, type Course, rulesOf } from './rules.ts';

const SLICE_MS = 10;

export interface Cell {
  /** The submission that gives the mark, or leaves it open. It may be a team mate's. */
  counted?: Attempt;
  /** How many of the student's and their team's submissions were on time, were late, and are yet to be judged. */
  attempts: number;
  late: number;
  waiting: number;
  /** Those that are not too late to earn anything. */
  contenders: Attempt[];
}

export interface Standing {
  user: User;
  own: AuthorMarks;
  /** In the order of the problems. */
  cells: Cell[];
}

export interface AssignmentMarks {
  /** Its authors are in the order of the standings. */
  marks: ClassMarks;
  standings: Standing[];
  rules: MarkRules;
}

export interface MarkOptions {
  /** Every student, if none are given. */
  users?: User[];
  /** Leaves out overrides and manual columns, which a student sees only once they are released. */
  testsOnly?: boolean;
}

export function pathOf({ id }: Pick<Attempt, 'id'>): string {
  return `submission ${id}`;
}

function workOf(entry: Attempt, author: string, { worth, maxScore }: MarkRules['problems'][number]): Work {
  const { problem, receivedAt: time, verdict, exactScore } = entry;
  // Until a problem whose points have changed is rejudged, work keeps its share of the worth.
  const scale = worth !== undefined && entry.maxScore ? maxScore / entry.maxScore : 1;
  const score = verdict === null ? 'waiting' : exactScore === null ? 'fault' : exactScore * scale;
  return { author, problem, path: pathOf(entry), time, score, accepted: verdict === 'AC' };
}

function byKey<Item>(items: Item[], keyOf: (item: Item) => string): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) memo(groups, keyOf(item), () => []).push(item);
  return groups;
}

async function* attemptsFor(
  { submissions }: Course,
  problems: CountedProblem[],
  userIds?: number[],
): AsyncGenerator<Attempt[]> {
  for (const { id: problem } of problems) {
    if (!userIds) yield* submissions.attempts(problem);
    else for (const userId of userIds) yield submissions.list({ userId, problem });
  }
}

/** It marks one team or student at a time, and lets other requests in between. */
export async function assignmentMarks(
  course: Course,
  assignment: Assignment,
  problems: CountedProblem[],
  { users, testsOnly }: MarkOptions = {},
): Promise<AssignmentMarks> {
  const { accounts, assignments, studentRules } = course;
  const students = users ?? accounts.all().filter(({ teacher }) => !teacher);
  const userIds =
    users &&
    studentRules.withTeamMates(
      assignment.id,
      users.map(({ id }) => id),
    );
  const rules = { ...rulesOf(course, assignment, problems, userIds), ...(testsOnly && { manual: [], overrides: [] }) };
  const belongs = periodOf(assignment, assignments.all(), rules);
  const teamMates = studentRules
    .list('teams', assignment.id, userIds)
    .map(({ name, userId }) => ({ name, id: userId }));
  const nameOf = new Map([...students, ...teamMates].map(({ id, name }) => [id, name]));
  const attemptsOf = new Map<string | undefined, Attempt[]>();
  for await (const slice of attemptsFor(course, problems, userIds))
    for (const attempt of slice) memo(attemptsOf, nameOf.get(attempt.userId), () => []).push(attempt);
  const teamOf = new Map([...(rules.teams ?? [])].flatMap((team) => team[1].map((name) => [name, team])));
  const [overridesOf, manualOf] = [
    byKey(rules.overrides ?? [], ({ author }) => author),
    byKey(course.reviews.manualMarks(assignment.id, userIds), ({ author }) => author),
  ];

  const standingsOfTeam = (members: User[]): Standing[] => {
    const names = members.map(({ name }) => name);
    const team = teamOf.get(names[0]);
    const owners = team?.[1] ?? names;
    const all = owners.flatMap((name) => attemptsOf.get(name) ?? []);
    const byProblem = byKey(
      all.filter((entry) => belongs(entry, owners)),
      ({ problem }) => problem,
    );
    const entries = problems.map(({ id }) => byProblem.get(id) ?? []);
    const { authors } = marksOf(
      names,
      entries.flatMap((own, at) =>
        own.map((entry) => workOf(entry, nameOf.get(entry.userId) as string, rules.problems[at])),
      ),
      { ...rules, teams: new Map(team && [team]), overrides: names.flatMap((name) => overridesOf.get(name) ?? []) },
      names.flatMap((name) => manualOf.get(name) ?? []),
    );
    return authors.map((own, place) => ({
      user: members[place],
      own,
      cells: entries.map((cell, at) => {
        const lateness = cell.map(({ receivedAt }) => latenessOf({ time: receivedAt }, own.author, rules));
        const late = lateness.filter(Boolean).length;
        return {
          counted: cell.find((entry) => pathOf(entry) === own.marks[at].work?.path),
          attempts: cell.length - late,
          late,
          waiting: cell.filter(({ done }) => !done).length,
          contenders: cell.filter((_, index) => (lateness[index] as Lateness | undefined)?.share !== 100),
        };
      }),
    }));
  };

  const byUser = new Map<User, Standing>();
  let pausedAt = performance.now();
  for (const members of byKey(students, ({ name }) => teamOf.get(name)?.[0] ?? name).values()) {
    for (const standing of standingsOfTeam(members)) byUser.set(standing.user, standing);
    if (performance.now() - pausedAt < SLICE_MS) continue;
    await setImmediate();
    pausedAt = performance.now();
  }
  const standings = students.map((user) => byUser.get(user) as Standing);
  const marks = { ...marksOf([], [], rules), title: assignment.title, authors: standings.map(({ own }) => own) };
  return { marks, standings, rules };
}
