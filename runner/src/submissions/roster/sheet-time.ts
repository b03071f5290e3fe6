/** Reads a time whose date is in numbers, as spreadsheets and forms save it: `3/13/2026 14:05`, `2026/3/13 2:05 PM`. */
import { groupBy } from '../../model/lists.ts';

const CELL =
  /^(\d{1,4}) ?([-/.]) ?(\d\d?) ?\2 ?(\d{1,4})\.?,? (?:(오전|오후) )?(\d\d?)(:\d\d(?::\d\d)?)(?: ?([ap])\.? ?m\.?)?$/i;
/** Where the year, the month and the day stand. */
const ORDERS = { monthFirst: [2, 0, 1], dayFirst: [2, 1, 0], yearFirst: [0, 1, 2] };

interface Cell {
  /** Only cells of one shape say anything of each other's order. */
  shape: string;
  /** In ISO form, by each order that gives a real date. */
  times: Map<string, string>;
}

function isoDay([year, month, day]: string[]): string | undefined {
  const text = `${year.length === 2 ? '20' : ''}${year}-${month.padStart(2, '0')}-${day.padStart(2, '0')}`;
  return /^20\d\d-/.test(text) && new Date(text).toJSON()?.startsWith(`${text}T`) ? text : undefined;
}

function parse(text: string): Cell | undefined {
  const [, first, separator, second, third, before, hours, rest, after] = CELL.exec(text.normalize('NFKC')) ?? [];
  const half = before ?? after;
  if (!first || (half && (Number(hours) < 1 || Number(hours) > 12))) return undefined;
  const hour = half ? (Number(hours) % 12) + (/p|오후/i.test(half) ? 12 : 0) : hours;
  const numbers = [first, second, third];
  const times = Object.entries(ORDERS).flatMap(([order, places]): [string, string][] => {
    const day = isoDay(places.map((at) => numbers[at]));
    // No region puts the month first in a date with dots.
    return day && !(order === 'monthFirst' && separator === '.') ? [[order, `${day} ${hour}${rest}`]] : [];
  });
  return times.length > 0 ? { shape: `${separator}${first.length > 2}`, times: new Map(times) } : undefined;
}

/**
 * Makes a reader for the cells of one column. It gives every time that a cell may mean, in ISO form. `3/4/2026` means two,
 * unless another cell such as `3/13/2026` settles the order and none speaks against it.
 */
export function sheetTimeReader(column: string[]): (text: string) => string[] {
  const byShape = groupBy(
    column.flatMap((text) => parse(text) ?? []),
    ({ shape }) => shape,
  );
  return (text) => {
    const cell = parse(text);
    if (!cell) return [];
    const all = [...cell.times];
    const fitting = all.filter(([order]) => byShape.get(cell.shape)?.every(({ times }) => times.has(order)));
    return [...new Set((fitting.length > 0 ? fitting : all).map(([, time]) => time))];
  };
}
