/** An assignment's marks, from its stored work and rules. */

import { type Lateness, latenessOf } from '../../marks/lateness.ts';
import { marksOf } from '../../marks/marks.ts';
import type { MarkRules, Work } from '../../marks/rules.ts';
import { teamsByMember } from '../../marks/teams.ts';
import { groupBy } from '../../model/lists.ts';
import type { AuthorMarks, ClassMarks, Mark } from '../../model/marks.ts';
import type { User } from '../store/accounts.ts';
import type { Assignment } from '../store/assignments.ts';
import { type Attempt, attemptsOf } from '../store/attempts.ts';
import { type Pause, slices } from '../turns.ts';
import { periodOf } from './period.ts';
import { type CountedProblem, type Course, rulesOf } from './rules.ts';

const PATH_START = 'submission ';

export interface Cell {
  /** The submission that gives the mark, or leaves it open. It may be a team mate's. */
  counted?: Attempt;
  /** How many of the student's and their team's submissions were on time, were late, and are yet to be judged. */
  attempts: number;
  late: number;
  waiting: number;
  /** Of those that are not too late to earn anything: all that wait, and one for each set of cases that judged any. */
  contenders: Attempt[];
}

export interface Standing {
  user: User & { disabled?: boolean };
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
  pause?: Pause;
}

export function pathOf({ id }: Pick<Attempt, 'id'>): string {
  return PATH_START + id;
}

function workOf(entry: Attempt, author: string, { worth, maxScore }: MarkRules['problems'][number]): Work {
  const { problem, receivedAt: time, verdict, exactScore } = entry;
  // Until a problem whose points have changed is rejudged, work keeps its share of the worth.
  const scale = worth !== undefined && entry.maxScore ? maxScore / entry.maxScore : 1;
  const score = verdict === null ? 'waiting' : exactScore === null ? 'fault' : exactScore * scale;
  return { author, problem, path: pathOf(entry), time, score, accepted: verdict === 'AC' };
}

function isJudgedAlike(a: Attempt, b: Attempt): boolean {
  return a.stamp === b.stamp && a.maxScore === b.maxScore && (a.score === null) === (b.score === null);
}

function cellOf(entries: Attempt[], author: string, { work }: Mark, rules: MarkRules): Cell {
  const cell: Cell = { counted: undefined, attempts: 0, late: 0, waiting: 0, contenders: [] };
  const countedId = Number(work?.path.slice(PATH_START.length));
  for (const entry of entries) {
    const lateness = latenessOf({ time: entry.receivedAt }, author, rules) as Lateness | undefined;
    if (entry.id === countedId) cell.counted = entry;
    if (lateness) cell.late++;
    else cell.attempts++;
    if (!entry.done) cell.waiting++;
    if (lateness?.share !== 100 && !(entry.done && cell.contenders.some((other) => isJudgedAlike(entry, other))))
      cell.contenders.push(entry);
  }
  return cell;
}

/** It reads and marks one team or student at a time, and lets other requests in between. */
export async function assignmentMarks(
  course: Course,
  assignment: Assignment,
  problems: CountedProblem[],
  { users, testsOnly, pause = slices() }: MarkOptions = {},
): Promise<AssignmentMarks> {
  const { accounts, assignments, database, studentRules } = course;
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
  const idOf = new Map([...students, ...teamMates].map(({ id, name }) => [name, id]));
  const problemIds = problems.map(({ id }) => id);
  const placeOf = new Map(problemIds.map((id, at) => [id, at]));
  const teamOf = teamsByMember(rules);
  const [overridesOf, manualOf] = [
    groupBy(rules.overrides ?? [], ({ author }) => author),
    groupBy(course.reviews.manualMarks(assignment.id, userIds), ({ author }) => author),
  ];

  const standingsOfTeam = (members: User[]): Standing[] => {
    const names = members.map(({ name }) => name);
    const team = teamOf.get(names[0]);
    const teams = new Map(team === undefined ? [] : [[team, rules.teams?.get(team) ?? []]]);
    const [owners = names] = teams.values();
    const entries = problems.map((): Attempt[] => []);
    const works: Work[] = [];
    for (const owner of owners)
      for (const entry of attemptsOf(database, idOf.get(owner) as number, problemIds)) {
        if (!belongs(entry, owners)) continue;
        const at = placeOf.get(entry.problem) as number;
        entries[at].push(entry);
        works.push(workOf(entry, owner, rules.problems[at]));
      }
    const { authors } = marksOf(
      names,
      works,
      { ...rules, teams, overrides: names.flatMap((name) => overridesOf.get(name) ?? []) },
      names.flatMap((name) => manualOf.get(name) ?? []),
    );
    return authors.map((own, place) => ({
      user: members[place],
      own,
      cells: entries.map((cell, at) => cellOf(cell, own.author, own.marks[at], rules)),
    }));
  };

  const byUser = new Map<User, Standing>();
  for (const members of groupBy(students, ({ name }) => teamOf.get(name) ?? name).values()) {
    for (const standing of standingsOfTeam(members)) byUser.set(standing.user, standing);
    await pause();
  }
  const standings = students.map((user) => byUser.get(user) as Standing);
  const marks = { ...marksOf([], [], rules), title: assignment.title, authors: standings.map(({ own }) => own) };
  return { marks, standings, rules };
}
