/** The process that compares an assignment's work. It reads the task on its input, and prints the report. */
import { constants, getPriority, setPriority } from 'node:os';
import { createInterface } from 'node:readline';
import type { SimilarityReport } from '../../model/similarity.ts';
import { type Candidate, compareProblem, THRESHOLD } from '../../similarity/compare.ts';
import type { TaskLine } from './task.ts';

async function main(): Promise<void> {
  // The lowest priority would starve it while a class is being judged. Raising a priority is not allowed.
  setPriority(Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL));
  const found: Awaited<ReturnType<typeof compareProblem>>[] = [];
  let authors: SimilarityReport['authors'] = [];
  let candidates: Candidate[] = [];
  for await (const text of createInterface({ input: process.stdin })) {
    const line: TaskLine = JSON.parse(text);
    if ('authors' in line) authors = line.authors;
    else if ('work' in line) candidates.push({ ...line.work, read: () => line.work.files });
    else {
      found.push(await compareProblem(line.problem, candidates, {}));
      candidates = [];
    }
  }
  const report: SimilarityReport = {
    format: 1,
    threshold: THRESHOLD,
    problems: found.map(({ problem }) => problem),
    authors,
    pairs: found.flatMap(({ pairs }) => pairs).sort((a, b) => b.score - a.score),
    skipped: found.flatMap(({ skipped }) => skipped),
  };
  process.stdout.write(JSON.stringify(report));
}

void main();
