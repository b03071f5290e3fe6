import { resolve } from 'node:path';
import type { BuildCase, Builds } from '../kinds/kind.ts';
import { type CaseRunners, caseRunners } from '../kinds/runners.ts';
import { casesByVariant, planSolution, type Variant, variantOf } from '../kinds/solution.ts';
import type { Asked, Case, Expected } from '../model/case.ts';
import { solutionWithConstants } from '../model/constants.ts';
import { isFault, JudgeError } from '../model/errors.ts';
import type { Limits } from '../model/limits.ts';
import type { PreparedRules } from '../model/prepared.ts';
import type { Problem } from '../model/problem.ts';
import { blame, readProblemSources } from '../programs/problem-programs.ts';
import { withRepeats } from '../programs/repeats.ts';
import type { Services } from '../programs/services.ts';
import { limitsFor, logOf } from '../programs/solution.ts';
import { jurySource } from '../sources/jury-source.ts';
import type { Data } from '../storage/data.ts';
import { shownPath } from '../storage/files.ts';
import { memo } from '../storage/memo.ts';

/** The reference was too slow or too large for an input. */
export class OverLimit extends JudgeError {}

type ReferencePlan = Builds & { shown: string };

/** Builds a problem's reference solution, and has it answer cases. */
export class Reference {
  private readonly services: Services;
  private readonly problem: Problem;
  private readonly rules: () => Promise<PreparedRules>;
  private readonly plans = new Map<string, Promise<ReferencePlan>>();
  private runners?: CaseRunners;

  constructor(services: Services, problem: Problem, rules: () => Promise<PreparedRules>) {
    this.services = services;
    this.problem = problem;
    this.rules = rules;
  }

  /** Its builds for the problem's cases of one variant. */
  plan(variant: Variant = {}): Promise<ReferencePlan> {
    const name = variantOf(this.problem, variant);
    return memo(this.plans, name, () => this.planFor(variant, casesByVariant(this.problem).get(name)?.cases));
  }

  /** Where others may stand in for the reference, the first that compiles is taken. */
  async planFor(variant: Variant, cases?: BuildCase[]): Promise<ReferencePlan> {
    const { reference = '', solutions } = this.problem;
    const standIns = solutions.filter(({ standsIn }) => standsIn).map(({ path }) => path);
    for (const path of standIns.length > 0 ? [reference, ...standIns] : []) {
      try {
        const plan = await this.planOne(path, variant, cases);
        await plan.build();
        return plan;
      } catch (error) {
        if (!isFault(error)) throw error;
      }
    }
    return this.planOne(reference, variant, cases);
  }

  private async planOne(reference: string, variant: Variant, cases?: BuildCase[]): Promise<ReferencePlan> {
    const { services, problem } = this;
    const { dir } = problem;
    const shown = shownPath(resolve(dir, reference));
    const fail = (error: unknown): never => blame(shown, error);
    const { path, languages } = jurySource(problem, reference, services.languages);
    const sources = solutionWithConstants(
      problem,
      readProblemSources({ ...services, languages }, dir, path, problem.wanted),
    );
    const rules = { ...(await this.rules()), isReference: true };
    const { key, build } = await planSolution(services, rules, sources, variant, cases).catch(fail);
    return { key, shown, build: (item?: BuildCase) => build(item).catch(fail) };
  }

  /** What the reference makes of a case, within the limits that every solution has. */
  async answer(item: Case<Data>, asked: Asked, groupLimits: Limits): Promise<Expected<Data>> {
    const own = await this.plan(item);
    const program = await own.build(item);
    // Otherwise a sanitizer that cannot start would be taken for the reference's fault.
    if (program.isSanitized) await this.services.programs.selfTest(program.language, { sanitize: true });
    const rules = await this.rules();
    this.runners ??= caseRunners(this.services, rules);
    const caseRunner = await this.runners(item);
    const limits = limitsFor(this.problem, groupLimits, program.language, item.sanitize);
    // The files that it is asked for are named as any solution's would be, so that it gets the same working folder.
    const names = Array.isArray(asked.writes) ? asked.writes.map((name) => [name, Buffer.alloc(0)]) : [];
    const writes = asked.writes ? { ...item.expected.writes, ...Object.fromEntries(names) } : item.expected.writes;
    const { value } = await withRepeats<Expected<Data> | JudgeError>(
      this.services.slots,
      limits.timeMs,
      async (runner) => {
        const run = await caseRunner.run(runner, program, { ...item, expected: { ...item.expected, writes } }, limits);
        const { facts, failure } = run;
        const timedOut = failure?.verdict === 'TLE';
        try {
          if (failure) throw new JudgeError(`${failure.verdict}, ${failure.message}`);
          return { facts, timedOut, value: run.answer?.(asked) ?? {} };
        } catch (error) {
          if (!isFault(error)) throw error;
          const message =
            `the reference ${own.shown} failed: ${error.message}\n${logOf(program, facts.streams[2])}`.trim();
          return {
            facts,
            timedOut,
            value: timedOut || failure?.verdict === 'MLE' ? new OverLimit(message) : new JudgeError(message),
          };
        } finally {
          run.release?.();
        }
      },
    );
    if (value instanceof JudgeError) throw value;
    return value;
  }
}
