/** Breaks the reference in small ways, to find mistakes that the cases would let through. */
import { posix } from 'node:path';
import type { OpenProblem } from '../../judge/open-problem.ts';
import { kindOf } from '../../kinds/kinds.ts';
import { isFault } from '../../model/errors.ts';
import type { Problem } from '../../model/problem.ts';
import { caseId, type Result, usedTimeMs } from '../../model/report.ts';
import { CompileError, type Sources, type Submission } from '../../model/submission.ts';
import type { Services } from '../../programs/services.ts';
import { type Mutation, mutated, mutationsOf } from '../../syntax/mutations.ts';
import type { Grammar } from '../../syntax/parser.ts';
import type { FailingCase } from '../stress/runner.ts';
import type { Schedule } from '../stress/schedule.ts';
import type { MissedMutant, MutantCounts } from '../verify/findings.ts';
import { CaseJudge, withinTime } from './case-judge.ts';
import { expose, isExposed, withExcerpts } from './expose.ts';
import { drawFreshCases, givenBytes } from './fresh-cases.ts';

const MAX_MUTANTS = 100;

export interface MutantTest {
  problem: Problem;
  open: OpenProblem;
  schedule: Schedule;
  reference: [Submission, Result];
  grammar: Grammar;
  fresh?: boolean;
}

interface Mutant extends Mutation {
  name: string;
}

type Fate = 'caught' | 'slow' | 'uncompiled' | 'undecided' | 'survived';

/** The name of a kind of case in the problem on which mutants cannot be tried, if there is one. */
export function unfitKind(problem: Problem): string | undefined {
  const kinds = problem.groups.flatMap(({ cases }) => cases.map((spec) => kindOf(problem, spec)));
  return kinds.find(({ hasAnswers, isLibrary }) => !hasAnswers || isLibrary)?.name;
}

/** A mutant that takes this long, where the reference took `ms`, is not waited for. */
function ampleFor(ms: number): number {
  return 5 * ms + 250;
}

async function mutantsOf(
  { files, spare }: Sources,
  grammar: Grammar,
  isCode: (name: string) => boolean,
): Promise<Mutant[]> {
  const all: Mutant[] = [];
  for (const { name, text } of files)
    if (!spare?.includes(name) && isCode(name))
      for (const mutation of await mutationsOf(text, grammar)) all.push({ ...mutation, name });
  return all;
}

function spreadOver<T>(all: T[], count: number): T[] {
  return all.length <= count
    ? all
    : Array.from({ length: count }, (_, at) => all[Math.floor((at * all.length) / count)]);
}

/** Small cases come first, and the first failure ends it. */
async function fateOn(judge: CaseJudge, open: OpenProblem, times: Map<string, number>): Promise<Fate> {
  const places = open.problem.groups.flatMap((group) => group.cases.map((item) => ({ group, item })));
  try {
    for (const { group, item } of places.sort((a, b) => givenBytes(a.item) - givenBytes(b.item))) {
      const ampleMs = ampleFor(times.get(caseId({ group: group.name, name: item.name })) ?? Infinity);
      const verdict = await judge.verdictOn(item, group.limits, withinTime(ampleMs));
      if (verdict !== 'AC') return verdict === 'TLE' ? 'slow' : 'caught';
    }
    return 'survived';
  } catch (error) {
    if (error instanceof CompileError) return 'uncompiled';
    if (isFault(error)) return 'undecided';
    throw error;
  }
}

export async function tryMutants(
  services: Services,
  { problem, open, schedule, reference: [reference, result], grammar, fresh }: MutantTest,
): Promise<{ counts: MutantCounts; missed: [MissedMutant, FailingCase][]; faults: string[] }> {
  const sources = reference.read();
  const { extensions } = services.languages.get(sources.language);
  const isCode = (name: string): boolean => [...extensions, '.h', '.hpp'].includes(posix.extname(name).toLowerCase());
  const possible = await mutantsOf(sources, grammar, isCode);
  const mutants = spreadOver(possible, MAX_MUTANTS);
  const sourcesOf = (mutant: Mutant): Sources => ({
    ...sources,
    files: sources.files.map((file) =>
      file.name === mutant.name ? { ...file, text: mutated(file.text, mutant) } : file,
    ),
  });
  const times = new Map(result.cases.map((item) => [caseId(item), usedTimeMs(item) ?? 0]));
  const fates: Fate[] = [];
  await services.slots.each(mutants, async (mutant, at) => {
    const { judge, fate } = await services.cache.retryOnLoss(async () => {
      const attempt = new CaseJudge(services, open, sourcesOf(mutant), fresh);
      return { judge: attempt, fate: await fateOn(attempt, open, times) };
    });
    await judge.storeFailures();
    fates[at] = fate;
  });

  const survivors = mutants.filter((_, at) => fates[at] === 'survived');
  const { cases, faults } =
    survivors.length > 0 ? await drawFreshCases(services, problem, open, schedule) : { cases: [], faults: [] };
  const exposures = await expose(
    services,
    { problem, open, cases, ampleMs: ampleFor(Math.max(...times.values())), fresh },
    survivors.map((mutant) => ({ ...reference, reference: false, read: () => sourcesOf(mutant) })),
  );
  const missed = survivors.flatMap(({ name, line, change }, at): [MissedMutant, FailingCase][] => {
    const found = exposures[at];
    return isExposed(found) ? [[{ source: name, line, change, ...withExcerpts(found) }, found]] : [];
  });
  const count = (fate: Fate): number => fates.filter((other) => other === fate).length;
  const counts = {
    ...{ possible: possible.length, tried: mutants.length },
    ...{ caught: count('caught'), slow: count('slow'), uncompiled: count('uncompiled') },
    undecided: count('undecided') + survivors.length - missed.length,
    missed: missed.length,
    inputs: cases.length,
  };
  const stopped = exposures.flatMap((found) => (found instanceof Error ? [found.message] : []));
  return { counts, missed, faults: [...faults, ...stopped] };
}
