/** When each student handed in their work, as far as the roster tells. */
import { groupBy } from '../../model/lists.ts';
import { readTime } from '../grading-schema.ts';
import { moodle } from '../platforms/moodle.ts';
import { timeReader } from '../platforms/moodle-time.ts';
import type { Receipt } from '../receipt.ts';
import type { Roster } from './roster.ts';
import { sheetTimeReader } from './sheet-time.ts';

/** A time that is given to the minute is that minute's start, so that rounding makes no work late. */
function isoReceipt(text: string): Receipt | undefined {
  const typed = /\d:\d\d/.test(text) ? readTime(text.replace(/([ T]\d\d?:\d\d)(?![:\d])/, '$1:00')) : undefined;
  if (!typed) return undefined;
  const reading = Math.floor(typed.reading / 1000) * 1000;
  return typed.offset ? { time: reading + Date.parse(`1970-01-01T00:00${typed.offset}`) } : { reading };
}

/** By student. A cell without a digit, such as "-", says nothing, so its student is left out. */
export function rosterTimes({ platform, sheet, table }: Roster): Map<string, Receipt> {
  const { students, header, timeTitles = [] } = sheet;
  const placeOf = (row: number): string => `${table.shown}:${table.lines[row]}`;
  if (timeTitles.length > 1) {
    const titles = timeTitles.map((title) => `"${title}"`).join(' and ');
    const whyUntimed = `${placeOf(header)}: the columns ${titles} may each say when work was handed in, so none is used; keep one, and give the others another title`;
    return new Map(students.map(({ id }) => [id, { whyUntimed }]));
  }
  const timed = students.flatMap(({ id, row, handedIn: text = '' }) =>
    /\p{Nd}/u.test(text) ? [{ id, row, text }] : [],
  );
  const texts = timed.map(({ text }) => text);
  const [inNumbers, inWords] = [sheetTimeReader(texts), platform === moodle ? timeReader(texts) : undefined];
  const receiptOf = ([{ row, text }, ...again]: typeof timed): Receipt => {
    const untimed = (cause: string): Receipt => ({ whyUntimed: `${placeOf(row)}: "${text}" ${cause}` });
    const other = again.find((one) => one.text !== text);
    if (other) return untimed(`differs from this student’s time on line ${table.lines[other.row]}; keep one`);
    const times = inNumbers(text);
    if (times.length > 1)
      return untimed(`may be ${times.join(' or ')}, and the column does not settle which; write it in that form`);
    const reading = inWords?.(text);
    const receipt = isoReceipt(times[0] ?? text) ?? (reading === undefined ? undefined : { reading });
    if (receipt) return { ...receipt, column: timeTitles[0] };
    const remedy = inWords ? 'download the worksheet in English' : 'write it as in 2026-03-01 23:59';
    return untimed(`cannot be read as a date and a time; ${remedy}`);
  };
  return new Map([...groupBy(timed, ({ id }) => id)].map(([id, rows]) => [id, receiptOf(rows)]));
}
