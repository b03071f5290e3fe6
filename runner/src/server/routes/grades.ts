/** The marks of the class, and a student's own. The id `all` stands for every problem, with no deadline. */
import { setImmediate as yieldTurn } from 'node:timers/promises';
import * as z from 'zod';
import { markExplanation } from '../../marks/explain.ts';
import type { Mark } from '../../model/marks.ts';
import { VERDICTS } from '../../model/verdict.ts';
import type { App } from '../app.ts';
import { assignmentMarks } from '../course/marks.ts';
import { atOneMoment, everyProblem, scoredAt } from '../course/reading.ts';
import { problemsOf } from '../course/rules.ts';
import { outdatedTest } from '../stamps.ts';
import type { User } from '../store/accounts.ts';
import type { Assignment } from '../store/assignments.ts';
import { whileWatched } from '../turns.ts';
import { type Api, byId } from './api.ts';
import { assignmentOf } from './assignments.ts';

/** How long the grid waits for a changed problem's cases, to say whether its marks are outdated. */
const PATIENCE_MS = 200;

const problem = z.object({ id: z.string(), title: z.string(), gone: z.boolean().describe('Its folder is gone') });

const standings = z.object({
  title: z.string(),
  problems: z.array(problem.extend({ outdated: z.boolean().describe('It has changed since some work was judged') })),
  columns: z
    .array(z.object({ id: z.string(), title: z.string(), worth: z.number(), manual: z.boolean() }))
    .describe('The problems, and then the columns that a person marks'),
  worth: z.number(),
  students: z.array(
    z.object({
      name: z.string(),
      fullName: z.string(),
      disabled: z.boolean().optional(),
      team: z.string().optional(),
      total: z.number().nullable(),
      open: z.boolean(),
      rank: z.int().nullable(),
      marks: z.array(z.custom<Mark>().meta({ tsType: 'umpire.Mark' })).describe('By column, as in report.json'),
      cells: z.array(
        z.object({
          submission: z.int().nullable().describe('The one that counts, which may be late or a team mate’s'),
          verdict: z.enum(VERDICTS).nullable(),
          score: z.number().nullable().describe('The mark, after every rule'),
          attempts: z.int().describe('How many submissions were on time'),
          late: z.int(),
          waiting: z.int(),
        }),
      ),
    }),
  ),
});

const ownMark = z.object({
  id: z.string(),
  title: z.string(),
  worth: z.number(),
  mark: z.number().nullable(),
  late: z.boolean(),
  open: z.boolean(),
  explanation: z.string(),
});

const progress = z.object({
  assignment: z.int(),
  problems: z.array(ownMark.extend(problem.shape)),
  manual: z.array(ownMark).describe('The columns that a person marks, once they are released'),
});

export async function assignmentOrAll(app: App, params: { id: string }): Promise<Assignment> {
  return params.id === 'all' ? everyProblem(app) : assignmentOf(app, params);
}

async function standingsOf(frozen: App, params: { id: string }): Promise<z.output<typeof standings>> {
  const assignment = await assignmentOrAll(frozen, params);
  const problems = await problemsOf(frozen, assignment);
  const present = (await frozen.registry.all()).filter(({ id }) => assignment.problems.includes(id));
  const [marked, isOutdated] = await Promise.all([
    assignmentMarks(frozen, assignment, problems),
    outdatedTest(frozen, present, PATIENCE_MS),
  ]);
  const ranked = marked.marks.authors.flatMap(({ total }) => total ?? []).sort((a, b) => b - a);
  const answer = {
    title: assignment.title,
    columns: marked.marks.columns,
    worth: marked.marks.worth,
    problems: problems.map(({ id, title, gone }, at) => ({
      id,
      title,
      gone,
      outdated: scoredAt(marked, at).some(isOutdated),
    })),
    students: marked.standings.map(({ user, own, cells }) => ({
      name: user.name,
      fullName: user.fullName,
      disabled: user.disabled,
      team: own.team,
      total: own.total,
      open: own.open,
      marks: own.marks,
      rank: own.total === null ? null : ranked.indexOf(own.total) + 1,
      cells: cells.map(({ counted, attempts, late, waiting }, at) => ({
        submission: counted?.id ?? null,
        verdict: counted?.verdict ?? null,
        score: own.marks[at].mark,
        attempts,
        late,
        waiting,
      })),
    })),
  };
  await yieldTurn();
  return answer;
}

async function progressOf(app: App, assignment: Assignment, user: User): Promise<z.output<typeof progress>> {
  const problems = await problemsOf(app, assignment);
  const testsOnly = !app.reviews.isReleased(assignment.id);
  const { columns, authors } = (await assignmentMarks(app, assignment, problems, { users: [user], testsOnly })).marks;
  const [own] = authors;
  const marks = own.marks.map((mark, at) => ({
    ...columns[at],
    mark: mark.mark,
    late: mark.late ?? false,
    open: mark.open !== undefined,
    explanation: markExplanation({ ...mark, handedIn: undefined }, columns[at], own, 'student'),
  }));
  return {
    assignment: assignment.id,
    problems: problems.map((one, at) => ({ ...marks[at], ...one })),
    manual: marks.slice(problems.length),
  };
}

export function addGradeRoutes(api: Api, app: App): void {
  api.get(
    '/api/assignments/:id/standings',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'The class grid and the ranking; the id "all" takes every problem',
        params: byId,
        response: { 200: standings },
      },
      // Passing megabytes through the schema would hold everyone up, so the answer names each of its fields itself.
      serializerCompiler: () => JSON.stringify,
    },
    ({ params }) => whileWatched(atOneMoment(app, (frozen) => standingsOf(frozen, params))),
  );
  api.get(
    '/api/progress',
    {
      config: { access: 'user' },
      schema: {
        summary:
          'This user’s marks in each assignment that they may see; what was given by hand counts once it is released',
        response: { 200: z.array(progress) },
      },
    },
    async ({ user }) => {
      const answer = [];
      for (const assignment of app.assignments.all())
        if (user.teacher || assignment.opensAt <= Date.now()) answer.push(await progressOf(app, assignment, user));
      return answer;
    },
  );
}
