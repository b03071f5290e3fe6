/** What the terminal and the summary both say of a class. */

import type { Mark } from '../model/marks.ts';
import type { Unmatched } from '../model/report.ts';
import { memo } from '../storage/memo.ts';
import type { Cell, Row } from './grid.ts';

export const SETTLE_ADVICE = 'To settle these, put them in grading.yaml and keep one choice on each line:';

export function settleLines(unmatched: Unmatched[]): string[] {
  const lines = new Set(unmatched.flatMap(({ settle }) => (settle ? [`  ${settle}`] : [])));
  return lines.size > 0 ? ['matches:', ...lines] : [];
}

/** Why a cell has no mark, in a word. */
export function absenceText({ open }: Mark, cell: Cell): string {
  if (open === 'time' || open === 'manual') return 'open';
  return typeof cell === 'object' ? cell.verdict : (cell ?? '');
}

/** What stands beside a result's own score, where the mark is not simply that score. */
export function changeText({ mark, open, steps, late }: Mark, cell: Cell): string {
  if (open === 'time') return '→ open';
  const isOverridden = steps.some(({ kind }) => kind === 'override' || kind === 'adjust');
  const isSame = mark === null || (typeof cell === 'object' && cell.score === mark);
  return [!isSame && `→ ${mark}`, isOverridden ? 'override' : late && 'late'].filter(Boolean).join(' ');
}

/** The rows' names, with the id after any that two authors share. */
export function distinctNames(rows: Row[]): string[] {
  const bearers = new Map<string, Set<string | null>>();
  for (const { name, author } of rows) memo(bearers, name, () => new Set()).add(author);
  return rows.map(({ name, author }) =>
    author !== null && bearers.get(name)?.size !== 1 ? `${name} (${author})` : name,
  );
}
