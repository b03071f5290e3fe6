/** What the terminal and the summary both say of a class. */

import { fullExplanation, isRuled } from '../marks/explain.ts';
import type { Mark, MarkColumn } from '../model/marks.ts';
import type { Report, Unmatched } from '../model/report.ts';
import { memo } from '../storage/memo.ts';
import type { Cell, Row } from './grid.ts';

export const STEPS_HEADING = 'How the marks came about';

/** The file that holds the rules of an assignment, or of a run without one. */
export function rulesFile(assignment?: string): string {
  return assignment === undefined ? 'grading.yaml' : `assignments/${assignment}.yaml`;
}

export function settleAdvice(assignment?: string): string {
  return `To settle these, put them in ${rulesFile(assignment)} and keep one choice on each line:`;
}

export function settleLines(unmatched: Unmatched[]): string[] {
  const lines = new Set(unmatched.flatMap(({ settle }) => (settle ? [`  ${settle}`] : [])));
  return lines.size > 0 ? ['matches:', ...lines] : [];
}

/** Why a cell has no mark, in a word. */
export function absenceText({ open }: Mark, cell: Cell): string {
  if (open === 'time' || open === 'manual') return 'open';
  return typeof cell === 'object' ? cell.verdict : (cell ?? '');
}

/** What the tests gave, out of what the problem is worth. */
export function testPoints({ steps }: Mark): number | undefined {
  return steps.find(({ kind }) => kind === 'tests')?.points;
}

/** The rule that changed a mark, in a word. */
export function changeLabel({ steps, late }: Mark): string {
  return steps.some(({ kind }) => kind === 'override' || kind === 'adjust') ? 'override' : late ? 'late' : '';
}

/** What stands beside the tests' points, where the mark is not simply those. */
export function changeText(own: Mark): string {
  if (own.open === 'time') return '→ open';
  const isSame = own.mark === null || own.mark === testPoints(own);
  return [!isSame && `→ ${own.mark}`, changeLabel(own)].filter(Boolean).join(' ');
}

export function manualText(own?: Mark): string {
  return String(own?.mark ?? (own?.open ? 'open' : ''));
}

/** Whether the rules make the marks out of something other than the problems' own points. */
export function hasOwnWorth({ marks, problems }: Report): boolean {
  return marks?.columns.some(({ worth }, at) => worth !== problems[at]?.maxScore) ?? false;
}

/** The headings of the columns and of the total, each with its worth where the rules set any. */
export function headings(report: Report, columns: MarkColumn[], total: string, key: 'id' | 'title' = 'id'): string[] {
  if (!hasOwnWorth(report)) return [...columns.map((column) => column[key]), total];
  return [...columns.map((column) => `${column[key]} /${column.worth}`), `${total} /${report.marks?.worth}`];
}

/** What the teacher is told of a student's marks; nothing, where the numbers say it all. */
export function rowNote({ marks }: Report, row: Row): string {
  const hasNews = row.open || isRuled(row) || row.marks.some(({ handedIn }) => handedIn);
  return marks && row.author !== null && hasNews ? fullExplanation(row, marks.columns, 'teacher') : '';
}

/** The rows' names, with the id after any that two authors share. */
export function distinctNames(rows: Row[]): string[] {
  const bearers = new Map<string, Set<string | null>>();
  for (const { name, author } of rows) memo(bearers, name, () => new Set()).add(author);
  return rows.map(({ name, author }) =>
    author !== null && bearers.get(name)?.size !== 1 ? `${name} (${author})` : name,
  );
}
