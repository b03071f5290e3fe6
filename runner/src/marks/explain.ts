/** A mark's steps in words, for teachers and students alike. */
import type { AuthorMarks, Mark, MarkColumn, OpenCause, Step } from '../model/marks.ts';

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

function stepText({ kind, points, text }: Step, soFar: number, column: MarkColumn): string {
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
    soFar = Math.round(100 * (soFar + step.points)) / 100;
    return stepText(step, soFar, column);
  });
  if (mark.mark !== null) return steps;
  return [mark.open ? `open: ${OPEN_CAUSES[mark.open]}` : 'nothing was handed in', ...steps];
}

/** Which work counts, where it is another's or the team handed in more than once. */
export function teamText({ work, passedOver = [] }: Mark, { author, team }: AuthorMarks): string | undefined {
  if (!work || team === undefined || (work.author === author && passedOver.length === 0)) return undefined;
  const whose = (id: string): string => (id === team ? `team ${team}’s work` : `the work of ${id}`);
  const others = passedOver.map((other) => `${whose(other.author)} would get ${other.mark ?? 'no more'}`);
  return `${whose(work.author)} counts${others.length > 0 ? ` as the team’s best; ${others.join(', and ')}` : ''}`;
}

/** Such as "80 from the tests, 2 days late −16, No error handling −4, style 15". Several problems are named. */
export function explanationOf({ marks, total, open }: AuthorMarks, columns: MarkColumn[]): string {
  if (total === null && !open && marks.every(({ steps }) => steps.length === 0)) return 'nothing was handed in';
  const isSingle = columns.filter(({ manual }) => !manual).length === 1;
  const parts = marks.map((mark, at) => {
    const needsName = columns[at].manual ? mark.steps[0]?.kind !== 'manual' : !isSingle;
    return (needsName ? `${columns[at].id}: ` : '') + stepTexts(mark, columns[at]).join(', ');
  });
  return parts.join(isSingle ? ', ' : '; ');
}
