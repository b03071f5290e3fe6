/** Marks as reports hold them, each with the steps that made it. `marks/` computes them. */

export interface MarkStep {
  /** `limit` keeps a mark from falling below 0. */
  kind: 'tests' | 'missing' | 'late' | 'manual' | 'override' | 'adjust' | 'comment' | 'limit';
  /** What it adds to the mark, rounded so that a mark's steps add up to it. */
  points: number;
  /** A few words, such as "2 days late", or the teacher's comment. */
  text: string;
}

/**
 * Why a mark is left open. `unmatched`: the work could not be judged. `waiting`: it is yet to be judged. `time`: a late
 * rule needs to know when it was handed in. `manual`: a person has yet to mark it.
 */
export type OpenCause = 'fault' | 'unmatched' | 'waiting' | 'time' | 'manual';

/** A piece of work, by the `author` and `path` of its result. */
export interface WorkName {
  author: string;
  path: string;
}

/** What one author gets in one column. It has a number, or is open, or else nothing was handed in. */
export interface Mark {
  mark: number | null;
  /** Before rounding, so that a total is rounded only once. */
  exact: number | null;
  open?: OpenCause;
  /** A mark without a number has only its comments. */
  steps: MarkStep[];
  /** The work that counts, which may be a team mate's. */
  work?: WorkName;
  /** When that work was handed in, in ISO 8601 on the course's clock. */
  handedIn?: string;
  late?: boolean;
  /** How long after its author's deadline late work came, where that is known. */
  lateMs?: number;
  /** The team's other work on the problem, with the mark that it would have had. */
  passedOver?: (WorkName & { mark: number | null })[];
}

export interface AuthorMarks {
  author: string;
  team?: string;
  /** In the order of the columns. */
  marks: Mark[];
  /** Null while a mark is open, or if nothing was handed in. */
  total: number | null;
  exactTotal: number | null;
  open: boolean;
}

export interface MarkColumn {
  /** A problem's id, or the name of a column that a person marks. */
  id: string;
  title: string;
  worth: number;
  manual: boolean;
}

export interface ClassMarks {
  /** The name of the assignment's file, and its title. */
  assignment?: string;
  title?: string;
  /** The problems, in the report's order, and then the manual columns. */
  columns: MarkColumn[];
  /** What full marks come to. */
  worth: number;
  /** The zone of the course's clock, where there is a deadline. */
  zone?: string;
  authors: AuthorMarks[];
}

/** `tests`: the cases gave another score, to the same work as far as is known. `class`: the student is no longer listed. */
export type ChangeCause = 'work' | 'tests' | 'rule' | 'manual' | 'class';

export interface ColumnChange {
  column: string;
  from: number | null;
  to: number | null;
  causes: ChangeCause[];
  /** The steps that only the earlier mark had, and those that only the new one has, in words. */
  before: string[];
  after: string[];
}

/** How an author's marks differ from those of an earlier run. */
export interface MarkChange {
  author: string;
  name: string;
  /** `first`: only marks that had no number have got one. */
  kind: 'changed' | 'first';
  /** The totals. */
  from: number | null;
  to: number | null;
  columns: ColumnChange[];
}

export interface Student {
  id: string;
  name: string;
  /** What they are known by beyond one assignment, such as an e-mail address. `id` is among them only if it lasts. */
  lastingIds: string[];
}

/** What marks.json keeps of a run, for the next run and for the term. */
export interface MarkRecord {
  format: 1;
  marks: ClassMarks;
  students: Student[];
  /** The ids in the marks sheet of students who have left. */
  formerIds: string[];
  /** A hash of each piece of work, by `problem/author`. */
  work: Record<string, string>;
  /** Hashes of the rules and the marks sheet, by file name. */
  files: Record<string, string>;
}
