/** Blackboard: `<assignment>_<user>_attempt_<time>_<file>` beside a receipt, and the Grade Center's download. */
import type { CommentColumn } from '../../model/gradebook.ts';
import { MB } from '../../model/limits.ts';
import type { Found } from '../../sources/walk.ts';
import { readRegularFile } from '../../storage/files.ts';
import { decodeText } from '../../storage/text.ts';
import { columnsOf } from '../roster/titles.ts';
import { type Layout, PASTED_WORK, type Platform, type Sheet } from './platform.ts';
import { parseTopLevelNames, usersAfterPrefix } from './top-level-names.ts';

/** Blackboard translates the word "attempt", so any word matches in its place. */
const UPLOAD = /^((.+?_.+?)_[^_]+_(\d{4}(?:-\d\d){5}))(?:_(.+)|\.txt)$/s;
/** "Homework 1 [Total Pts: 10 Score] |12345". Columns that are calculated say "up to". */
const ASSIGNMENT = /^(.*?)\s*\[([^[\]:]+):\s*(\d[\d.,]*)([^[\]]*)\]\s*(?:\|\d+)?$/s;
const COLUMN_ID = /\]\s*\|\d+$|\[Total Pts:/;
const PERCENTAGE = /^(percent|pourcent|porcent|prozent|procent|백분율|퍼센트|百分|パーセント|%)/i;
const NOT_A_NUMBER = /^(letter|lettre|letra|buchstabe|text|문자|텍스트)|\//i;
const NO_TEXT = /^There is no student submission text/;

interface Upload {
  /** What the files of one attempt start with. */
  prefix: string;
  assignmentAndUser: string;
  attempt: number;
  /** Absent for a receipt. */
  file?: string;
}

interface Receipts {
  /** By `assignmentAndUser`. */
  students: Map<string, { id: string; name: string }>;
  /** The names that students gave their files, by the names in the download. */
  originals: Map<string, string>;
  /** The prefixes of attempts that have no file, and whose work may be the text in the receipt. */
  pasted: Set<string>;
}

function parse(top: string): Upload | undefined {
  const [, prefix, assignmentAndUser, time, file] = UPLOAD.exec(top) ?? [];
  if (!prefix) return undefined;
  const [year, month, ...rest] = time.split('-').map(Number);
  return { prefix, assignmentAndUser, attempt: Date.UTC(year, month - 1, ...rest), file };
}

/** The labels are translated, so only the values after them are read. */
function valuesIn({ path }: Found): string[] {
  try {
    const lines = decodeText(readRegularFile(path, MB, false))
      .normalize()
      .split('\n');
    return lines.map((line) => line.slice(line.search(/[:：]/) + 1).trim());
  } catch {
    // An unreadable receipt is no error, because the names in the download say nearly as much.
    return [];
  }
}

function readReceipts(files: Found[], uploads: Map<string, Upload>): Receipts {
  const receipts: Receipts = { students: new Map(), originals: new Map(), pasted: new Set() };
  const withFiles = new Set(Array.from(uploads.values(), ({ prefix, file }) => file && prefix));
  for (const file of files) {
    const upload = uploads.get(file.parts[0]);
    if (!upload || upload.file) continue;
    const values = valuesIn(file);
    const [, name, id] = /^(.*) \(([^()]+)\)$/.exec(values[0] ?? '') ?? [];
    if (id && upload.assignmentAndUser.endsWith(`_${id}`))
      receipts.students.set(upload.assignmentAndUser, { id, name });
    if (
      !withFiles.has(upload.prefix) &&
      !values.some((value) => value.startsWith(upload.prefix) || NO_TEXT.test(value))
    )
      receipts.pasted.add(upload.prefix);
    for (const [at, value] of values.entries()) {
      const original = values[at - 1]?.split(/[/\\]/).at(-1) ?? '';
      if (uploads.get(value)?.prefix === upload.prefix && /^[^.\0][^\0]*\.\w+$/.test(original))
        receipts.originals.set(value, original);
    }
  }
  return receipts;
}

function layoutOf(files: Found[], uploads: Map<string, Upload>): Layout {
  const { students, originals, pasted } = readReceipts(files, uploads);
  const usersOf = usersAfterPrefix(
    Array.from(uploads.values(), (upload) => upload.assignmentAndUser),
    '_',
  );
  return ({ parts: [top, ...rest] }) => {
    const upload = uploads.get(top);
    if (!upload) return undefined;
    const { prefix, assignmentAndUser, attempt, file } = upload;
    const known = students.get(assignmentAndUser);
    const rosterIds = known ? [known.id] : usersOf(assignmentAndUser);
    const id = rosterIds[0] ?? assignmentAndUser;
    return {
      owner: { id, name: known?.name ?? id, platform: blackboard, rosterIds },
      parts: [originals.get(top) ?? file ?? top, ...rest],
      depth: 1,
      attempt,
      note: file || pasted.has(prefix) ? undefined : 'Blackboard’s receipt',
      unreadable: pasted.has(prefix) ? PASTED_WORK : undefined,
    };
  };
}

/**
 * Marks are typed in as their column shows them, and it is not documented that an upload differs. A percentage is safe
 * only out of 100, where both readings agree.
 */
function refusalOf(label: string, points: string, display: string): string | undefined {
  // In English every other word is a grading schema's name. In other languages it may be the word for "Score".
  const isOther = /^total pts$/i.test(label) ? !/^(score|points|)$/i.test(display) : NOT_A_NUMBER.test(display);
  const isUnsafe = PERCENTAGE.test(display) ? !/^100([.,]0+)?$/.test(points) : isOther;
  if (!isUnsafe) return undefined;
  return `is shown as ${display}, so Blackboard may not take a number as points; set its primary display to Score and download again, and set it back after the upload`;
}

/** Only the download of one column has comments, and they follow that column. */
function commentColumn(titles: string[], marks: number): CommentColumn | undefined {
  const column = titles.findIndex((title, at) => at > marks && /^feedback to (learner|user)$/i.test(title));
  if (column < 0 || titles.slice(marks + 1, column).some((title) => COLUMN_ID.test(title))) return undefined;
  const format = titles.findIndex((title, at) => at > marks && /^feedback format$/i.test(title));
  return { column, isHtml: true, formatColumn: format < 0 ? undefined : format };
}

function read(rows: string[][]): Sheet | undefined {
  const header = rows.findIndex((row) => row.some((title) => COLUMN_ID.test(title)));
  if (header < 0) return undefined;
  const titles = rows[header];
  // In a language that is not known, the columns still come in the usual order.
  const column = (role: Parameters<typeof columnsOf>[1], usual: number): number =>
    columnsOf(titles, role)[0] ?? (columnsOf(titles, 'login').length > 0 ? -1 : usual);
  const [last, first, user, number] = [column('last', 0), column('first', 1), column('login', 2), column('id', 3)];
  return {
    header,
    students: rows.flatMap((cells, row) => {
      const name = [cells[last], cells[first]].filter(Boolean).join(', ');
      const isStudent = row > header && cells[user] && cells[user] !== titles[user];
      return isStudent ? [{ row, id: cells[user], name, otherIds: [cells[number] ?? ''] }] : [];
    }),
    assignments: titles.flatMap((text, at) => {
      const [, title, label, points, display] = ASSIGNMENT.exec(text) ?? [];
      return points && /[1-9]/.test(points)
        ? [{ column: at, title, points, refusal: refusalOf(label, points, display.trim()) }]
        : [];
    }),
  };
}

export const blackboard: Platform = {
  name: 'Blackboard',
  recognise(listing, matching) {
    const uploads = parseTopLevelNames(listing, matching, parse);
    return uploads && layoutOf(listing.files, uploads);
  },
  gradebook: {
    read,
    blank: (authors, title, points) => ({
      column: 1,
      rows: [['Username', `${title} [Total Pts: ${points} Score]`], ...authors.map(({ id }) => [id, ''])],
    }),
    commentColumn,
    delimiters: [',', '\t'],
    quoted: true,
  },
};
