/** One student's work and marks on an assignment, as the teacher sees them and as the student does. */
import type { CommentedFile, CommentedWork } from '../../model/comments.ts';
import { redact } from '../../model/redact.ts';
import type { App } from '../app.ts';
import { type AssignmentMarks, assignmentMarks, pathOf, type Standing } from '../course/marks.ts';
import { type Course, problemsOf } from '../course/rules.ts';
import type { User } from '../store/accounts.ts';
import type { Assignment } from '../store/assignments.ts';
import type { LineComment } from '../store/reviews.ts';
import type { Entry } from '../store/submissions.ts';
import { filesOf } from '../work.ts';
import type { MarkedWork, Review } from './shapes.ts';

type Reader = Course & Pick<App, 'engine'>;

function countedIds({ cells }: Standing): number[] {
  return cells.flatMap(({ counted }) => counted?.id ?? []);
}

export function stateOf(standing: Standing, seen?: number[]): Review['state'] {
  const counted = countedIds(standing);
  if (standing.own.marks.some(({ open }) => open === 'manual')) return 'unmarked';
  if (counted.length === 0) return 'missing';
  return !seen ? 'unmarked' : counted.every((id) => seen.includes(id)) ? 'marked' : 'changed';
}

function commentedFiles({ submissions, engine }: Reader, entry: Entry, comments: LineComment[]): CommentedFile[] {
  return filesOf(submissions.contentOf(entry), entry.language, engine.languages).map((file, at) => ({
    ...file,
    comments: comments
      .filter((comment) => comment.submission === entry.id && comment.file === at)
      .map(({ line, text }) => ({ line, text })),
  }));
}

/** The work of a student and their team that has comments. */
export function commentedWork(reader: Reader, assignment: number, userId: number): CommentedWork[] {
  const comments = reader.reviews.comments(assignment, reader.studentRules.withTeamMates(assignment, [userId]));
  return [...new Set(comments.map(({ submission }) => submission))].map((id) => {
    const entry = reader.submissions.get(id) as Entry;
    return { problem: entry.problem, path: pathOf(entry), files: commentedFiles(reader, entry, comments) };
  });
}

/** It lists the work that counts, then any other that has comments or is among `others`. */
function markedWork(
  app: App,
  assignment: Assignment,
  { marks: { columns, worth }, standings: [standing] }: AssignmentMarks,
  comments: LineComment[],
  others: number[] = [],
): Omit<MarkedWork, 'released'> {
  const counted = countedIds(standing);
  const ids = new Set([...counted, ...comments.map(({ submission }) => submission), ...others]);
  const works = [...ids]
    .flatMap((id) => app.submissions.get(id) ?? [])
    .map((entry) => ({
      ...entry,
      receivedAt: new Date(entry.receivedAt).toISOString(),
      counts: counted.includes(entry.id),
      result: app.submissions.resultOf(entry),
      files: commentedFiles(app, entry, comments),
    }));
  return { title: assignment.title, columns, worth, own: standing.own, works };
}

export function givenTo({ studentRules, reviews }: Course, assignment: Assignment, user: User): Review['given'] {
  return [
    ...studentRules
      .list('overrides', assignment.id, [user.id])
      .filter(({ column }) => assignment.problems.includes(column)),
    ...reviews
      .manualMarks(assignment.id, [user.id])
      .filter(({ column }) => assignment.manual.some(({ id }) => id === column)),
  ];
}

/** `also` names submissions to show even if they neither count nor have comments. */
export async function teachersView(app: App, assignment: Assignment, user: User, also: number[] = []): Promise<Review> {
  const { reviews, studentRules, submissions } = app;
  const marks = await assignmentMarks(app, assignment, await problemsOf(app, assignment), { users: [user] });
  const team = studentRules.withTeamMates(assignment.id, [user.id]);
  const others = also.filter((id) => team.includes(submissions.get(id)?.userId ?? -1));
  return {
    ...markedWork(app, assignment, marks, reviews.comments(assignment.id, team), others),
    released: reviews.isReleased(assignment.id),
    name: user.name,
    fullName: user.fullName,
    state: stateOf(marks.standings[0], reviews.seenWork(assignment.id).get(user.id)),
    teamMates: studentRules.list('teams', assignment.id, team).flatMap(({ name }) => (name === user.name ? [] : name)),
    given: givenTo(app, assignment, user),
  };
}

/** Until the release, nothing that a teacher gave by hand is read, so nothing in the answer can depend on it. */
export async function studentsView(app: App, assignment: Assignment, user: User): Promise<MarkedWork> {
  const { reviews, studentRules } = app;
  const problems = await problemsOf(app, assignment);
  const released = reviews.isReleased(assignment.id);
  const comments = released
    ? reviews.comments(assignment.id, studentRules.withTeamMates(assignment.id, [user.id]))
    : [];
  const all = await assignmentMarks(app, assignment, problems, { users: [user], testsOnly: !released });
  const { own, works, ...rest } = markedWork(app, assignment, all, comments);
  // What a team mate's own work would get is not for the student to know.
  const marks = own.marks.map((mark) => ({
    ...mark,
    passedOver: mark.passedOver?.map((other) => (other.author === user.name ? other : { ...other, mark: null })),
  }));
  const isOpen = app.assignments.openProblems();
  return {
    ...rest,
    released,
    own: { ...own, marks },
    works: works.map((work) => ({
      ...work,
      result:
        work.result && isOpen(work.problem) && (work.counts || work.user === user.name)
          ? redact(app.registry.withHintSetting(work.result, work.problem))
          : null,
    })),
  };
}
