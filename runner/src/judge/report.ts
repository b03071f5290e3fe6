import type { Problem } from '../model/problem.ts';
import type { Report, Result, SandboxStatus, Unmatched } from '../model/report.ts';
import { maxScoreOf } from '../model/scoring.ts';
import type { Collection } from '../submissions/collection.ts';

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

/** A file that was chosen on weak evidence and then fails may be the wrong file, so its mark is not given. */
function withoutDoubtful(collection: Collection, results: Result[]): { collection: Collection; results: Result[] } {
  const doubts = results.map(({ verdict, entry, score, maxScore }, at): Unmatched[] => {
    if (verdict === 'AC' || verdict === 'JE') return [];
    const tried = `; ${entry} gets ${verdict}, ${score}/${maxScore}`;
    return (collection.submissions[at].doubts ?? []).map((doubt) => ({ ...doubt, reason: doubt.reason + tried }));
  });
  const raised = new Set(doubts.flat().map(({ path }) => path));
  const unmatched = [...collection.unmatched.filter(({ path }) => !raised.has(path)), ...doubts.flat()];
  return { collection: { ...collection, unmatched }, results: results.filter((_, at) => doubts[at].length === 0) };
}

/** The results are in the order of the submissions. `wholeClass` is whether every author was expected to hand in every problem. */
export function reportOf(
  sandbox: SandboxStatus,
  problems: Problem[],
  handedIn: Collection,
  judged: Result[],
  wholeClass: boolean,
): Report {
  const { collection, results } = withoutDoubtful(handedIn, judged);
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
