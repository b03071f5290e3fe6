/** What the server hands to the process that compares: one line of JSON after another. */
import type { SimilarityReport } from '../../model/similarity.ts';
import type { Candidate, compareProblem } from '../../similarity/compare.ts';

export type HeldWork = Omit<Candidate, 'read'> & { files: ReturnType<Candidate['read']> };

/** A problem follows its work. */
export type TaskLine =
  Pick<SimilarityReport, 'authors'> | { work: HeldWork } | { problem: Parameters<typeof compareProblem>[0] };
