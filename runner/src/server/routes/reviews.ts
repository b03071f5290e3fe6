/** Marking by hand, and showing it to students. */
import * as z from 'zod';
import { linesOf } from '../../model/comments.ts';
import type { App } from '../app.ts';
import { checkOverride } from '../course/check-rules.ts';
import { assignmentMarks } from '../course/marks.ts';
import { problemsOf } from '../course/rules.ts';
import * as shapes from '../review/shapes.ts';
import { givenTo, stateOf, studentsView, teachersView } from '../review/views.ts';
import type { Assignment } from '../store/assignments.ts';
import { whileWatched } from '../turns.ts';
import { filesOf } from '../work.ts';
import { type Api, byId, byName, found, HttpError, studentNamed } from './api.ts';
import { assignmentOf } from './assignments.ts';

type Given = shapes.Review['given'];

const byStudent = byId.extend(byName.shape);

function changeText(changes: Given, column: string): string {
  const { score, adjust, comment } = changes.find((change) => change.column === column) ?? {};
  const parts = [
    score !== undefined && `${score}`,
    adjust !== undefined && `a change of ${adjust}`,
    comment && `“${comment}”`,
  ];
  return parts.filter(Boolean).join(', ') || 'blank';
}

/** A request that is sent again finds its own marks. */
function refuseOverwriting(stored: Given, read: Given, given: Given): void {
  const changed = given.flatMap(({ column }) => {
    const now = changeText(stored, column);
    return [read, given].some((known) => changeText(known, column) === now) ? [] : `${column} is now ${now}`;
  });
  if (changed.length > 0)
    throw new HttpError(
      409,
      `someone has marked this student meanwhile: ${changed.join('; ')}. Save again to replace that`,
    );
}

async function saveMarks(
  app: App,
  params: z.output<typeof byStudent>,
  { given, replaces, seen, forTeam }: z.output<typeof shapes.givenMarks>,
): Promise<void> {
  const { database, reviews, studentRules } = app;
  const problems = await problemsOf(app, assignmentOf(app, params));
  // Either may have changed during the wait.
  const [assignment, user] = [assignmentOf(app, params), studentNamed(app, params.name)];
  const isManual = (column: string): boolean => assignment.manual.some(({ id }) => id === column);
  for (const { column, ...change } of given) {
    found(isManual(column) || assignment.problems.includes(column), `column as "${column}"`);
    if (isManual(column) && change.adjust !== undefined)
      throw new HttpError(400, `${column}: a manual column takes a score, not an adjustment`);
    checkOverride(assignment, problems, user, column, change);
  }
  if (replaces) refuseOverwriting(givenTo(app, assignment, user), replaces, given);
  database.transaction(() => {
    for (const userId of forTeam ? studentRules.withTeamMates(assignment.id, [user.id]) : [user.id]) {
      for (const change of given) {
        if (isManual(change.column)) reviews.setManualMark(assignment.id, userId, change);
        else studentRules.setOverride(assignment.id, userId, change.column, change);
      }
      reviews.setSeenWork(assignment.id, userId, seen);
    }
  });
}

function saveComment(app: App, assignment: Assignment, comment: z.output<typeof shapes.lineComment>): void {
  const { engine, reviews, submissions } = app;
  const { submission, file, line, text, replaces } = comment;
  const entry = found(submissions.get(submission), 'submission');
  const stored = reviews
    .comments(assignment.id, [entry.userId])
    .find((other) => other.submission === submission && other.file === file && other.line === line);
  found(stored || (!entry.trial && assignment.problems.includes(entry.problem)), 'submission in this assignment');
  const source = found(filesOf(submissions.contentOf(entry), entry.language, engine.languages)[file], 'file');
  found(line <= linesOf(source.text).length, 'line');
  // A request that is sent again finds its own text.
  if (replaces !== undefined && ![replaces, text].includes(stored?.text ?? ''))
    throw new HttpError(409, 'someone has changed the comment on this line meanwhile. Read it, and try again');
  reviews.setComment(assignment.id, comment);
}

export function addReviewRoutes(api: Api, app: App): void {
  api.get(
    '/api/assignments/:id/review',
    {
      config: { access: 'teacher' },
      schema: { summary: 'Who has been marked', params: byId, response: { 200: shapes.progress } },
    },
    async ({ params }) => {
      const assignment = assignmentOf(app, params);
      const { standings } = await whileWatched(assignmentMarks(app, assignment, await problemsOf(app, assignment)));
      const seen = app.reviews.seenWork(assignment.id);
      return {
        title: assignment.title,
        released: app.reviews.isReleased(assignment.id),
        students: standings.map((own) => ({ ...own.user, state: stateOf(own, seen.get(own.user.id)) })),
      };
    },
  );
  api.get(
    '/api/assignments/:id/review/:name',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'A student’s work, marks and comments',
        params: byStudent,
        querystring: z.object({
          also: z
            .string()
            .regex(/^[\d,]{0,2000}$/)
            .optional()
            .describe('More of their submissions to show, as 12,15'),
        }),
        response: { 200: shapes.review },
      },
    },
    ({ params, query }) =>
      teachersView(
        app,
        assignmentOf(app, params),
        studentNamed(app, params.name),
        query.also?.split(',').map(Number).filter(Number.isSafeInteger),
      ),
  );
  api.put(
    '/api/assignments/:id/review/:name',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'Give a student manual marks and overrides, and count their work as read',
        params: byStudent,
        body: shapes.givenMarks,
        response: { 200: shapes.review },
      },
    },
    async ({ params, body }) => {
      await saveMarks(app, params, body);
      return teachersView(app, assignmentOf(app, params), studentNamed(app, params.name));
    },
  );
  api.put(
    '/api/assignments/:id/comments',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'Set the comment on a line of a submission; an empty text removes it',
        params: byId,
        body: shapes.lineComment,
        response: { 200: z.object({}) },
      },
    },
    ({ params, body }) => {
      saveComment(app, assignmentOf(app, params), body);
      return {};
    },
  );
  api.put(
    '/api/assignments/:id/release',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'Show students their comments, overrides and manual marks, or hide them again',
        params: byId,
        body: shapes.release,
        response: { 200: shapes.release },
      },
    },
    ({ params, body }) => {
      app.reviews.setReleased(assignmentOf(app, params).id, body.released);
      return body;
    },
  );
  api.get(
    '/api/assignments/:id/marks',
    {
      config: { access: 'user' },
      schema: {
        summary: 'Your own marks and work; once they are released, with what the teacher gave by hand',
        params: byId,
        response: { 200: shapes.markedWork },
      },
    },
    ({ user, params }) => {
      const assignment = assignmentOf(app, params);
      found(user.teacher || assignment.opensAt <= Date.now(), 'assignment');
      return studentsView(app, assignment, user);
    },
  );
}
