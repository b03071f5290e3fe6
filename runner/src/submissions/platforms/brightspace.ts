/** Brightspace: `<user id>-<folder id> - <name> - <date>/<file>`, and the export of its grades. */
import { InputError } from '../../model/errors.ts';
import { groupBy } from '../../model/lists.ts';
import { readPlainSheet } from '../roster/plain-sheet.ts';
import { folded } from '../roster/titles.ts';
import { readingOf } from './brightspace-date.ts';
import type { Layout, Platform, Sheet } from './platform.ts';
import { parseTopLevelNames } from './top-level-names.ts';

/** A date in any language has a year, then a time, and no " - ". Older versions make no folders, and add the file. */
const UPLOAD = /^((\d+)-(\d+) - (.+?) ?- ((?:(?! - ).)*?20\d\d\D(?:(?! - ).)*?\d(?:(?! - ).)*))(?: - (.+))?$/s;
/** Some schools put a user name or a student number beside the name. Without a digit, it could be a part of the name. */
const SCHOOL_ID = /^(?=.*\d).{5,}$/;
/** "Homework 1 Points Grade <Numeric MaxPoints:10 Weight:5>" */
const GRADE_ITEM = /^(.*) Points Grade ?<(.*?) ?Max ?Points: ?([\d.,]*)/is;
const KEYS = ['orgdefinedid', 'username'];
const END_OF_LINE = 'endoflineindicator';
const UNORDERED =
  'its date cannot be read, so it is not known which of this student’s attempts is the last; download again with Brightspace in English, or take the earlier ones out';

interface Upload {
  /** What the files of one attempt start with. */
  prefix: string;
  user: string;
  folder: string;
  name: string;
  attempt?: number;
  file?: string;
}

function parse(top: string): Upload | undefined {
  const [, prefix, user, folder, name, date, file] = UPLOAD.exec(top) ?? [];
  return prefix ? { prefix, user, folder, name, attempt: readingOf(date), file } : undefined;
}

function layoutOf(uploads: Map<string, Upload>): Layout {
  const isOneFolder = new Set(Array.from(uploads.values(), ({ folder }) => folder)).size === 1;
  const idOf = ({ user, folder }: Upload): string => (isOneFolder ? user : `${user}-${folder}`);
  const byId = groupBy(uploads.values(), idOf);
  return ({ parts: [top, ...rest] }) => {
    if (top === 'index.html') return { owner: null, parts: [top], depth: 1, note: 'Brightspace’s list of comments' };
    const upload = uploads.get(top);
    if (!upload) return undefined;
    const { prefix, name, attempt, file } = upload;
    const id = idOf(upload);
    const own = byId.get(id) ?? [];
    const isUnordered = own.some((one) => one.prefix !== prefix) && own.some((one) => one.attempt === undefined);
    const rosterIds = name.split(/[\s_]+/).filter((word) => SCHOOL_ID.test(word));
    return {
      owner: { id, name, platform: brightspace, rosterIds, isIdInternal: true },
      parts: file ? [file, ...rest] : rest,
      depth: 1,
      attempt,
      unreadable: isUnordered ? UNORDERED : undefined,
      feedbackName: `${prefix}${file ? ' - ' : '/'}feedback.html`,
    };
  };
}

function read(rows: string[][]): Sheet | undefined {
  if (!rows.some((row) => row.some((title) => GRADE_ITEM.test(title)))) return undefined;
  // An id that a student lacks is exported as a "#" alone.
  const { header, students } = readPlainSheet(rows.map((row) => row.map((cell) => (cell === '#' ? '' : cell))));
  const keys = rows[header].map(folded);
  if (!keys.includes(END_OF_LINE) || !KEYS.some((key) => keys.includes(key)))
    throw new InputError(
      'Brightspace needs the columns "OrgDefinedId" or "Username", and "End-of-Line Indicator"; export the grades again',
    );
  const assignments = rows[header].flatMap((text, column) => {
    const [, title, kind, points] = GRADE_ITEM.exec(text) ?? [];
    const refusal = /^numeric$/i.test(kind) ? undefined : `is a ${kind} item; only a Numeric one takes any mark`;
    return title ? [{ column, title, points, refusal }] : [];
  });
  return { header, students, assignments };
}

export const brightspace: Platform = {
  name: 'Brightspace',
  recognise(listing, matching) {
    const uploads = parseTopLevelNames(listing, matching, parse);
    return uploads && layoutOf(uploads);
  },
  gradebook: {
    read,
    // Brightspace asks that names and the like be left out of an import.
    importedColumns(titles, column) {
      const find = (key: string): number => titles.map(folded).indexOf(key);
      return [...KEYS.map(find), column, find(END_OF_LINE)].filter((at) => at >= 0);
    },
    delimiters: [','],
  },
};
