import * as z from 'zod';
import { hashOf } from '../../storage/hash.ts';
import type { App } from '../app.ts';
import { checkRules } from '../course/check-rules.ts';
import { type Course, ownDeadline, problemsOf } from '../course/rules.ts';
import type { User } from '../store/accounts.ts';
import { type Assignment, type ClassRules, DEFAULT_RULES, type Worth } from '../store/assignments.ts';
import { type Api, byId, found, HttpError } from './api.ts';
import * as shapes from './assignment-shapes.ts';

type Fields = z.output<typeof shapes.assignmentFields>;
type WholeView = z.output<typeof shapes.wholeAssignment>;

const settings = z.object({
  practice: z.boolean().describe('Whether students see the problems that are in no assignment'),
});

function iso(time: number): string {
  return new Date(time).toISOString();
}

function viewOf(app: App, assignment: Assignment, user: User): z.output<typeof shapes.assignment> {
  const { opensAt, deadline, late } = assignment;
  const { grace, until, ...shares } = late ?? {};
  const own = ownDeadline(app, assignment, user);
  return {
    ...assignment,
    opensAt: iso(opensAt),
    deadline: deadline === null ? null : iso(deadline),
    ownDeadline: own === null ? null : iso(own),
    late: late && { ...shares, graceMs: grace, until: until && ('at' in until ? iso(until.at) : until.after) },
  };
}

function overridesOf({ studentRules }: App, id: number): WholeView['overrides'] {
  return studentRules.list('overrides', id).map(({ name, userId: _, ...rest }) => ({ user: name, ...rest }));
}

function wholeViewOf(app: App, assignment: Assignment, user: User): WholeView {
  const [{ studentRules }, { id }] = [app, assignment];
  const teams = studentRules.teams(id);
  const view = {
    ...viewOf(app, assignment, user),
    extensions: studentRules.list('extensions', id).map((own) => ({ user: own.name, deadline: iso(own.deadline) })),
    penalties: studentRules.list('penalties', id).map(({ name, penalty }) => ({ user: name, penalty })),
    teams: [...teams].map(([name, members]) => ({ name, members })),
  };
  // Overrides are set on another page, which must not outdate an open form.
  return { ...view, overrides: overridesOf(app, id), version: hashOf({ ...view, ownDeadline: null }) };
}

export function assignmentOf({ assignments }: Course, params: { id: string }): Assignment {
  return found(
    assignments.all().find(({ id }) => String(id) === params.id),
    'assignment',
  );
}

function lateOf(late: Fields['late']): ClassRules['late'] {
  if (!late) return null;
  const { graceMs, until, ...shares } = late;
  const end = typeof until === 'string' ? { at: Date.parse(until) } : until === undefined ? until : { after: until };
  return { ...shares, grace: graceMs, until: end };
}

function newNamesOf({ renamed = [] }: Fields, before: Worth[], after: Worth[]): Map<string, string> {
  const newNames = new Map<string, string>();
  for (const { from, to } of renamed) {
    const isFree = !newNames.has(from) && ![...newNames.values()].includes(to);
    if (!isFree || !before.some(({ id }) => id === from) || !after.some(({ id }) => id === to))
      throw new HttpError(400, `the column ${from} cannot become ${to}; load the assignment again`);
    newNames.set(from, to);
  }
  return newNames;
}

/** The marks of a removed column give way to those of a column that takes its name. */
function withNewNames<Mark extends { column: string }>(marks: Mark[], newNames: Map<string, string>): Mark[] {
  const taken = new Set(newNames.values());
  return marks
    .filter(({ column }) => newNames.has(column) || !taken.has(column))
    .map((mark) => ({ ...mark, column: newNames.get(mark.column) ?? mark.column }));
}

/** Only the rules that are sent are checked, so a client that knows of none can still move the deadline. */
async function save(app: App, user: User, input: Fields, params?: { id: string }): Promise<WholeView> {
  const ids = [...new Set(input.problems)];
  const problems = await problemsOf(app, { problems: ids });
  const before = params && assignmentOf(app, params);
  if (before && input.version !== undefined && input.version !== wholeViewOf(app, before, user).version)
    throw new HttpError(
      409,
      'nothing was saved, because the assignment has changed since you opened it; reload the page',
    );
  for (const { id, gone } of problems) found(!gone || before?.problems.includes(id), 'problem');
  const [opensAt, deadline] = [Date.parse(input.opensAt), input.deadline === null ? null : Date.parse(input.deadline)];
  if (deadline !== null && deadline < opensAt) throw new HttpError(400, 'deadline: it comes before the opening time');
  const stray = input.worth?.find(({ id }) => !ids.includes(id));
  if (stray) throw new HttpError(400, `worth: ${stray.id} is not among the problems`);
  const kept = before ?? DEFAULT_RULES;
  const assignment = {
    title: input.title,
    problems: ids,
    opensAt,
    deadline,
    worth: input.worth ?? kept.worth.filter(({ id }) => ids.includes(id)),
    manual: input.manual ?? kept.manual,
    zone: input.zone ?? kept.zone,
    late: input.late === undefined ? kept.late : lateOf(input.late),
  };
  const students = app.accounts.all().filter(({ teacher }) => !teacher);
  const { penalties, teams, overrides } = input;
  const extensions = input.extensions?.map((own) => ({ ...own, deadline: Date.parse(own.deadline) }));
  const named = { extensions, penalties, teams, overrides };
  checkRules({ ...assignment, late: lateOf(input.late) }, problems, named, students);
  const newNames = newNamesOf(input, kept.manual, assignment.manual);
  const renamed = <Mark extends { column: string }>(marks: Mark[]): Mark[] => withNewNames(marks, newNames);
  if (before && !overrides && (input.worth || input.manual)) {
    const columns = [...ids, ...assignment.manual.map(({ id }) => id)];
    const standing = renamed(overridesOf(app, before.id)).filter(({ column }) => columns.includes(column));
    checkRules({ ...assignment, late: null }, problems, { overrides: standing }, app.accounts.all());
  }
  for (const { author, column, score = 0 } of before && input.manual ? renamed(app.reviews.manualMarks(before.id)) : [])
    if (assignment.manual.some(({ id, worth }) => id === column && worth < score))
      throw new HttpError(400, `${column} cannot be worth less than the ${score} that ${author} has in it`);
  const idOf = new Map(students.map(({ name, id }) => [name, id]));
  const withId = <Rule extends { user: string }>(rule: Rule): Rule & { userId: number } => ({
    ...rule,
    userId: found(idOf.get(rule.user.normalize()), `student as "${rule.user}"`),
  });
  const id = app.database.transaction(() => {
    const saved = app.assignments.save(assignment, before?.id);
    if (newNames.size > 0) {
      app.reviews.replaceManualMarks(saved, renamed(app.reviews.manualMarks(saved)));
      app.studentRules.replace('overrides', saved, renamed(app.studentRules.list('overrides', saved)));
    }
    const members = teams?.flatMap(({ name, members }) => members.map((member) => ({ team: name, user: member })));
    if (extensions) app.studentRules.replace('extensions', saved, extensions.map(withId));
    if (penalties) app.studentRules.replace('penalties', saved, penalties.map(withId));
    if (members) app.studentRules.replace('teams', saved, members.map(withId));
    if (overrides) app.studentRules.replace('overrides', saved, overrides.map(withId));
    return saved;
  });
  return wholeViewOf(app, assignmentOf(app, { id: String(id) }), user);
}

export function addAssignmentRoutes(api: Api, app: App): void {
  api.get(
    '/api/assignments',
    {
      config: { access: 'user' },
      schema: {
        summary: 'The assignments; for a student, those that have opened',
        response: { 200: z.array(shapes.assignment) },
      },
    },
    ({ user }) =>
      app.assignments
        .all()
        .filter(({ opensAt }) => user.teacher || opensAt <= Date.now())
        .map((assignment) => viewOf(app, assignment, user)),
  );
  api.get(
    '/api/assignments/:id',
    {
      config: { access: 'teacher' },
      schema: { summary: 'An assignment with all its rules', params: byId, response: { 200: shapes.wholeAssignment } },
    },
    ({ user, params }) => wholeViewOf(app, assignmentOf(app, params), user),
  );
  api.post(
    '/api/assignments',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'Set an assignment',
        body: shapes.assignmentFields,
        response: { 201: shapes.wholeAssignment },
      },
    },
    async ({ user, body }, reply) => reply.code(201).send(await save(app, user, body)),
  );
  api.put(
    '/api/assignments/:id',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'Change an assignment',
        params: byId,
        body: shapes.assignmentFields,
        response: { 200: shapes.wholeAssignment },
      },
    },
    ({ user, body, params }) => save(app, user, body, params),
  );
  api.delete(
    '/api/assignments/:id',
    {
      config: { access: 'teacher' },
      schema: {
        summary: 'Remove an assignment. Its submissions stay.',
        params: byId,
        response: { 200: z.object({}) },
      },
    },
    (request) => {
      app.assignments.remove(assignmentOf(app, request.params).id);
      return {};
    },
  );
  api.get(
    '/api/settings',
    { config: { access: 'teacher' }, schema: { summary: 'The course’s settings', response: { 200: settings } } },
    () => ({ practice: app.assignments.practice }),
  );
  api.put(
    '/api/settings',
    {
      config: { access: 'teacher' },
      schema: { summary: 'Change the course’s settings', body: settings, response: { 200: settings } },
    },
    ({ body }) => {
      app.assignments.practice = body.practice;
      return body;
    },
  );
}
