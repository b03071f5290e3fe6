/** Marks as reports hold them, each with the steps that made it. `marks/` computes them. */

export interface Step {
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
  steps: Step[];
  /** The work that counts, which may be a team mate's. */
  work?: WorkName;
  /** When that work was handed in, in ISO 8601 on the course's clock. */
  handedIn?: string;
  late?: boolean;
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
