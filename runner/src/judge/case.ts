/** The primitive: one program on one case. */
import { ACCEPTED, type CheckResult } from '../checkers/checker.ts';
import { rulesInGroup } from '../checkers/group-rules.ts';
import { type Encounter, openInteractor } from '../checkers/interactors.ts';
import { openChecker } from '../checkers/open-checker.ts';
import { isFault } from '../model/errors.ts';
import type { Limits } from '../model/limits.ts';
import type { PreparedRules } from '../model/prepared.ts';
import type { Group } from '../model/problem.ts';
import type { Outcome } from '../model/report.ts';
import type { Input } from '../modules/tasks.ts';
import { withRefusals } from '../programs/failure.ts';
import type { Program } from '../programs/program.ts';
import { withRepeats } from '../programs/repeats.ts';
import type { Services } from '../programs/services.ts';
import { logOf, runSolution } from '../programs/solution.ts';
import type { Runner } from '../sandbox/launch.ts';
import { type Data, discard, excerpt } from '../storage/data.ts';

export interface CaseData extends Input {
  /** Without one, any output is accepted: the run tests only the limits. */
  answer?: Data;
}

/** A run with its whole output, which is discarded once this has been seen. */
export interface RunView {
  ok: boolean;
  output: Data;
  stderr(): string;
}

export type OutputObserver = (view: RunView) => void;

/** The outcome lacks the excerpts of the input and the answer, which are the same for every solution. */
export type CaseJudge = (
  program: Program,
  data: CaseData,
  limits: Limits,
  observe?: OutputObserver,
) => Promise<Outcome>;

type Trial = Encounter & Pick<Outcome, 'actual' | 'stdout'>;
type Trier = (
  runner: Runner,
  program: Program,
  limits: Limits,
  data: CaseData,
  observe?: OutputObserver,
) => Promise<Trial>;

async function openTrier(services: Services, rules: PreparedRules): Promise<Trier> {
  if (rules.interactor) {
    const interact = await openInteractor(services, rules, rules.interactor);
    return (runner, program, limits, { input, answer = Buffer.alloc(0) }) =>
      interact(runner, program, limits, { input, answer });
  }
  const checker = await openChecker(services, rules);
  const isFunction = rules.signature !== undefined;
  return async (runner, program, limits, { input, wire, answer }, observe) => {
    const { facts, failure, output } = await runSolution(runner, program, limits, wire ?? input, isFunction);
    try {
      const decision = failure ? undefined : answer ? await checker({ input, output, answer }, runner) : ACCEPTED;
      observe?.({ ok: decision?.ok ?? false, output, stderr: () => logOf(program, facts.streams[2]) });
      const printed = isFunction && facts.streams[1].length > 0 ? logOf(program, facts.streams[1]) : undefined;
      return {
        facts,
        failure,
        decision,
        stdout: printed,
        actual: decision?.ok && answer ? undefined : excerpt(output),
      };
    } finally {
      discard(output);
    }
  };
}

function outcomeOf(program: Program, { facts, failure, decision, actual, stdout }: Trial): Outcome {
  const { ok, score, message, difference, hint } = failure
    ? ({ ok: false, message: failure.message } as CheckResult)
    : (decision as CheckResult);
  const outcome: Outcome = {
    verdict: failure?.verdict ?? (ok ? 'AC' : 'WA'),
    score: score ?? Number(ok),
    cpuMs: facts.cpuMs === null ? null : Math.round(facts.cpuMs),
    wallMs: Math.round(facts.wallMs),
    memoryKb: facts.memoryKb,
  };
  if (stdout !== undefined) outcome.stdout = stdout;
  // An output that nothing has checked is shown instead.
  if (ok && actual !== undefined) return { ...outcome, actual, stderr: logOf(program, facts.streams[2]) };
  if (ok && outcome.score === 1) return outcome;
  const said = message ? excerpt(Buffer.from(message)) : undefined;
  if (ok) return { ...outcome, message: said };
  return {
    ...outcome,
    message: failure ? said : withRefusals(said ?? 'rejected by the checker', facts),
    hint,
    difference,
    actual,
    stderr: logOf(program, facts.streams[2]),
  };
}

function judgeErrorOutcome(message: string): Outcome {
  return { verdict: 'JE', score: null, cpuMs: null, wallMs: 0, memoryKb: null, message };
}

async function openCaseJudge(services: Services, rules: PreparedRules): Promise<CaseJudge> {
  const attempt = await openTrier(services, rules);
  return async (program, data, limits, observe) => {
    try {
      const { value, repeats } = await withRepeats(services.slots, limits.timeMs, async (runner) => {
        const trial = await attempt(runner, program, limits, data, observe);
        return { facts: trial.facts, timedOut: trial.failure?.verdict === 'TLE', value: trial };
      });
      // A runtime that cannot start looks like a program that crashes.
      if (value.failure?.verdict === 'RE') await services.programs.selfTest(program.language);
      const outcome = outcomeOf(program, value);
      return repeats.length > 0 ? { ...outcome, repeats } : outcome;
    } catch (error) {
      if (!isFault(error)) throw error;
      return judgeErrorOutcome(error.message);
    }
  };
}

export type GroupJudges = (group: Group<unknown>) => CaseJudge;

/** Groups that are checked alike share a judge. */
export async function openGroupJudges(
  services: Services,
  rules: PreparedRules,
  groups: Group<unknown>[],
): Promise<GroupJudges> {
  const keyOf = ({ checking }: Group<unknown>): string => JSON.stringify(checking ?? {});
  const judges = new Map<string, CaseJudge>();
  for (const group of groups) {
    if (!judges.has(keyOf(group)))
      judges.set(keyOf(group), await openCaseJudge(services, rulesInGroup(rules, group.checking)));
  }
  return (group) => judges.get(keyOf(group)) as CaseJudge;
}
