/** The primitive: one program on one case. */
import type { CheckResult } from '../checkers/checker.ts';
import type { CaseRunner, Run } from '../kinds/kind.ts';
import type { Case } from '../model/case.ts';
import { isFault } from '../model/errors.ts';
import type { Limits } from '../model/limits.ts';
import type { Outcome } from '../model/report.ts';
import { withRefusals } from '../programs/failure.ts';
import type { Program } from '../programs/program.ts';
import { type Attempt, withRepeats } from '../programs/repeats.ts';
import type { Services } from '../programs/services.ts';
import { logOf } from '../programs/solution.ts';
import { type Data, excerpt } from '../storage/data.ts';

/** A run with its whole output, which is discarded once this has been seen. */
export interface RunView {
  ok: boolean;
  output: Data;
  stderr(): string;
}

export interface CaseJob {
  caseRunner: CaseRunner;
  program: Program;
  item: Case<Data>;
  limits: Limits;
  observe?(view: RunView): void;
}

function outcomeOf(
  { program, item }: CaseJob,
  { facts, failure, output, printed, written }: Run,
  result: CheckResult,
): Outcome {
  const { ok, score, rawScore, message, nearMiss, difference, comparison, channel, file } = result;
  const outcome: Outcome = {
    verdict: failure?.verdict ?? (ok ? 'AC' : 'WA'),
    score: score ?? Number(ok),
    cpuMs: facts.cpuMs === null ? null : Math.round(facts.cpuMs),
    wallMs: Math.round(facts.wallMs),
    memoryKb: facts.memoryKb,
  };
  if (rawScore !== undefined) outcome.rawScore = rawScore;
  if (printed?.length) outcome.stdout = logOf(program, printed);
  if (item.shown) outcome.written = written?.();
  const shown = (): Partial<Outcome> => ({
    actual: file === undefined ? output && excerpt(output) : result.actual,
    stderr: logOf(program, facts.streams[2]),
  });
  // An output that nothing has checked is shown instead.
  if (ok && output && Object.keys(item.expected).length === 0) return { ...outcome, ...shown() };
  if (ok && item.shown) Object.assign(outcome, shown());
  if (ok && outcome.score === 1 && !item.keepsMessage) return outcome;
  const said = message ? excerpt(Buffer.from(message)) : undefined;
  if (ok) return { ...outcome, message: said };
  const cause = failure ? said : withRefusals(said ?? 'rejected by the checker', facts);
  const { exitCode, signal, refusedProcess } = facts;
  const clues = { nearMiss, exitCode: exitCode ?? undefined, signal: signal ?? undefined, refusedProcess };
  return { ...outcome, message: cause, clues, difference, comparison, channel, file, ...shown() };
}

/** The outcome lacks the excerpts of the case itself, which are the same for every solution. */
export async function judgeCase({ slots, programs }: Services, job: CaseJob): Promise<Outcome> {
  const { caseRunner, program, item, limits, observe } = job;
  try {
    const attemptOf = async (run: Run): Promise<Attempt<Outcome>> => {
      const { facts, failure, output } = run;
      try {
        const result = failure ? { ok: false, message: failure.message } : await run.check();
        if (output) observe?.({ ok: result.ok, output, stderr: () => logOf(program, facts.streams[2]) });
        return { facts, timedOut: failure?.verdict === 'TLE', value: outcomeOf(job, run, result) };
      } finally {
        run.release?.();
      }
    };
    const shared = await caseRunner.shared?.(program, item, limits);
    const { value: outcome, repeats } = await withRepeats(
      slots,
      limits.timeMs,
      async (runner) => attemptOf(await caseRunner.run(runner, program, item, limits)),
      shared && (await attemptOf(shared)),
    );
    // A runtime that cannot start looks like a program that crashes, or that ends with the wrong code.
    if (outcome.verdict === 'RE' || outcome.channel === 'exit')
      await programs.selfTest(program.language, { sanitize: program.isSanitized });
    return repeats.length > 0 ? { ...outcome, repeats } : outcome;
  } catch (error) {
    if (!isFault(error)) throw error;
    return { verdict: 'JE', score: null, cpuMs: null, wallMs: 0, memoryKb: null, message: error.message };
  }
}
