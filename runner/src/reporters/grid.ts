/** The author × problem table that every report shows. */
import type { Report, Result } from '../model/report.ts';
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
  /** Null where a judge error or an unmatched file leaves it open, or nothing was handed in. */
  total: number | null;
}

function totalOf(cells: Cell[]): number | null {
  if (cells.includes('unmatched')) return null;
  const scores = cells.flatMap((cell) => (typeof cell === 'object' ? [cell.exactScore] : []));
  const sum = scores.length > 0 ? sumScores(scores) : null;
  return sum === null ? null : roundScore(sum);
}

export function gridOf({ problems, authors, results, missing, unmatched }: Report): Row[] {
  const rows = new Map<string, Row>();
  const column = (problem: string): number => problems.findIndex(({ id }) => id === problem);
  const rowOf = (key: string, author: string | null, name: string, reference = false): Row =>
    memo(rows, key, () => ({ author, name, reference, cells: problems.map(() => undefined), total: null }));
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
  return [...rows.values()].map((row) => ({ ...row, total: totalOf(row.cells) }));
}
