/** A mark's steps in words, for teachers and students alike. */

import type { AuthorMarks, Mark, MarkColumn, MarkStep, OpenCause } from '../model/marks.ts';
import { roundScore } from '../model/scoring.ts';
import { counted } from '../model/units.ts';

interface Owner {
  author: string | null;
  team?: string;
}

/** A student is not told what a team mate's own work would get. */
type Reader = 'teacher' | 'student';

export const OPEN_CAUSES: Record<OpenCause, string> = {
  fault: 'the judge could not grade it',
  unmatched: 'what was handed in could not be judged',
  waiting: 'it is yet to be judged',
  time: 'it is not known when it was handed in',
  manual: 'it is yet to be marked',
};

function signed(points: number): string {
  return points < 0 ? `−${-points}` : `+${points}`;
}

function stepText({ kind, points, text }: MarkStep, soFar: number, column: MarkColumn): string {
  const remark = text && ` (${text})`;
  if (kind === 'tests') return `${points} ${text}`;
  if (kind === 'manual') return `${column.title} ${points}${remark}`;
  if (kind === 'override') return `set to ${soFar} by the teacher${remark}`;
  if (kind === 'adjust') return `${text || 'changed by the teacher'} ${signed(points)}`;
  return points === 0 ? text : `${text} ${signed(points)}`;
}

/** Each step in a few words, after the reason why there is no number, if there is none. */
export function stepTexts(mark: Mark, column: MarkColumn): string[] {
  let soFar = 0;
  const steps = mark.steps.map((step) => {
    soFar = roundScore(soFar + step.points);
    return stepText(step, soFar, column);
  });
  if (mark.mark !== null) return steps;
  return [mark.open ? `open: ${OPEN_CAUSES[mark.open]}` : 'nothing was handed in', ...steps];
}

/** Which work counts or keeps the mark open, where it is another's or the team handed in more than once. */
function teamText({ work, open, passedOver = [] }: Mark, { author, team }: Owner, reader: Reader): string[] {
  if (!work || team === undefined || (work.author === author && passedOver.length === 0)) return [];
  const whose = (id: string): string => (id === team ? `team ${team}’s work` : `the work of ${id}`);
  const others = passedOver
    .filter((other) => reader === 'teacher' || other.author === author)
    .map((other) => `${whose(other.author)} would get ${other.mark ?? 'no more'}`);
  const aside = others.length > 0 ? ` (${others.join(', and ')})` : '';
  if (open) return [`the mark waits for ${whose(work.author)}${aside}`];
  return [`${whose(work.author)} counts${passedOver.length > 0 ? ' as the team’s best' : ''}${aside}`];
}

/** When the work was handed in, and whose it is. */
function workTexts(mark: Mark, owner: Owner, reader: Reader): string[] {
  const time = mark.handedIn ? [`handed in ${mark.handedIn.replace(/T(.{8})/, ' $1 ')}`] : [];
  return [...time, ...teamText(mark, owner, reader)];
}

/** All that there is to say of one mark. */
export function markExplanation(mark: Mark, column: MarkColumn, owner: Owner, reader: Reader): string {
  return [stepTexts(mark, column).join(', '), ...workTexts(mark, owner, reader)].join('; ');
}

/** Such as "80 from the tests, 2 days late −16, No error handling −4, style 15". Several problems are named. */
export function explanationOf({ marks, total, open }: Omit<AuthorMarks, 'author'>, columns: MarkColumn[]): string {
  if (total === null && !open && marks.every(({ steps }) => steps.length === 0)) return 'nothing was handed in';
  const isSingle = columns.filter(({ manual }) => !manual).length === 1;
  const parts = marks.map((mark, at) => {
    const needsName = columns[at].manual ? mark.steps[0]?.kind !== 'manual' : !isSingle;
    return (needsName ? `${columns[at].id}: ` : '') + stepTexts(mark, columns[at]).join(', ');
  });
  return parts.join(isSingle ? ', ' : '; ');
}

/** An author's steps, and then the facts of their work. A fact that holds for all of the work is told once. */
export function fullExplanation(
  own: Omit<AuthorMarks, 'author'> & Owner,
  columns: MarkColumn[],
  reader: Reader,
): string {
  const facts = own.marks.flatMap((mark, at) => (mark.work ? [{ at, texts: workTexts(mark, own, reader) }] : []));
  const told = facts.flatMap(({ at, texts }) =>
    texts.map((text) => (facts.every((other) => other.texts.includes(text)) ? text : `${columns[at].id}: ${text}`)),
  );
  return [explanationOf(own, columns), ...new Set(told)].join('; ');
}

/** Whether a rule or a person had a say in the marks, beyond what each problem is worth. */
export function isRuled(own: Pick<AuthorMarks, 'marks'> & Owner): boolean {
  return own.marks.some(
    (mark) =>
      mark.open === 'time' ||
      mark.steps.some(({ kind }) => kind !== 'tests') ||
      teamText(mark, own, 'teacher').length > 0,
  );
}

/** Such as "It came 1 day 3 hours after the deadline." */
export function latenessText({ late, lateMs }: Mark): string | undefined {
  if (!late) return undefined;
  if (lateMs === undefined) return 'It counts as late, but it is not known by how much.';
  // A deadline lasts to the end of its minute, so a minute begun counts.
  const minutes = Math.ceil(lateMs / 60_000);
  const parts = Object.entries({
    day: Math.floor(minutes / 1440),
    hour: Math.floor(minutes / 60) % 24,
    minute: minutes % 60,
  });
  const span = parts.flatMap(([unit, count]) => (count > 0 ? counted(count, unit) : [])).join(' ');
  return `It came ${span} after the deadline.`;
}
