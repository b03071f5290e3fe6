import type { MarkColumn } from '../../model/marks.ts';
import type { CaseResult, Result } from '../../model/report.ts';
import type { SimilarityReport } from '../../model/similarity.ts';
import type { SourceFile } from '../../model/submission.ts';
import type { Row } from '../../reporters/grid.ts';

/** One submission as report.html carries it. A case's input and answer are positions in a shared list. */
export interface Packed {
  result: Omit<Result, 'cases'> & {
    cases: (Omit<CaseResult, 'input' | 'expected'> & { input?: number; expected?: number })[];
  };
  files: SourceFile[];
}

/** The grid's marks. They are apart from the results, because a team's one result gives each member a mark. */
export interface PackedMarks {
  columns: MarkColumn[];
  rows: Omit<Row, 'cells'>[];
}

/** What the similarity page carries. Each source is packed apart, under its position in `paths`. */
export interface PackedSimilarity {
  report: SimilarityReport;
  paths: string[];
}
