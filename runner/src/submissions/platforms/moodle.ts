/** Moodle: `<name>_<participant id>_assignsubmission_file/<file>`, and the offline grading worksheet. */
import { InputError } from '../../model/errors.ts';
import { DATE_OR_NONE, statusReader } from './moodle-status.ts';
import { PASTED_WORK, type Platform, type Sheet } from './platform.ts';
import { parseTopLevelNames } from './top-level-names.ts';

/** For a group the number is the group's own, and those who are in no group have none. */
const UPLOAD = /^(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?$/s;
/** "Participant 123", in any language. */
const PARTICIPANT = /^(\D{2,}?)\s*(\d+)$/;
const MAXIMUM = /^maximum grade$/i;
const COMMENTS = /^(feedback comments|feedback als kommentar|comentarios de retroalimentación)$/i;
const NUMBER = /^\d[\d.,]*$/;

/**
 * Titles are translated, so the maximum grade's column is found by its content: one number in every row, shortly before
 * a date.
 */
function maximumColumn(titles: string[], body: string[][]): number {
  const named = titles.findIndex((title) => MAXIMUM.test(title));
  const isDate = (at: number): boolean => body.every((cells) => DATE_OR_NONE.test(cells[at] ?? ''));
  const isMaximum = (_: string, at: number): boolean =>
    at >= 3 &&
    NUMBER.test(body[0][at]) &&
    body.every((cells) => cells[at] === body[0][at] && /^\p{L}/u.test(cells[at + 1] ?? '')) &&
    (isDate(at + 2) || isDate(at + 3));
  return named >= 0 ? named : titles.findLastIndex(isMaximum);
}

function read(rows: string[][]): Sheet | undefined {
  const titled =
    rows.find((cells) => cells.some((cell) => MAXIMUM.test(cell)))?.map((cell) => cell.toLowerCase()) ?? [];
  const idColumn = Math.max(0, titled.indexOf('identifier'));
  const labelOf = (cells: string[]): string | undefined =>
    cells.filter(Boolean).length >= 3 ? PARTICIPANT.exec(cells[idColumn])?.[1] : undefined;
  const label = rows.map(labelOf).findLast(Boolean);
  const header = label ? rows.findIndex((cells) => labelOf(cells) === label) - 1 : -1;
  if (header < 0) return undefined;
  const titles = rows[header];
  const listed = [...rows.keys()].filter((row) => labelOf(rows[row]) === label);
  const body = listed.map((row) => rows[row]);
  if (titles[0] === 'Identifier' && titles.includes('Scale'))
    throw new InputError('the assignment is graded on a scale; have Moodle grade it in points, and download it again');
  const maximum = maximumColumn(titles, body);
  if (maximum < 0) return undefined;
  const named = titles.findIndex((title) => /^grade$/i.test(title));
  const column = named >= 0 ? named : maximum - 1;
  // With anonymous submissions there are no names, and the status comes second.
  const nameColumn = titled.length > 0 ? titled.indexOf('full name') : column > 2 ? 1 : -1;
  const detailColumns = [...titles.keys()].filter(
    (at) => at !== idColumn && at !== nameColumn && (at < column || titled[at] === 'group'),
  );
  const details = (cells: string[]): string[] => detailColumns.map((at) => cells[at] ?? '');
  const statusOf = statusReader(titles, body, detailColumns, maximum);
  return {
    header,
    students: listed.map((row) => ({
      row,
      id: PARTICIPANT.exec(rows[row][idColumn])?.[2] as string,
      name: rows[row][nameColumn] ?? rows[row][idColumn],
      otherIds: details(rows[row]).filter((cell) => /^\S+$/.test(cell)),
      groups: details(rows[row]),
      ...statusOf(rows[row]),
    })),
    assignments: [{ column, title: titles[column], points: body[0][maximum] }],
    anonymous: nameColumn < 0,
  };
}

/** Moodle splits the name at its underscores, and goes by the participant's number alone. */
function feedbackName(participant: string): string {
  return `Participant_${participant}_assignsubmission_file_feedback.html`;
}

export const moodle: Platform = {
  name: 'Moodle',
  recognise(listing, matching) {
    const uploads = parseTopLevelNames(listing, matching, (top) => UPLOAD.exec(top) ?? undefined);
    if (!uploads) return undefined;
    return ({ parts: [top, ...rest] }) => {
      const [, name, number, kind, file] = uploads.get(top) ?? [];
      if (!kind) return undefined;
      // A participant id belongs to one assignment, so no roster but its worksheet has it.
      const owner = { id: number ?? name, name, platform: moodle, rosterIds: [], mayBeGroup: true };
      const parts = file ? [file, ...rest] : rest;
      const isPasted = kind === 'onlinetext' && parts.at(-1) === 'onlinetext.html';
      // The number may be a group's, which Moodle would take for a participant's, so it gives no name for feedback.
      return { owner, parts, depth: 1, unreadable: isPasted ? PASTED_WORK : undefined };
    };
  },
  gradebook: {
    read,
    blank: (authors, _, points) => ({
      column: 3,
      rows: [
        ['Identifier', 'Full name', 'Status', 'Grade', 'Maximum Grade', 'Last modified (grade)'],
        ...authors.map(({ id, name }) => [`Participant ${id}`, name, '', '', String(points), '-']),
      ],
    }),
    commentColumn(titles) {
      const column = titles.findIndex((title) => COMMENTS.test(title));
      return column < 0 ? undefined : { column, isHtml: true };
    },
    feedbackName,
    delimiters: [','],
  },
};
