/** An assignment's stored rules, as `marks/` takes them. An author is an account's name. */
import { deadlineOf } from '../../marks/lateness.ts';
import type { LateRule, MarkRules } from '../../marks/rules.ts';
import { maxScoreOf } from '../../model/scoring.ts';
import type { App } from '../app.ts';
import type { User } from '../store/accounts.ts';
import type { Assignment } from '../store/assignments.ts';

/** What marks are read from. */
export type Course = Pick<App, 'database' | 'accounts' | 'assignments' | 'studentRules' | 'submissions' | 'reviews'>;

export interface CountedProblem {
  id: string;
  title: string;
  maxScore: number;
  /** Its folder is no longer there, so its points are those that it was last judged by. */
  gone: boolean;
}

export async function problemsOf(
  { registry, submissions }: App,
  assignment: Pick<Assignment, 'problems'>,
): Promise<CountedProblem[]> {
  const all = await registry.all();
  return assignment.problems.map((id) => {
    const problem = all.find((other) => other.id === id);
    if (problem) return { id, title: problem.title, maxScore: maxScoreOf(problem.groups), gone: false };
    const judged = submissions.list({ problem: id, limit: 200 }).find(({ score }) => score !== null);
    return { id, title: id, maxScore: judged?.maxScore ?? 0, gone: true };
  });
}

function lateRuleOf({ deadline, late, zone }: Assignment): LateRule | undefined {
  return deadline === null ? undefined : { ...(late ?? { penalty: 100 }), due: deadline, zone };
}

/** The rules that say what is late, for everyone or for the given users. */
export function lateRulesOf({ studentRules }: Course, assignment: Assignment, userIds?: number[]): MarkRules {
  const { id, deadline } = assignment;
  const penalties = deadline === null ? [] : studentRules.list('penalties', id, userIds);
  return {
    problems: [],
    late: lateRuleOf(assignment),
    extensions: new Map(studentRules.list('extensions', id, userIds).map((own) => [own.name, own.deadline])),
    penalties: new Map(penalties.map(({ name, penalty }) => [name, penalty])),
  };
}

function teamsOf({ studentRules, accounts }: Course, { id }: Assignment, userIds?: number[]): Map<string, string[]> {
  const teams = studentRules.teams(id, userIds);
  // Work under a team's name counts for the team, and an account may have got that name since.
  return new Map(
    [...teams].map(([team, members]) => [accounts.named(team)?.name === team ? `${team} (team)` : team, members]),
  );
}

/** All the rules, for everyone or for the given users. Those must include their team mates. */
export function rulesOf(
  course: Course,
  assignment: Assignment,
  problems: CountedProblem[],
  userIds?: number[],
): MarkRules {
  return {
    ...lateRulesOf(course, assignment, userIds),
    problems: problems.map(({ id, title, maxScore }) => ({
      id,
      title,
      maxScore,
      worth: assignment.worth.find((own) => own.id === id)?.worth,
    })),
    manual: assignment.manual,
    teams: teamsOf(course, assignment, userIds),
    overrides: course.studentRules
      .list('overrides', assignment.id, userIds)
      .map(({ name, userId: _, ...override }) => ({ author: name, ...override })),
  };
}

export function ownDeadline(course: Course, assignment: Assignment, user: Pick<User, 'id' | 'name'>): number | null {
  return deadlineOf(lateRulesOf(course, assignment, [user.id]), user.name) ?? null;
}
