/** Canvas: `<name>[_LATE]_<user id>_<attachment id>_<file>`, and the gradebook's export. */
import { InputError } from '../../model/errors.ts';
import { groupBy } from '../../model/lists.ts';
import type { Matching } from '../collection.ts';
import { folded } from '../roster/titles.ts';
import { chooseReadings, type Upload as Named, namesById, readingsOf } from './canvas-names.ts';
import { type Layout, PASTED_WORK, type Platform, type Sheet } from './platform.ts';
import { parseTopLevelNames } from './top-level-names.ts';

/** Canvas adds this to the name of a file that was uploaded before, ahead of all its extensions: `sum-1.test.js`. */
const RESUBMISSION = /-([1-9]\d?|[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12})(?=((\.[a-zA-Z][a-zA-Z\d]*)*\.[^.]+)?$)/;
const ASSIGNMENT = /^(.*) \(\d+\)$/s;
/** Canvas's import passes over every column with such words in its title, be it a total or an assignment. */
const TOTAL = /(Current|Final) (Score|Points|Grade)|Override (Score|Grade|Status)/;

interface Upload extends Named {
  tie?: string[];
}

/**
 * Gives one student's files their own names back, which imports and Java's classes depend on. An earlier upload that
 * is handed in again gets a further suffix, as in `Main-1-1.java`.
 */
function dropSuffixes(uploads: Upload[], matching: Matching, isFirst = true): void {
  const { index, inPlay, forced } = matching;
  const problemsOf = (file: string): string[] => index.ofPath([file]).filter((id) => inPlay.includes(id));
  const isWanted = (file: string): boolean => inPlay.some((id) => index.wantedBy(id)?.named?.includes(file));
  const given = uploads.map(({ file }) => file);
  const bare = given.map((file) => file.replace(RESUBMISSION, ''));
  for (const [at, upload] of uploads.entries()) {
    // Two files of one name are told apart by their numbers.
    if (bare[at] === given[at] || bare.indexOf(bare[at]) !== bare.lastIndexOf(bare[at])) continue;
    const [before, after] = [problemsOf(given[at]), problemsOf(bare[at])];
    const isCounter = given[at].length - bare[at].length <= 3;
    const numberNamesProblem = isCounter && !forced && before.some((id) => !after.includes(id));
    if (!numberNamesProblem && !isWanted(given[at])) upload.file = bare[at];
    else if (numberNamesProblem && after.length > 0 && isFirst) upload.tie = [...new Set([...after, ...before])];
  }
  if (uploads.some(({ file }, at) => file !== given[at])) dropSuffixes(uploads, matching, false);
}

function layoutOf(uploads: Map<string, Upload>, matching: Matching): Layout {
  const byUser = groupBy(uploads.values(), ({ user }) => user);
  for (const own of byUser.values()) dropSuffixes(own, matching);
  return ({ parts: [top, ...rest] }) => {
    const upload = uploads.get(top);
    if (!upload) return undefined;
    const { user, name, late, file, tie, rival, attachment } = upload;
    return {
      owner: { id: user, name, platform: canvas, rosterIds: [user], rival },
      parts: [file, ...rest],
      depth: 1,
      late,
      tie,
      unreadable: attachment === undefined ? PASTED_WORK : undefined,
    };
  };
}

function read(rows: string[][]): Sheet | undefined {
  const header = rows.findIndex((row) => ['id', 'section'].every((key) => row.map(folded).includes(key)));
  const titles = rows[header] ?? [];
  const columns = (key: RegExp): number[] => [...titles.keys()].filter((at) => key.test(folded(titles[at])));
  const points = rows.find((row) => row.some((cell) => /^points possible$/i.test(cell)));
  const names = columns(/^(student|lastname|firstname)$/);
  const others = columns(/^(sisuser|sislogin|integration)id$/);
  const [id] = columns(/^id$/);
  const isExport = points || (columns(/^student$/).length > 0 && titles.some((title) => ASSIGNMENT.test(title)));
  if (header < 0 || !isExport) return undefined;
  if (!points) throw new InputError('Canvas’s "Points Possible" row is gone; export the gradebook again');
  const isAssignment = (title: string, at: number): boolean =>
    /^\d/.test(points[at] ?? '') || (ASSIGNMENT.test(title) && !TOTAL.test(title));
  const refusalOf = (title: string): string | undefined => {
    const [words] = TOTAL.exec(title) ?? [];
    return words && `has "${words}" in its title, so Canvas would not import it; rename it there, and export again`;
  };
  return {
    header,
    students: rows.flatMap((cells, row) => {
      const name = names
        .map((at) => cells[at])
        .filter(Boolean)
        .join(', ');
      const isStudent = row > header && cells !== points && cells[id] && cells[id] !== titles[id];
      return isStudent ? [{ row, id: cells[id], name, otherIds: others.map((at) => cells[at] ?? '') }] : [];
    }),
    assignments: titles.flatMap((title, column) =>
      isAssignment(title, column)
        ? [
            {
              column,
              title: ASSIGNMENT.exec(title)?.[1] ?? title,
              points: points[column] ?? '',
              refusal: refusalOf(title),
            },
          ]
        : [],
    ),
  };
}

export const canvas: Platform = {
  name: 'Canvas',
  recognise(listing, matching, sheet) {
    const names = namesById(sheet);
    const readings = parseTopLevelNames(listing, matching, (top) => readingsOf(top, names));
    return readings && layoutOf(chooseReadings(readings, names), matching);
  },
  gradebook: {
    read,
    blank: (authors, title, points) => ({
      column: 3,
      rows: [
        ['Student', 'ID', 'Section', title],
        ['    Points Possible', '', '', String(points)],
        ...authors.map(({ id, name }) => [name, id, '', '']),
      ],
    }),
    // Canvas finds "Student" after a byte-order mark, but not "LastName".
    refusesByteOrderMark: ([first]) => first === 'LastName',
    delimiters: [',', ';'],
  },
};
