/** Blackboard: `<assignment>_<user>_attempt_<time>_<file>` beside a receipt, and the Grade Center's download. */
import { MB } from '../../model/limits.ts';
import type { Found } from '../../sources/walk.ts';
import { readRegularFile } from '../../storage/files.ts';
import { decodeText } from '../../storage/text.ts';
import { columnsOf } from '../roster/titles.ts';
import type { Layout, Platform, Sheet } from './platform.ts';
import { parseTopLevelNames, usersAfterPrefix } from './top-level-names.ts';

/** Blackboard translates the word "attempt", so any word matches in its place. */
const UPLOAD = /^((.+?_.+?)_[^_]+_(\d{4}(?:-\d\d){5}))(?:_(.+)|\.txt)$/s;
/** "Homework 1 [Total Pts: 10 Score] |12345". Columns that are calculated say "up to". */
const ASSIGNMENT = /^(.*?)\s*\[[^[\]:]+:\s*(\d[\d.,]*)[^[\]]*\]\s*(?:\|\d+)?$/s;
const COLUMN_ID = /\]\s*\|\d+$|\[Total Pts:/;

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
  const receipts: Receipts = { students: new Map(), originals: new Map() };
  for (const file of files) {
    const upload = uploads.get(file.parts[0]);
    if (!upload || upload.file) continue;
    const values = valuesIn(file);
    const [, name, id] = /^(.*) \(([^()]+)\)$/.exec(values[0] ?? '') ?? [];
    if (id && upload.assignmentAndUser.endsWith(`_${id}`))
      receipts.students.set(upload.assignmentAndUser, { id, name });
    for (const [at, value] of values.entries()) {
      const original = values[at - 1]?.split(/[/\\]/).at(-1) ?? '';
      if (uploads.get(value)?.prefix === upload.prefix && /^[^.\0][^\0]*\.\w+$/.test(original))
        receipts.originals.set(value, original);
    }
  }
  return receipts;
}

function layoutOf(files: Found[], uploads: Map<string, Upload>): Layout {
  const { students, originals } = readReceipts(files, uploads);
  const usersOf = usersAfterPrefix(
    Array.from(uploads.values(), (upload) => upload.assignmentAndUser),
    '_',
  );
  return ({ parts: [top, ...rest] }) => {
    const upload = uploads.get(top);
    if (!upload) return undefined;
    const { assignmentAndUser, attempt, file } = upload;
    const known = students.get(assignmentAndUser);
    const rosterIds = known ? [known.id] : usersOf(assignmentAndUser);
    const id = rosterIds[0] ?? assignmentAndUser;
    return {
      owner: { id, name: known?.name ?? id, platform: blackboard, rosterIds },
      parts: [originals.get(top) ?? file ?? top, ...rest],
      depth: 1,
      attempt,
      note: file ? undefined : 'Blackboard’s receipt',
    };
  };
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
      const [, title, points] = ASSIGNMENT.exec(text) ?? [];
      return points && /[1-9]/.test(points) ? [{ column: at, title, points }] : [];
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
    delimiters: [',', '\t'],
    quoted: true,
  },
};
