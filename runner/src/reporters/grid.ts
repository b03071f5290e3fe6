/** The author × problem table that every report shows. */
import type { Adjustment, Report, Result } from '../model/report.ts';
import { roundScore, sumScores } from '../model/scoring.ts';
import { memo } from '../storage/memo.ts';
import { ownerOf } from './text.ts';

/** `missing`: nothing was handed in. `unmatched`: something was, and could not be judged. */
export type Cell = Result | 'missing' | 'unmatched' | undefined;

export interface Row {
  author: string | null;
  name: string;
  reference: boolean;
  /** In the order of the report's problems. */
  cells: Cell[];
  adjustments: (Adjustment | undefined)[];
  /** What each cell counts for, after any adjustment. */
  marks: (number | null)[];
  /** The total is null if a judge error or an unmatched file leaves it open, or nothing was handed in. */
  total: number | null;
}

/** A row's unrounded marks: undefined where nothing was handed in, and null where the mark is still open. */
function exactMarks({ cells, adjustments }: Row): (number | null | undefined)[] {
  return cells.map(
    (cell, at) =>
      adjustments[at]?.mark ?? (typeof cell === 'object' ? cell.exactScore : cell === 'unmatched' ? null : undefined),
  );
}

export function exactTotal(row: Row): number | null {
  const marks = exactMarks(row).filter((mark) => mark !== undefined);
  return marks.length > 0 ? sumScores(marks) : null;
}

function withMarks(row: Row): Row {
  const rounded = (mark: number | null | undefined): number | null =>
    typeof mark === 'number' ? roundScore(mark) : null;
  return { ...row, marks: exactMarks(row).map(rounded), total: rounded(exactTotal(row)) };
}

export function gridOf({ problems, authors, results, adjustments, missing, unmatched }: Report): Row[] {
  const rows = new Map<string, Row>();
  const column = (problem: string): number => problems.findIndex(({ id }) => id === problem);
  const rowOf = (key: string, author: string | null, name: string, reference = false): Row =>
    memo(rows, key, () => ({
      author,
      name,
      reference,
      cells: problems.map(() => undefined),
      adjustments: [],
      marks: [],
      total: null,
    }));
  if (results.some(({ reference }) => reference)) rowOf('reference', null, 'reference', true);
  for (const { id, name } of authors) rowOf(`author ${id}`, id, name);
  for (const result of results) {
    const { author, reference, path, problem } = result;
    const usual = rowOf(
      reference ? 'reference' : author === null ? `path ${path}` : `author ${author}`,
      author,
      ownerOf(result),
    );
    // A second solution by one author gets a row of its own.
    const row = usual.cells[column(problem)] ? rowOf(`path ${path} ${result.language}`, author, path) : usual;
    row.cells[column(problem)] = result;
  }
  for (const { author, problem } of missing)
    rowOf(`author ${author}`, author, author).cells[column(problem)] = 'missing';
  for (const { author, problem, kind } of unmatched) {
    const cells = (kind === 'source' && rows.get(`author ${author}`)?.cells) || [];
    for (const at of cells.keys()) if (problem === undefined || at === column(problem)) cells[at] ??= 'unmatched';
  }
  for (const adjustment of adjustments) {
    rowOf(`author ${adjustment.author}`, adjustment.author, adjustment.author).adjustments[column(adjustment.problem)] =
      adjustment;
  }
  return [...rows.values()].map(withMarks);
}
