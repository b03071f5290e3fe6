import type { CaseResult, Result } from '../../model/report.ts';
import type { SourceFile } from '../../model/submission.ts';

/** One submission as report.html carries it. A case's input and answer are positions in a shared list. */
export interface Packed {
  result: Omit<Result, 'cases'> & {
    cases: (Omit<CaseResult, 'input' | 'expected'> & { input?: number; expected?: number })[];
  };
  files: SourceFile[];
}
