/** The author × problem table that every report shows. */
import { columnsOf, marksOf } from '../marks/marks.ts';
import { workOf, worksOf } from '../marks/report.ts';
import type { AuthorMarks, MarkColumn } from '../model/marks.ts';
import type { Report, Result } from '../model/report.ts';
import { memo } from '../storage/memo.ts';
import { ownerOf } from './text.ts';

/** `missing`: nothing was handed in. `unmatched`: something was, and could not be judged. */
export type Cell = Result | 'missing' | 'unmatched' | undefined;

export interface Row extends Omit<AuthorMarks, 'author'> {
  /** Null for the references, for loose files, and for a team's work that counts for nobody. */
  author: string | null;
  name: string;
  reference: boolean;
  /** Whether it is a team's work that counts for nobody. */
  passedOver?: boolean;
  /** In the order of the report's problems. `marks` goes on with the manual columns. */
  cells: Cell[];
}

export function markColumns(report: Report): MarkColumn[] {
  return report.marks?.columns ?? columnsOf(report);
}

type Unmarked = Pick<Row, 'author' | 'name' | 'reference' | 'passedOver' | 'cells'>;

/** Places each result in its owner's row. A second solution by one owner gets a row of its own. */
function rowsOf({ problems }: Report, results: Result[], authors: Report['authors']): Map<string, Unmarked> {
  const rows = new Map<string, Unmarked>();
  const rowOf = (key: string, author: string | null, name: string, reference = false): Unmarked =>
    memo(rows, key, () => ({ author, name, reference, cells: problems.map(() => undefined) }));
  if (results.some(({ reference }) => reference)) rowOf('reference', null, 'reference', true);
  for (const { id, name } of authors) rowOf(`author ${id}`, id, name);
  for (const result of results) {
    const { author, reference, path, problem } = result;
    const column = problems.findIndex(({ id }) => id === problem);
    const key = reference ? 'reference' : author === null ? `path ${path}` : `author ${author}`;
    const usual = rowOf(key, author, ownerOf(result));
    (usual.cells[column] ? rowOf(`path ${path} ${result.language}`, author, path) : usual).cells[column] = result;
  }
  return rows;
}

/** A row to which no rule applies but what the problems are worth. */
function marked(row: Unmarked, report: Report): Row {
  const columns = markColumns(report);
  const problems = report.problems.map((problem, at) => ({ ...problem, worth: columns[at].worth }));
  const works = row.cells.flatMap((cell, at) => {
    if (typeof cell === 'object') return [workOf(cell, '')];
    return cell === 'unmatched' ? [{ author: '', problem: problems[at].id, path: '', score: cell }] : [];
  });
  // Nobody marks such a row by hand, so its sum would not be out of what the total is.
  const partial = columns.some(({ manual }) => manual) && { total: null, exactTotal: null };
  return { ...marksOf([''], works, { problems }).authors[0], ...partial, ...row };
}

function plainRows(report: Report): Row[] {
  const rows = rowsOf(report, report.results, report.authors);
  const fill = ({ author, problem }: { author: string; problem: string }, cell: Cell): void => {
    const row = rows.get(`author ${author}`);
    if (row) row.cells[report.problems.findIndex(({ id }) => id === problem)] ??= cell;
  };
  for (const absent of report.missing) fill(absent, 'missing');
  for (const work of worksOf(report)) fill(work, 'unmatched');
  return [...rows.values()].map((row) => marked(row, report));
}

export function gridOf(report: Report): Row[] {
  const { problems, results, marks } = report;
  if (!marks) return plainRows(report);
  const byWork = new Map(results.map((result) => [`${result.problem}/${result.author}/${result.path}`, result]));
  const names = new Map(report.authors.map(({ id, name }) => [id, name]));
  const students = marks.authors.map((own): Row => {
    const cells = problems.map(({ id }, at): Cell => {
      const { work } = own.marks[at];
      return work ? (byWork.get(`${id}/${work.author}/${work.path}`) ?? 'unmatched') : 'missing';
    });
    return { ...own, name: names.get(own.author) ?? own.author, reference: false, cells };
  });
  const counted = new Set(students.flatMap(({ cells }) => cells));
  const rest = results.filter((result) => !counted.has(result));
  const others = [...rowsOf(report, rest, []).values()].map((row) =>
    marked(
      row.author === null ? row : { ...row, author: null, passedOver: true, name: `${row.name} (does not count)` },
      report,
    ),
  );
  return [...others.filter(({ reference }) => reference), ...students, ...others.filter(({ reference }) => !reference)];
}
