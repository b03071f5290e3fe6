/** Who is in the class, and which of them a download's names mean. */
import { InputError } from '../../model/errors.ts';
import type { Author } from '../../model/report.ts';
import { memo } from '../../storage/memo.ts';
import type { Owner, Platform, Sheet } from '../platforms/platform.ts';
import { PLATFORMS } from '../platforms/registry.ts';
import { readPlainSheet } from './plain-sheet.ts';
import type { Table } from './table.ts';
import { folded, sharesName } from './titles.ts';

const ROUNDED_NUMBER = /^\d([.,]\d+)?E\+\d+$/i;

export interface Identity {
  /** The students for whom the work counts: one, or all the members of a group. */
  students: Author[];
  /** The students whose work it may be, if that is left open. */
  candidates: Author[];
  /** Set if the work waits because it is a draft: the platform's words. */
  draft?: string;
}

interface SearchResult {
  found: Author[];
  /** Whether the work surely belongs to all the students who were found. */
  isSure: boolean;
  byName?: boolean;
}

/** Spreadsheets drop leading zeros, Brightspace puts a `#` first, and people type ids in either case. */
export function idKey(id: string): string {
  return id
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^#/, '')
    .replace(/^0+(?=\d+$)/, '');
}

/** A file's name leaves out an address's domain, and cannot hold the slashes of an id such as `CS/2026/001`. */
function spellingsOf(id: string): string[] {
  const unslashed = id.includes('/') ? ['', ...'_-. :'].map((mark) => id.replaceAll('/', mark)) : [];
  return [id, id.split('@')[0], ...unslashed];
}

/** The family name may come first or last. */
export function nameKeys(name: string): string[] {
  const words = name
    .split(/[\s,]+/)
    .slice(0, 12)
    .map(folded)
    .filter(Boolean);
  return words.map((_, at) => [...words.slice(at), ...words.slice(0, at)].join(''));
}

/** The same whichever way round a name is written. */
export function nameKey(name: string): string {
  return nameKeys(name).sort()[0] ?? name;
}

/** Some tools write every number with a point, ids too. */
function tidied(cell: string): string {
  return cell
    .normalize()
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(\d+)\.0$/, '$1');
}

function recogniseSheet({ rows, shown }: Table): { sheet: Sheet; platform?: Platform } {
  const cells = rows.map((row) => row.map(tidied));
  try {
    for (const platform of PLATFORMS) {
      const sheet = platform.gradebook?.read(cells);
      if (sheet) return { sheet, platform };
    }
    return { sheet: readPlainSheet(cells) };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${shown}: ${error.message}`) : error;
  }
}

function mistakesIn({ rows, lines, shown }: Table, { header, students }: Sheet): string[] {
  if (students.length === 0) return [`${shown}: it lists no students`];
  const firsts = new Map<string, Sheet['students'][number]>();
  return students.flatMap((student) => {
    const { row, id, name } = student;
    const first = memo(firsts, id, () => student);
    const at = `${shown}:${lines[row]}`;
    if (rows[row].slice(rows[header].length).some((cell) => cell.trim()))
      return `${at}: the row has more cells than there are titles; a cell with a comma in it needs quotes`;
    if (ROUNDED_NUMBER.test(id)) return `${at}: a spreadsheet has rounded the id to ${id}; export the roster again`;
    // A student in two sections is listed twice.
    if (first === student || (first.name === name && name !== id)) return [];
    return `${at}: "${id}" is on line ${lines[first.row]} too; every student needs an id of their own`;
  });
}

export class Roster {
  readonly table: Table;
  readonly sheet: Sheet;
  readonly platform?: Platform;
  readonly students: Author[];
  private readonly byOwnId = new Map<string, Author>();
  private readonly byId = new Map<string, Set<Author>>();
  private readonly byName = new Map<string, Set<Author>>();
  /** The members of each group, by its folded name and then by its name as written. */
  private readonly groups = new Map<string, Map<string, Set<Author>>>();
  private readonly drafts = new Map<Author, string>();

  constructor(table: Table) {
    const { sheet, platform } = recogniseSheet(table);
    const mistakes = mistakesIn(table, sheet);
    if (mistakes.length > 0) throw new InputError(mistakes.slice(0, 20));
    this.table = table;
    this.sheet = sheet;
    this.platform = platform;
    for (const { id, name, otherIds, canvasId = '', groups = [], draft } of sheet.students) {
      const student = memo(this.byOwnId, id, () => ({ id, name: name || id }));
      const ids = [id, canvasId, ...otherIds].flatMap(spellingsOf).filter(Boolean);
      for (const text of ids) memo(this.byId, idKey(text), () => new Set()).add(student);
      for (const key of nameKeys(name)) memo(this.byName, key, () => new Set()).add(student);
      for (const group of groups.filter(Boolean))
        memo(
          memo(this.groups, folded(group), () => new Map()),
          group,
          () => new Set(),
        ).add(student);
      if (draft) this.drafts.set(student, draft);
    }
    this.students = [...this.byOwnId.values()];
  }

  /** The students whom an id, or else a name, may mean. */
  find(text: string): Author[] {
    const exact = this.byOwnId.get(text);
    return exact ? [exact] : [...(this.byId.get(idKey(text)) ?? this.byName.get(folded(text)) ?? [])];
  }

  /**
   * Searches the platform's own export, where the id decides: a student with the same name and another id is someone
   * else.
   */
  private searchExport({ id, name, rosterIds, rival, mayBeGroup }: Owner): SearchResult {
    const listed = (ids: string[]): Author[] => ids.flatMap((text) => this.byOwnId.get(text) ?? []);
    if (rival) return { found: listed([id, rival]), isSure: false };
    const found = listed([id, ...rosterIds]).slice(0, 1);
    if (!mayBeGroup || this.byName.get(folded(name))?.has(found[0])) return { found, isSure: true };
    const groups = [...(this.groups.get(folded(name))?.values() ?? [])];
    if (groups.length > 0)
      return { found: groups.flatMap((members) => [...members]), isSure: groups.length === 1, byName: true };
    return { found, isSure: !!this.sheet.anonymous || found.every((student) => sharesName(name, student.name)) };
  }

  private search(owner: Owner): SearchResult {
    const { name, rosterIds, platform } = owner;
    if (platform && platform === this.platform && !owner.isIdInternal) return this.searchExport(owner);
    const known = rosterIds.find((text) => this.byId.has(idKey(text)));
    const found = known ? this.find(known) : [...(this.byName.get(folded(name)) ?? [])];
    return { found, isSure: found.length === 1, byName: !known };
  }

  /**
   * Takes all owners at once, because a match by name does not count if two of a platform's users match one student.
   */
  identify(owners: Owner[]): (owner: Owner) => Identity {
    const claimants = new Map<Author, Set<string>>();
    for (const owner of owners.filter(({ platform }) => platform))
      for (const student of this.search(owner).found) memo(claimants, student, () => new Set()).add(owner.id);
    return (owner) => {
      const { found, isSure, byName } = this.search(owner);
      const isContested = byName && owner.platform && found.some((student) => claimants.get(student)?.size !== 1);
      if (!isSure || isContested) return { students: [], candidates: found };
      // Work that the teacher has given to a student has no platform.
      const draft = owner.platform && found.map((student) => this.drafts.get(student)).find(Boolean);
      return draft ? { students: [], candidates: found, draft } : { students: found, candidates: [] };
    };
  }
}
