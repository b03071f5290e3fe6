export interface CommentColumn {
  column: number;
  isHtml: boolean;
  /** Blackboard's column that says, row by row, how a comment is written. */
  formatColumn?: number;
}

/** A teacher's table, and where the marks go in it. */
export interface Gradebook {
  rows: string[][];
  delimiter: string;
  /** Whether every cell is quoted. */
  quoted: boolean;
  omitsByteOrderMark?: boolean;
  decimalComma: boolean;
  column: number;
  comments?: CommentColumn;
  /** What to write, for a platform that takes nothing else. Without it, the whole table is written. */
  written?: { rows: number[]; columns: number[] };
  /** How many of the first columns came from the teacher's table. Their cells go back as they came. */
  givenColumns: number;
  /** What full marks are worth. Without it, totals go in unscaled. */
  points?: number;
  /** The rows that take a mark. Those of excused students are not among them. */
  places: { row: number; author: string }[];
}
