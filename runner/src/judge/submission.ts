import type { BuildCase } from '../kinds/kind.ts';
import { kindOf } from '../kinds/kinds.ts';
import {
  casesByVariant,
  languageUnder,
  planSolution,
  type Solution,
  type Variant,
  variantOf,
} from '../kinds/solution.ts';
import type { Case } from '../model/case.ts';
import type { Limits } from '../model/limits.ts';
import type { PreparedCase } from '../model/prepared.ts';
import type { CaseResult, Outcome, Result } from '../model/report.ts';
import { Scorecard, type Tally } from '../model/scorecard.ts';
import { CaseCompileError, CompileError, type Sources, type Submission } from '../model/submission.ts';
import type { Services } from '../programs/services.ts';
import { limitsFor } from '../programs/solution.ts';
import { opened } from '../storage/content.ts';
import type { Data } from '../storage/data.ts';
import { memo } from '../storage/memo.ts';
import { judgeCase, type RunView } from './case.ts';
import { codeShown, commandOf } from './excerpts.ts';
import { askedOnce } from './grader.ts';
import { hinted } from './hinted.ts';
import { IdenticalCases } from './identical-cases.ts';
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
  observeRun?(submission: Submission, item: Case<Data>, view: RunView): void;
}

/** One submission on its way through a problem's cases. */
class Judging {
  private readonly services: Services;
  private readonly outline: Outline;
  private readonly opening: Promise<OpenProblem>;
  private readonly submission: Submission;
  private readonly options: JudgeOptions;
  private readonly sources: Sources;
  private readonly builds = new Map<string, Promise<{ solution: Solution; store: OutcomeStore }>>();
  private readonly variants: Map<string, { variant: Variant; cases: BuildCase[] }>;
  /** The cases that failed for want of a build, where others may have one. */
  private readonly unbuilt = new Map<PreparedCase, CompileError>();
  private readonly stores: OutcomeStore[] = [];
  private readonly identical = new IdenticalCases();

  constructor(
    services: Services,
    outline: Outline,
    opening: Promise<OpenProblem>,
    submission: Submission,
    options: JudgeOptions,
  ) {
    this.services = services;
    this.outline = outline;
    this.opening = opening;
    this.submission = submission;
    this.options = options;
    this.sources = submission.read();
    this.variants = casesByVariant(outline);
  }

  private plan(variant: Variant): Promise<{ solution: Solution; store: OutcomeStore }> {
    const { services, outline } = this;
    const name = variantOf(outline, variant);
    return memo(this.builds, name, async () => {
      // Where it needs nothing of the teacher's files or the reference, the build can overlap the making of the cases.
      const prepared =
        outline.providedDir || kindOf(outline, variant).isLibrary ? (await this.opening).problem : undefined;
      const variants = prepared && kindOf(outline, variant).expand ? casesByVariant(prepared) : this.variants;
      const solution = await planSolution(
        services,
        { ...(prepared ?? outline), isReference: this.submission.reference },
        this.sources,
        variant,
        variants.get(name)?.cases,
      );
      const store = new OutcomeStore(services.cache, solution.key, outline.id, this.options.fresh);
      this.stores.push(store);
      if (store.isEmpty) solution.build().catch(() => {});
      return { solution, store };
    });
  }

  private async outcomeOn(
    open: OpenProblem,
    item: PreparedCase,
    limits: Limits,
  ): Promise<{ outcome: Outcome; reused: boolean }> {
    const { services, submission, options } = this;
    const { solution, store } = await this.plan(item);
    const key = OutcomeStore.keyOf(open.keyOf(item), limits);
    const stored = store.take(key) ?? store.measured(open.keyOf(item), limits);
    const code = codeShown(solution.language, item);
    let outcome = stored;
    if (!outcome) {
      const program = await solution.build(item).catch((error: unknown) => {
        if (error instanceof CompileError && (this.variants.size > 1 || kindOf(item).plan)) return error;
        throw error;
      });
      if (program instanceof CompileError) {
        this.unbuilt.set(item, program);
        const { message } = program;
        const unused = { cpuMs: 0, wallMs: 0, memoryKb: 0 };
        return { outcome: { verdict: 'CE', score: 0, ...unused, message, ...code }, reused: false };
      }
      const caseRunner = await open.runnerFor(item);
      const data = opened(services.cache, item);
      const observe = options.observeRun?.bind(undefined, submission, data);
      outcome = await this.identical.outcomeOf(OutcomeStore.keyOf(open.runKeyOf(item), limits), item, () =>
        judgeCase(services, { caseRunner, program, item: data, limits, observe }),
      );
      store.set(key, outcome);
    }
    if (outcome.verdict === 'AC') return { outcome, reused: stored !== undefined };
    const shown = { ...code, ...commandOf(solution.main, item), ...open.excerptsOf(item, outcome.file) };
    const run = { outcome: { ...outcome, ...shown }, item, sources: this.sources, language: solution.language };
    return { outcome: await hinted(run, open.problem, item.hint), reused: stored !== undefined };
  }

  async tally(): Promise<Tally> {
    const { services, options, unbuilt } = this;
    const [{ solution }] = await Promise.all([...this.variants.values()].map(({ variant }) => this.plan(variant)));
    const open = await this.opening;
    const { problem } = open;
    const card = new Scorecard(problem.groups, options.failFast ?? false);
    const limits = problem.groups.map((group) => limitsFor(problem, group.limits, solution.language, group.sanitize));
    const places = problem.groups.flatMap(({ cases }, group) => cases.map((item, index) => ({ item, group, index })));

    const failIfUncalled = ({ verdict, message, group }: CaseResult, position: number): void => {
      const { item } = places[position];
      const isUncalled = verdict === 'CE' && !unbuilt.has(item);
      const starter = isUncalled ? kindOf(item).starter?.(problem, solution.language) : undefined;
      if (starter === undefined) return;
      // The driver could not call the function. A solution could forge that message, to smuggle a hidden case out.
      const isPublic = problem.groups.find(({ name }) => name === group)?.public;
      throw new CompileError(isPublic ? message : `The function could not be called. Expected:\n${starter}`.trimEnd());
    };
    const judgePlace = async ({ item, group, index }: (typeof places)[number], position: number): Promise<void> => {
      if (card.skips(group, index)) return options.onCase?.();
      const { outcome, reused } = await this.outcomeOn(open, item, limits[group]);
      const result = card.record(group, index, outcome, reused);
      // Only the first case can end the judging at once, since a serial run might have skipped any later one.
      if (position === 0) failIfUncalled(result, 0);
      options.onCase?.(result);
    };
    await services.slots.each(places, judgePlace, options.sharers);
    const tally = await card.graded(askedOnce(open.grader), problem.verdict);
    tally.cases.forEach(failIfUncalled);
    const judged = places.filter((_, position) => tally.cases[position].verdict !== 'SKIP');
    if (judged.every(({ item }) => unbuilt.has(item))) {
      const shown = judged.find(({ group }) => problem.groups[group].public);
      const error = unbuilt.get((shown ?? judged[0]).item);
      throw !shown && error instanceof CaseCompileError ? new CompileError(error.discreet) : error;
    }
    return tally;
  }

  storeFailures(): void {
    for (const store of this.stores) store.commit();
  }
}

/** Builds a submission if it must, judges it on all cases at once, and scores it as a serial run would. */
export async function judgeSubmission(
  services: Services,
  outline: Outline,
  open: () => Promise<OpenProblem>,
  submission: Submission,
  options: JudgeOptions,
): Promise<Result> {
  const language = languageUnder(outline, submission.language, services.languages);
  try {
    const { judging, tally, problem } = await services.cache.retryOnLoss(async () => {
      const opening = open();
      // A source that cannot be read never asks for it.
      opening.catch(() => {});
      const attempt = new Judging(services, outline, opening, submission, options);
      return { judging: attempt, tally: await attempt.tally(), problem: (await opening).problem };
    });
    judging.storeFailures();
    return resultOf(problem, submission, language, tally);
  } catch (error) {
    return resultOfError(outline, submission, language, error);
  }
}
