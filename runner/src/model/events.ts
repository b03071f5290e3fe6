import type { Result } from './report.ts';

/** Follows a batch as it is judged. A step is one case, made or judged. */
export interface Observer {
  started(totals: { submissions: number; steps: number }): void;
  /** `free` steps were skipped or reused, and so say nothing about the pace. */
  advanced(steps: number, free?: boolean): void;
  judged(result: Result): void;
}
