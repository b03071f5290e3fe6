/** What a row of Moodle's worksheet says of a student's work. Every word in it is translated. */
import { folded } from '../roster/titles.ts';
import type { Student } from './platform.ts';

export const DATE_OR_NONE = /^'?-$|\p{Nd}{4}|\p{Nd}:\p{Nd}{2}/u;

function words(list: string): Set<string> {
  return new Set(list.split(',').map(folded));
}

const STATUS_TITLES = words(`status, estado, estatus, estat, statut, stato, stare, egoera, stav, stanje, būsena, tila,
  állapot, durum, trạng thái, статус, состояние, стан, κατάσταση, الحالة, وضعیت, 상태, ステータス, 状态, 狀態`);
const NO = words(
  'no, nein, non, não, nee, nie, ne, nej, nei, ei, nem, nu, ez, hayır, không, нет, ні, όχι, لا, 아니오, 아니요, いいえ, 否',
);

/** Moodle joins the parts of a status with dashes, as in "Submitted for grading - 2 hours late - Graded". */
function partsOf(status: string): string[] {
  return status.split(/\s\p{Pd}\s/u);
}

/** For work that was handed in, lateness is the only part with a number that is not a date. */
function saysLate(status: string): boolean {
  const [, ...parts] = partsOf(status);
  return parts.some((part) => /\p{Nd}/u.test(part) && !DATE_OR_NONE.test(part) && !/early|overdue/i.test(part));
}

/** An extension's end is the only date in a status. */
function saysExtended(status: string): boolean {
  const [, ...parts] = partsOf(status);
  return parts.some((part) => DATE_OR_NONE.test(part));
}

/** Only a draft's status has a remark in brackets, as in "Draft (not submitted)". */
function saysDraft(status: string): boolean {
  return /[(（].*[)）]$/.test(partsOf(status)[0]);
}

/**
 * Narrows `details` to the columns that may be the status. A column of groups or departments can look much the same.
 */
function statusColumns(titles: string[], body: string[][], details: number[]): number[] {
  const titled = titles.findIndex((title) => STATUS_TITLES.has(folded(title)));
  if (titled >= 0) return [titled];
  const isStatus = (cell: string): boolean =>
    /\p{L}/u.test(cell) && !/^\S+@\S+$/.test(cell) && !DATE_OR_NONE.test(partsOf(cell)[0]);
  return details.filter((at) => body.every((cells) => isStatus(cells[at] ?? '')));
}

/** After the maximum come the marking workflow's state, if any, whether the grade can be changed, and the dates. */
export function statusReader(
  titles: string[],
  body: string[][],
  details: number[],
  maximum: number,
): (
  cells: string[],
) => Pick<Student, 'handedIn' | 'late' | 'extended' | 'mayBeLate' | 'draft' | 'locked' | 'mayBeLocked'> {
  const statuses = statusColumns(titles, body, details);
  const dates = [...titles.keys()].filter(
    (at) => at > maximum && body.every((cells) => DATE_OR_NONE.test(cells[at] ?? '')),
  );
  const titled = titles.findIndex((title) => /^grade can be changed$/i.test(title));
  const changeable = titled >= 0 || !(dates[0] > maximum + 1) ? titled : dates[0] - 1;
  const hasStatus = statuses.some((at) => STATUS_TITLES.has(folded(titles[at])));
  const timed = titles.findIndex((title) => /^last modified \(submission\)$/i.test(title));
  const submitted = timed >= 0 || titled >= 0 || dates.length < 2 ? timed : dates[0];
  const answers = [...new Set(body.map((cells) => folded(cells[changeable] ?? '')))];
  const isUnknownAnswer = answers.length > 1 && !answers.some((answer) => NO.has(answer));
  return (cells) => {
    const texts = statuses.map((at) => cells[at] ?? '');
    // Without a submission, a duration says how long it is overdue. The second date is the grade's.
    const isHandedIn = dates.length < 2 || !/^'?-$/.test(cells[dates[0]]);
    const late = isHandedIn && texts.some(saysLate);
    return {
      handedIn: cells[submitted],
      // Only a column that is surely the status can say that work is on time.
      late: late ? statuses.length === 1 || undefined : hasStatus && texts[0] ? false : undefined,
      extended: texts.some(saysExtended),
      mayBeLate: late && statuses.length > 1,
      draft: texts.find(saysDraft),
      locked: NO.has(folded(cells[changeable] ?? '')),
      mayBeLocked: isUnknownAnswer,
    };
  };
}
