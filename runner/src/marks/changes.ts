/** How a class's marks differ from those that it was given before. */
import type { ChangeCause, ColumnChange, Mark, MarkChange, MarkColumn, MarkRecord, MarkStep } from '../model/marks.ts';
import type { Author } from '../model/report.ts';
import { stepTexts } from './explain.ts';

/** Without hashes of the work, new work is known only by its path and time. */
export type Marked = Pick<MarkRecord, 'marks'> & Partial<Pick<MarkRecord, 'work'>> & { students: Author[] };

interface Cell {
  mark: Mark;
  column: MarkColumn;
  hash?: string;
}

/** A file of rules without a name serves one assignment after another, and only their problems tell them apart. */
export function isSameAssignment({ marks: a }: Marked, { marks: b }: Marked): boolean {
  const problems = ({ columns }: Marked['marks']): string =>
    JSON.stringify(columns.flatMap(({ id, manual }) => (manual ? [] : id)).sort());
  return a.assignment === b.assignment && (a.assignment !== undefined || problems(a) === problems(b));
}

function isNewWork(before: Cell, after: Cell): boolean {
  const [a, b] = [before.mark, after.mark];
  if (before.hash && after.hash) return before.hash !== after.hash;
  return a.work?.path !== b.work?.path || a.work?.author !== b.work?.author;
}

function causesOf(before?: Cell, after?: Cell): ChangeCause[] {
  if (!before || !after) return ['rule'];
  const differ = (of: (steps: MarkStep[]) => unknown): boolean =>
    JSON.stringify(of(before.mark.steps)) !== JSON.stringify(of(after.mark.steps));
  const scoreDiffers = differ((steps) => steps.find(({ kind }) => kind === 'tests' || kind === 'manual')?.points);
  // What a penalty or a set score adds follows from the score, so only its words tell of another rule.
  const rulesDiffer = differ((steps) =>
    steps.flatMap(({ kind, text, points }) =>
      kind === 'late' || kind === 'override' ? [[kind, text]] : kind === 'adjust' ? [[kind, String(points)]] : [],
    ),
  );
  if (!after.column.manual && isNewWork(before, after)) return ['work'];
  const isByRule =
    before.column.worth !== after.column.worth || [before, after].some(({ mark }) => mark.open === 'time');
  if (!scoreDiffers || isByRule) return ['rule'];
  const cause = after.column.manual ? 'manual' : 'tests';
  return rulesDiffer && before.mark.mark !== null && after.mark.mark !== null ? [cause, 'rule'] : [cause];
}

function columnChange(column: string, before?: Cell, after?: Cell, causes = causesOf(before, after)): ColumnChange[] {
  const [from, to] = [before?.mark.mark ?? null, after?.mark.mark ?? null];
  if (from === to && !!before?.mark.open === !!after?.mark.open) return [];
  const [was, is] = [before, after].map((cell) => (cell ? stepTexts(cell.mark, cell.column) : []));
  const only = (texts: string[], others: string[]): string[] => texts.filter((text) => !others.includes(text));
  return [{ column, from, to, causes, before: only(was, is), after: only(is, was) }];
}

function rowsOf({ marks, work }: Marked): Map<string, { total: number | null; cells: Map<string, Cell> }> {
  const cellOf = (mark: Mark, column: MarkColumn): [string, Cell] => [
    column.id,
    { mark, column, hash: mark.work && work?.[`${column.id}/${mark.work.author}`] },
  ];
  return new Map(
    marks.authors.map(({ author, total, marks: own }) => [
      author,
      { total, cells: new Map(own.map((mark, at) => cellOf(mark, marks.columns[at]))) },
    ]),
  );
}

/** In the order of the class, and then those who have left it. */
export function changesOf(earlier: Marked, now: Marked): MarkChange[] {
  const [before, after] = [rowsOf(earlier), rowsOf(now)];
  const names = new Map([...earlier.students, ...now.students].map(({ id, name }) => [id, name]));
  const ids = [...new Set([...now.marks.columns, ...earlier.marks.columns].map(({ id }) => id))];
  return [...new Set([...after.keys(), ...before.keys()])].flatMap((author): MarkChange[] => {
    const [was, is] = [before.get(author), after.get(author)];
    const causes: ChangeCause[] | undefined = !is ? ['class'] : !was ? ['work'] : undefined;
    const columns = ids.flatMap((id) => columnChange(id, was?.cells.get(id), is?.cells.get(id), causes));
    const [from, to] = [was?.total ?? null, is?.total ?? null];
    const isChanged = columns.some((column) => column.from !== null) || (from !== null && from !== to);
    const isFirst = from === null && (to !== null || columns.some((column) => column.to !== null));
    if (!isChanged && !isFirst) return [];
    return [{ author, name: names.get(author) ?? author, kind: isChanged ? 'changed' : 'first', from, to, columns }];
  });
}
