import { OverLimit, ProblemTools } from '../../cases/problem-tools.ts';
import { withValues } from '../../cases/ranges.ts';
import { prepareRules } from '../../cases/rules.ts';
import { type GroupJudges, openGroupJudges } from '../../judge/case.ts';
import { hintFor } from '../../judge/hints.ts';
import { JudgeError } from '../../model/errors.ts';
import type { Limits } from '../../model/limits.ts';
import type { Group, Problem } from '../../model/problem.ts';
import type { Outcome } from '../../model/report.ts';
import type { Sources, Submission } from '../../model/submission.ts';
import type { Trace } from '../../modules/random.ts';
import type { Input } from '../../modules/tasks.ts';
import type { Program } from '../../programs/program.ts';
import type { Services } from '../../programs/services.ts';
import { limitsFor } from '../../programs/solution.ts';
import { type Data, discard, readAll } from '../../storage/data.ts';
import type { Draft } from './schedule.ts';

export interface FailingCase {
  draft: Draft;
  outcome: Outcome;
  input: Buffer;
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

const NO_ANSWER: Buffer = Buffer.alloc(0);

export function discardInput({ input, wire }: Input): void {
  for (const data of [input, wire]) if (data) discard(data);
}

/** Judges one solution on fresh cases, none of which is kept. */
export class StressRunner {
  private readonly problem: Problem;
  private readonly tools: ProblemTools;
  private readonly judgeFor: GroupJudges;
  private readonly program: Program;
  private readonly sources: Sources;
  private readonly referenceMayBeSlow: boolean;
  private referenceIsSlow = false;

  private constructor(
    problem: Problem,
    tools: ProblemTools,
    judgeFor: GroupJudges,
    program: Program,
    sources: Sources,
    referenceMayBeSlow: boolean,
  ) {
    this.problem = problem;
    this.tools = tools;
    this.judgeFor = judgeFor;
    this.program = program;
    this.sources = sources;
    this.referenceMayBeSlow = referenceMayBeSlow;
  }

  static async open(
    services: Services,
    problem: Problem,
    submission: Submission,
    referenceMayBeSlow: boolean,
  ): Promise<StressRunner> {
    const tools = new ProblemTools(services, problem);
    const sources = submission.read();
    const [program, judgeFor] = await Promise.all([
      services.programs.plan(sources, problem.signature).then((plan) => services.programs.build(plan)),
      prepareRules(services, problem).then((rules) => openGroupJudges(services, rules, problem.groups)),
      problem.interactor ? undefined : tools.reference().then((reference) => reference.build()),
    ]);
    return new StressRunner(problem, tools, judgeFor, program, sources, referenceMayBeSlow);
  }

  generate(
    { recipe, values, seed }: Draft,
    replay?: { trace?: Trace; record?: boolean },
  ): Promise<Input & { trace?: Trace }> {
    return this.tools.generate(withValues(recipe, values), seed, replay);
  }

  /** Only an input that something fails on is worth the validator's time. */
  private async mustBeValid({ input }: Input, group: Group): Promise<void> {
    const { invalid } = await this.tools.validate(input, group);
    if (invalid) throw new JudgeError(`the generator made an invalid input: ${invalid}`);
  }

  private async answer({ group, isSmall }: Draft, made: Input): Promise<Data | undefined> {
    if (this.problem.interactor) return NO_ANSWER;
    if (this.referenceIsSlow && !isSmall) return undefined;
    try {
      return await this.tools.answer(made, group.limits);
    } catch (error) {
      await this.mustBeValid(made, group);
      if (!(error instanceof OverLimit && this.referenceMayBeSlow)) throw error;
      this.referenceIsSlow ||= !isSmall;
      return undefined;
    }
  }

  async judge(draft: Draft, made: Input): Promise<StressRun> {
    const limits = limitsFor(this.problem, draft.group.limits, this.program.language);
    const answer = await this.answer(draft, made);
    try {
      let actual = NO_ANSWER;
      const outcome = await this.judgeFor(draft.group)(this.program, { ...made, answer }, limits, ({ output, ok }) => {
        if (!ok) actual = readAll(output);
      });
      const tried = { outcome, limits, compared: answer !== undefined };
      if (outcome.verdict === 'AC') return tried;
      await this.mustBeValid(made, draft.group);
      if (outcome.verdict === 'JE') throw new JudgeError(outcome.message);
      const explained = { ...outcome, hint: outcome.hint ?? hintFor(outcome, this.sources) };
      return {
        ...tried,
        failure: {
          draft,
          outcome: explained,
          input: readAll(made.input),
          expected: readAll(answer ?? NO_ANSWER),
          actual,
        },
      };
    } finally {
      if (answer) discard(answer);
    }
  }
}
