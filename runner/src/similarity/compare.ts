/** Compares the solutions of one problem. The result does not depend on their order. */
import type { ProblemSimilarity, SimilarityReport, SimilarPair } from '../model/similarity.ts';
import { memo } from '../storage/memo.ts';
import { dialectOf } from '../syntax/dialects/registry.ts';
import { TooComplex } from '../syntax/tree.ts';
import { clustersOf } from './clusters.ts';
import { Pool } from './pool.ts';
import { type Reading, readingOf } from './reading.ts';

export interface Candidate {
  /** An author's id, or the path of work from outside the class. */
  id: string;
  /** Candidates with the same id or group are never a pair. */
  group?: string;
  /** An earlier year's or a public solution. Two of these are never a pair. */
  outside?: boolean;
  language: string;
  /** As reports show the solution. */
  path: string;
  /** Its sources, by their paths as reports show them. It may throw. */
  read(): { path: string; text: string }[];
}

/** The score from which a pair is worth a look. docs/similarity.md gives its precision and recall. */
export const THRESHOLD: number = 0.4;

/** Each solution brings at most this many pairs, so that hundreds of identical ones do not list every pair of them. */
const PARTNERS = 10;
/** Candidates are picked by an estimate, so more are scored than are kept. */
const SPARE_CANDIDATES = 6;
const HISTOGRAM_BARS = 20;

interface Solution {
  candidate: Candidate;
  reading: Reading;
}

interface Match {
  a: Candidate;
  b: Candidate;
  score: number;
  evidence(): Pick<SimilarPair, 'regions' | 'oddities'>;
}

function byText(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

function authorOf({ id, group, outside }: Candidate): string {
  return group === undefined ? `${outside ? 'outside' : 'id'} ${id}` : `group ${group}`;
}

/** The pairs within the class, or else those that have one solution from outside it. */
function matchesIn(solutions: Solution[], given: Reading[], count: number, across: boolean): Match[] {
  const candidates = solutions.map(({ candidate }) => candidate);
  const numbers = new Map<string, number>();
  const authors = candidates.map((candidate) => memo(numbers, authorOf(candidate), () => numbers.size));
  const pool = new Pool(
    solutions.map(({ reading }) => reading),
    authors,
    given,
  );
  const comesFirst = (a: Candidate, b: Candidate): boolean => !a.outside && (Boolean(b.outside) || a.id < b.id);
  const mayPair = (a: number, b: number): boolean =>
    authors[a] !== authors[b] &&
    candidates[a].id !== candidates[b].id &&
    (!candidates[a].outside !== !candidates[b].outside) === across;
  const matches = new Map<number, Match>();
  pool.partners(count + SPARE_CANDIDATES, mayPair).forEach((partners, one) => {
    const scored = partners.map((other) => ({ other, score: pool.score(one, other) }));
    for (const { other, score } of scored.sort((x, y) => y.score - x.score).slice(0, count)) {
      const [a, b] = comesFirst(candidates[one], candidates[other]) ? [one, other] : [other, one];
      const match = { a: candidates[a], b: candidates[b], score, evidence: () => pool.evidence(a, b) };
      matches.set(a * candidates.length + b, match);
    }
  });
  return [...matches.values()];
}

/** Work from outside makes what it shares less rare, so the class's own pairs are scored without it. */
function matchesWithOutside(solutions: Solution[], given: Reading[], count: number): Match[] {
  const own = solutions.filter(({ candidate }) => !candidate.outside);
  const withOutside = own.length < solutions.length ? matchesIn(solutions, given, count, true) : [];
  return [...matchesIn(own, given, count, false), ...withOutside];
}

/** The highest first. Of two authors' several attempts, only the closest two are a pair. */
function ranked(matches: Match[]): Match[] {
  const best = new Map<string, Match>();
  matches.sort((x, y) => y.score - x.score || byText(x.a.id, y.a.id) || byText(x.b.id, y.b.id));
  for (const match of matches) memo(best, `${match.a.id}\0${match.b.id}`, () => match);
  return [...best.values()];
}

function histogramOf(ids: Set<string>, matches: Match[]): number[] {
  const highest = new Map<string, number>();
  for (const { a, b, score } of matches) for (const { id } of [a, b]) memo(highest, id, () => score);
  const bars = new Array<number>(HISTOGRAM_BARS).fill(0);
  for (const id of ids) bars[Math.min(HISTOGRAM_BARS - 1, Math.floor((highest.get(id) ?? 0) * HISTOGRAM_BARS))]++;
  return bars;
}

/** `given` is the starter code and `provided/`. Without `top`, the pairs are those from THRESHOLD up. */
export async function compareProblem(
  { id, title, given }: { id: string; title: string; given: { language: string; text: string }[] },
  candidates: Candidate[],
  { top }: { top?: number },
): Promise<{ problem: ProblemSimilarity; pairs: SimilarPair[]; skipped: SimilarityReport['skipped'] }> {
  const skipped: SimilarityReport['skipped'] = [];
  const families = new Map<string, Solution[]>();
  const ids = new Set<string>();
  for (const candidate of candidates.toSorted((a, b) => byText(authorOf(a), authorOf(b)) || byText(a.path, b.path))) {
    try {
      const reading = await readingOf(candidate.language, candidate.read());
      memo(families, reading.family, () => []).push({ candidate, reading });
      if (!candidate.outside) ids.add(candidate.id);
    } catch (error) {
      skipped.push({ path: candidate.path, reason: (error as Error).message });
    }
  }
  const givenReadings: Reading[] = [];
  for (const { language, text } of given.filter(({ language }) => dialectOf({ id: language }))) {
    try {
      givenReadings.push(await readingOf(language, [{ path: '', text }], true));
    } catch (error) {
      // A solution that holds such a source is skipped itself.
      if (!(error instanceof TooComplex)) throw error;
    }
  }

  const matches = ranked(
    [...families].flatMap(([family, solutions]) => {
      const size = solutions.filter(({ candidate }) => !candidate.outside).length;
      if (size === 0) return [];
      const count = Math.max(PARTNERS, Math.ceil((4 * (top ?? 0)) / size));
      return matchesWithOutside(
        solutions,
        givenReadings.filter((reading) => reading.family === family),
        count,
      );
    }),
  );
  const close = matches.filter(({ score }) => score >= THRESHOLD);
  const pairs = (top === undefined ? close : matches.slice(0, top)).map(
    ({ a, b, score, evidence }): SimilarPair => ({
      problem: id,
      a: a.id,
      b: b.id,
      score,
      ...evidence(),
      ...(b.outside && { outside: true }),
    }),
  );
  const clusters = clustersOf(close.map(({ a, b }) => ({ a: a.id, b: b.id })));
  return { problem: { id, title, compared: ids.size, histogram: histogramOf(ids, matches), clusters }, pairs, skipped };
}
