import { askedBy, CasePreparer, mergeGiven } from '../../cases/prepare.ts';
import { withValues } from '../../cases/ranges.ts';
import { OverLimit } from '../../cases/reference.ts';
import { judgeCase } from '../../judge/case.ts';
import { commandOf, excerptsOf } from '../../judge/excerpts.ts';
import { hinted } from '../../judge/hinted.ts';
import type { CaseRunner, Kind } from '../../kinds/kind.ts';
import { kindOf } from '../../kinds/kinds.ts';
import { planSolution, type Solution } from '../../kinds/solution.ts';
import { type Asked, type Case, type Expected, type Given, mapLeaves } from '../../model/case.ts';
import { JudgeError } from '../../model/errors.ts';
import type { Limits } from '../../model/limits.ts';
import type { CaseSpec, Group, Problem } from '../../model/problem.ts';
import type { Outcome } from '../../model/report.ts';
import type { Sources, Submission } from '../../model/submission.ts';
import type { Trace } from '../../modules/random.ts';
import type { Tasks } from '../../modules/tasks.ts';
import type { Services } from '../../programs/services.ts';
import { limitsFor } from '../../programs/solution.ts';
import { opened } from '../../storage/content.ts';
import { type Data, discardAll, isData, readAll } from '../../storage/data.ts';
import type { Draft } from './schedule.ts';

export interface FailingCase {
  draft: Draft;
  /** With the excerpts of its case. */
  outcome: Outcome;
  /** What the generator made. */
  made: Given<Buffer>;
  expected: Buffer;
  actual: Buffer;
}

export interface StressRun {
  outcome: Outcome;
  limits: Limits;
  /** False where the other solution was too slow to give an answer, so that only the limits were tested. */
  compared: boolean;
  failure?: FailingCase;
}

/** A broken limit needs its full-size input, so only these are shrunk. */
export const SHRINKABLE: Outcome['verdict'][] = ['WA', 'RE'];

const EMPTY: Buffer = Buffer.alloc(0);

export function sizeOf({ input, arguments: words = [], files = {} }: Given<Data>): number {
  return [input, ...words, ...Object.values(files)].reduce((sum, { length }) => sum + length, 0);
}

/** A fresh case expects whatever the one that it is modelled on does, and has all of that from the reference. */
export function askedLike(spec: CaseSpec): Asked {
  const { output, writes = [] } = askedBy(spec) ?? {};
  const names = writes === 'all' ? writes : [...Object.keys(spec.expected?.writes ?? {}), ...writes];
  const isAnyCode = spec.expected?.exit === 'any' || spec.expected?.exit === 'nonzero';
  return {
    output: output || spec.answer !== undefined,
    exit: spec.asked?.exit || (spec.expected?.exit !== undefined && !isAnyCode),
    writes: names.length > 0 ? names : undefined,
  };
}

interface Parts {
  services: Services;
  problem: Problem;
  kind: Kind;
  preparer: CasePreparer;
  caseRunner: CaseRunner;
  solution: Solution;
  /** Built only if a group with memory checks is tried. */
  sanitized: Solution;
  sources: Sources;
  referenceMayBeSlow: boolean;
}

/** Judges one solution on fresh cases, none of which is kept. */
export class StressRunner {
  private readonly parts: Parts;
  private referenceIsSlow = false;

  private constructor(parts: Parts) {
    this.parts = parts;
  }

  static async open(
    services: Services,
    problem: Problem,
    submission: Submission,
    referenceMayBeSlow: boolean,
    preparer: CasePreparer = new CasePreparer(services, problem),
  ): Promise<StressRunner> {
    const [kind, sources] = [kindOf(problem), submission.read()];
    const rules = await preparer.tools.rules();
    const solution = await planSolution(services, rules, sources);
    const sanitized = await planSolution(services, rules, sources, { sanitize: true });
    const [caseRunner] = await Promise.all([
      kind.open(services, rules),
      solution.build(),
      kind.hasAnswers && preparer.tools.reference.plan().then((reference) => reference.build()),
    ]);
    return new StressRunner({
      services,
      problem,
      kind,
      preparer,
      caseRunner,
      solution,
      sanitized,
      sources,
      referenceMayBeSlow,
    });
  }

  generate(
    { recipe, values, seed }: Draft,
    replay?: { trace?: Trace; record?: boolean },
  ): Promise<Tasks['generate']['reply']> {
    return this.parts.preparer.tools.generate(withValues(recipe, values), seed, replay);
  }

  /** Only an input that something fails on is worth the validator's time. */
  private async mustBeValid(given: Given<Data>, group: Group): Promise<void> {
    const { invalid } = await this.parts.preparer.tools.validate(given, group);
    if (invalid) throw new JudgeError(`the generator made an invalid input: ${invalid}`);
  }

  /** Undefined where the reference is too slow to give any. */
  private async answers({ group, spec, isSmall }: Draft, item: Case<Data>): Promise<Expected<Data> | undefined> {
    const { kind, preparer, referenceMayBeSlow } = this.parts;
    if (!kind.hasAnswers && !spec.asked) return {};
    if (this.referenceIsSlow && !isSmall) return undefined;
    try {
      return await preparer.tools.answer(item, askedLike(spec), group.limits);
    } catch (error) {
      await this.mustBeValid(item.given, group);
      if (!(error instanceof OverLimit && referenceMayBeSlow)) throw error;
      this.referenceIsSlow ||= !isSmall;
      return undefined;
    }
  }

  async judge(draft: Draft, made: Given<Data>): Promise<StressRun> {
    const { services, problem, kind, preparer, caseRunner, sources } = this.parts;
    const { group, spec } = draft;
    const solution = group.sanitize ? this.parts.sanitized : this.parts.solution;
    const limits = limitsFor(problem, group.limits, solution.language, group.sanitize);
    const exit = askedLike(spec).exit ? 'any' : spec.expected?.exit;
    const unanswered: Case<Data> = {
      kind: kind.id,
      given: mergeGiven(opened(services.cache, preparer.ownGiven(spec)), made),
      expected: exit === undefined ? {} : { exit },
      checking: spec.checker ? { checker: spec.checker } : group.checking,
      sanitize: group.sanitize,
    };
    const answers = await this.answers(draft, unanswered);
    const item = { ...unanswered, expected: { ...unanswered.expected, ...answers } };
    try {
      let actual = EMPTY;
      const outcome = await judgeCase(services, {
        ...{ caseRunner, program: await solution.build(), item, limits },
        observe({ output, ok }) {
          if (!ok) actual = readAll(output);
        },
      });
      const run = { outcome, limits, compared: answers !== undefined };
      if (outcome.verdict === 'AC') return run;
      await this.mustBeValid(item.given, group);
      if (outcome.verdict === 'JE') throw new JudgeError(outcome.message);
      const shown = { ...outcome, ...commandOf(solution.main, item), ...excerptsOf(item, outcome.file) };
      const failure = {
        draft,
        outcome: await hinted({ outcome: shown, item, sources, language: solution.language }, problem),
        made: mapLeaves(made, isData, readAll),
        expected: readAll(item.expected.output ?? EMPTY),
        actual,
      };
      return { ...run, failure };
    } finally {
      discardAll(answers);
    }
  }
}
