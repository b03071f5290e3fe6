/** All assignments by student. `marks/term.ts` computes it. */

export interface TermAssignment {
  name: string;
  title: string;
  /** Null if it has not been graded, and so does not count. */
  worth: number | null;
}

export interface TermMark {
  mark: number | null;
  state: 'marked' | 'open' | 'missing' | 'not graded';
}

export interface TermStudent {
  /** Empty if no id of theirs lasts beyond one assignment. */
  id: string;
  name: string;
  /** In the order of the assignments. */
  marks: TermMark[];
  /** Null while a mark is open, or if nothing was handed in. */
  total: number | null;
  open: boolean;
  /** What the teacher should check about who this is. */
  notes: string[];
}

export interface Term {
  format: 1;
  assignments: TermAssignment[];
  /** What the graded assignments come to. */
  worth: number;
  students: TermStudent[];
  warnings: string[];
}
