import { inputOf } from '../cases/prepare.ts';
import { NO_ANSWER, type PreparedCase } from '../model/prepared.ts';
import type { CaseResult, Outcome, Result } from '../model/report.ts';
import { Scorecard, type Tally } from '../model/scoring.ts';
import type { Signature } from '../model/signature.ts';
import { CompileError, type Submission } from '../model/submission.ts';
import type { Program } from '../programs/program.ts';
import type { Services } from '../programs/services.ts';
import { limitsFor } from '../programs/solution.ts';
import { dataOf } from '../storage/content.ts';
import type { CaseData, RunView } from './case.ts';
import { hintFor } from './hints.ts';
import type { OpenProblem } from './open-problem.ts';
import { OutcomeStore } from './outcome-store.ts';
import { type Outline, resultOf, resultOfError } from './result.ts';

export interface JudgeOptions {
  failFast?: boolean;
  /** Run every case again, rather than reuse stored outcomes. */
  fresh?: boolean;
  /** Told of each case as it ends, in any order, and with no result of one that is skipped. */
  onCase?(result?: CaseResult): void;
  /** How many are judging at this moment, among whom the slots are to be shared evenly. */
  sharers?(): number;
  observeRun?(submission: Submission, data: CaseData, view: RunView): void;
}

async function tallyCases(
  services: Services,
  outline: Outline,
  opening: Promise<OpenProblem>,
  submission: Submission,
  options: JudgeOptions,
): Promise<{ tally: Tally; storeFailures(): void }> {
  const { cache, programs, slots } = services;
  const sources = submission.read();
  const plan = await programs.plan(sources, outline.signature);
  const store = new OutcomeStore(cache, plan.key, outline.id);
  let building: Promise<Program> | undefined;
  const build = (): Promise<Program> => {
    building ??= programs.build(plan);
    return building;
  };
  // With nothing stored the build is sure to be needed, and can overlap the making of the cases.
  if (store.isEmpty || options.fresh) build().catch(() => {});
  const { problem, judgeFor, rulesKeyFor, excerptsOf } = await opening;

  const explained = (outcome: Outcome, item: PreparedCase): Outcome => {
    if (outcome.verdict === 'AC') return outcome;
    const hint = outcome.hint ?? hintFor(outcome, sources) ?? (outcome.verdict === 'JE' ? undefined : item.hint);
    return { ...outcome, hint, ...excerptsOf(item) };
  };
  const card = new Scorecard(problem.groups, options.failFast ?? false);
  const limits = problem.groups.map((group) => limitsFor(problem, group.limits, plan.language));
  const rulesKeys = problem.groups.map(rulesKeyFor);
  const judges = problem.groups.map(judgeFor);
  const places = problem.groups.flatMap(({ cases }, group) => cases.map((item, index) => ({ item, group, index })));
  // A later case may have the same data. It is run too, or which of the two was "reused" would depend on timing.
  const ran = new Set<string>();
  const failures = new Map<string, Outcome>();
  const runAndStore = async (key: string, item: PreparedCase, group: number): Promise<Outcome> => {
    ran.add(key);
    const data = {
      ...inputOf(cache, item),
      answer: item.answer.hash === NO_ANSWER.hash ? undefined : dataOf(cache, item.answer),
    };
    const outcome = await judges[group](await build(), data, limits[group], (view) =>
      options.observeRun?.(submission, data, view),
    );
    if (outcome.verdict === 'AC') store.set(key, outcome);
    else failures.set(key, outcome);
    return outcome;
  };
  const failIfUncalled = ({ verdict, message, group }: CaseResult): void => {
    if (verdict !== 'CE') return;
    // The driver could not call the function. A solution could forge that message, to smuggle a hidden case out.
    const expected = `The function could not be called. Expected:\n${plan.language.starter?.(problem.signature as Signature)}`;
    throw new CompileError(problem.groups.find(({ name }) => name === group)?.public ? message : expected.trimEnd());
  };
  const judgePlace = async ({ item, group, index }: (typeof places)[number], position: number): Promise<void> => {
    if (card.skips(group, index)) return options.onCase?.();
    const key = OutcomeStore.keyOf(rulesKeys[group], item, limits[group]);
    const stored = options.fresh || ran.has(key) ? undefined : store.get(key);
    const outcome = stored ?? (await runAndStore(key, item, group));

    const result = card.record(group, index, explained(outcome, item), stored !== undefined);
    // Any later case may yet turn out to be one that a serial run skips.
    if (position === 0) failIfUncalled(result);
    options.onCase?.(result);
  };
  await slots.each(places, judgePlace, options.sharers);
  const tally = card.tally();
  tally.cases.forEach(failIfUncalled);
  return { tally, storeFailures: () => failures.forEach((outcome, key) => void store.set(key, outcome)) };
}

/** Builds a submission if it must, judges it on all cases at once, and scores it as a serial run would. */
export async function judgeSubmission(
  services: Services,
  outline: Outline,
  open: () => Promise<OpenProblem>,
  submission: Submission,
  options: JudgeOptions,
): Promise<Result> {
  const language = services.languages.get(submission.language);
  try {
    const { tally, storeFailures } = await services.cache.retryOnLoss(() => {
      const opening = open();
      // A source that cannot be read never asks for it.
      opening.catch(() => {});
      return tallyCases(services, outline, opening, submission, options);
    });
    storeFailures();
    return resultOf(outline, submission, language, tally);
  } catch (error) {
    return resultOfError(outline, submission, language, error);
  }
}
