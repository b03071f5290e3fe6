/** The titles of a marks sheet, and where they stand in one that a teacher has saved. */
import { InputError } from '../../model/errors.ts';
import type { Table } from '../roster/table.ts';
import { folded, roleOf } from '../roster/titles.ts';

export interface ManualColumn {
  id: string;
  worth: number;
}

/** A column that the sheet lacks is undefined. */
export interface SheetColumns {
  header: number;
  id: number;
  name?: number;
  team?: number;
  problems?: number;
  manual: (ManualColumn & { mark?: number; comment?: number })[];
}

const OUT_OF = /[\s_(]*out[\s_]*of[\s_]*(\d+(?:[.,]\d+)?)[\s_)]*$/i;

export function markTitle({ id, worth }: ManualColumn): string {
  return `${id} (out of ${worth})`;
}

export function commentTitle({ id }: ManualColumn): string {
  return `${id} comment`;
}

/** A cell's text, without the `'` that keeps a spreadsheet from changing it. */
export function cellText(cell = ''): string {
  return cell
    .trim()
    .replace(/^'(?=\s*[=+\-@＝＋－＠]|[\d.,/%]+$)/, '')
    .normalize();
}

export function sheetColumns({ rows, lines, shown }: Table, manual: ManualColumn[]): SheetColumns {
  const header = rows.findIndex((cells) => cells.some((cell) => roleOf(cell) === 'id'));
  if (header < 0) throw new InputError(`${shown}:${lines[0]}: expected a row of titles, with "id" among them`);
  const [titles, place] = [rows[header].map((cell) => cellText(cell).normalize('NFKC')), `${shown}:${lines[header]}`];
  const taken = new Set<number>();
  /** Takes the column that passes the first test that any passes. */
  const take = (what: string, ...tests: ((title: string) => boolean)[]): number | undefined => {
    const passing = tests.map((test) => [...titles.keys()].filter((at) => !taken.has(at) && test(titles[at])));
    const [at, again] = passing.find(({ length }) => length > 0) ?? [];
    if (again !== undefined)
      throw new InputError(`${place}: columns ${at + 1} and ${again + 1} are both for ${what}; keep one`);
    taken.add(at);
    return at;
  };
  const called = (wanted: string) => (title: string) => folded(title) === folded(wanted);
  const plain = (role: string): number | undefined =>
    take(`the ${role}`, called(role), (title) => !OUT_OF.test(title) && roleOf(title) === role);
  const [id, name, team, problems] = ['id', 'name', 'team', 'problems'].map(plain);
  if (id === undefined) throw new InputError(`${place}: expected a column called "id"`);
  const placed = manual.map((column) => {
    const bare = (title: string): string => title.replace(OUT_OF, '');
    const isOthers = (title: string): boolean =>
      manual.some((other) => other !== column && [other.id, commentTitle(other)].includes(bare(title)));
    const mark = take(column.id, (title) => !isOthers(title) && called(column.id)(bare(title)));
    const stated = mark === undefined ? undefined : OUT_OF.exec(titles[mark])?.[1];
    if (stated !== undefined && Number(stated.replace(',', '.')) !== column.worth)
      throw new InputError(
        `${place}: ${column.id} was marked out of ${stated}, but is now worth ${column.worth}; check its marks, and call the column "${markTitle(column)}"`,
      );
    const comment = take(commentTitle(column), (title) => !isOthers(title) && called(commentTitle(column))(title));
    return { ...column, mark, comment };
  });
  return { header, id, name, team, problems, manual: placed };
}
