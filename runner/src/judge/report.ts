import type { Problem } from '../model/problem.ts';
import type { Report, Result, SandboxStatus } from '../model/report.ts';
import { maxScoreOf } from '../model/scoring.ts';
import type { Collection } from '../submissions/match.ts';

/** Work that was handed in but could not be matched is not missing. */
function missingOf({ authors, unmatched }: Collection, problems: Problem[], results: Result[]): Report['missing'] {
  const handedIn = new Set(
    [...results, ...unmatched.filter(({ kind }) => kind === 'source')].map(
      ({ author, problem }) => `${problem ?? ''}/${author}`,
    ),
  );
  const isMissing = (author: string, problem: string): boolean =>
    !handedIn.has(`${problem}/${author}`) && !handedIn.has(`/${author}`);
  return authors.flatMap(({ id: author }) =>
    problems.filter(({ id }) => isMissing(author, id)).map(({ id }) => ({ author, problem: id })),
  );
}

/** `wholeClass` is whether every author was expected to hand in every problem. */
export function reportOf(
  sandbox: SandboxStatus,
  problems: Problem[],
  collection: Collection,
  results: Result[],
  wholeClass: boolean,
): Report {
  return {
    format: 1,
    sandbox,
    problems: problems.map(({ id, title, groups }) => ({ id, title, maxScore: maxScoreOf(groups) })),
    authors: collection.authors,
    results,
    adjustments: [],
    checks: [],
    missing: wholeClass ? missingOf(collection, problems, results) : [],
    unmatched: collection.unmatched,
    ignored: collection.ignored,
  };
}
