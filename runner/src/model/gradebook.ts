/** A teacher's table, and where the marks go in it. */
export interface Gradebook {
  rows: string[][];
  delimiter: string;
  /** Whether every cell is quoted. */
  quoted: boolean;
  decimalComma: boolean;
  column: number;
  /** How many of the first columns came from the teacher's table. Their cells go back as they came. */
  givenColumns: number;
  /** What full marks are worth. Without it, totals go in unscaled. */
  points?: number;
  /** The rows that take a mark. Those of excused students are not among them. */
  places: { row: number; author: string }[];
}
