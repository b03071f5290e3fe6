/** Finds the automatic time limit that is stored for a problem, or measures and stores one. */
import { prepareProblem, withProblemFiles } from '../../cases/prepare.ts';
import { leavesOf } from '../../model/case.ts';
import { CacheLoss, InputError, JudgeError } from '../../model/errors.ts';
import { setsTimeLimit } from '../../model/jury.ts';
import { withOnlyCase } from '../../model/only-case.ts';
import { type Content, isContent, type PreparedProblem } from '../../model/prepared.ts';
import type { Problem } from '../../model/problem.ts';
import { CompileError } from '../../model/submission.ts';
import { type AutoTime, explainLimit, limitBy, type Measurement, withTimeLimit } from '../../model/time-limit.ts';
import { formatTime } from '../../model/units.ts';
import type { Services } from '../../programs/services.ts';
import { isAvailable } from '../../storage/content.ts';
import { hashOf } from '../../storage/hash.ts';
import { memo } from '../../storage/memo.ts';
import { Records } from '../../storage/records.ts';
import { problemSolution } from '../../submissions/single-solution.ts';
import { keyOfChecks, keyOfWork } from './keys.ts';
import { lastLimit, RECORDS, setLastLimit } from './last-limit.ts';
import { measure, rightAmong, type Timed } from './measure.ts';
import { type NewLimit, warnOfNewLimits } from './new-limits.ts';

export interface TimeOptions {
  /** Told as each case is made. */
  onCase?(): void;
  /** Told when the limit is measured, and when it is not what it last was. */
  warn?(text: string): void;
  /** Takes a limit that was just measured, in place of `warn`, so that one warning can tell of several. */
  newLimits?: NewLimit[];
  /** Measure although nothing has changed. */
  remeasure?: boolean;
}

const underWay = new Map<string, Promise<Measurement>>();

function isMeasurement(value: unknown): value is Measurement {
  const { timings, leftOut } = Object(value);
  const isTiming = (timing: unknown): boolean => {
    const { ms, allowance } = Object(timing);
    return ms >= 0 && allowance?.timeFactor > 0 && Number.isFinite(allowance.extraTimeMs);
  };
  return Array.isArray(leftOut) && Array.isArray(timings) && timings.length > 0 && timings.every(isTiming);
}

function timedSolutions({ languages }: Services, problem: Problem): { solutions: Timed[]; unread: string[] } {
  const unread: string[] = [];
  const chosen = problem.solutions.filter((solution) => setsTimeLimit(solution) || solution.path === problem.reference);
  const solutions = chosen.flatMap(({ path, expected, timed }) => {
    try {
      const submission = problemSolution(problem, path, languages);
      const sources = submission.read();
      const mustPass = expected.every((verdict) => verdict === 'AC');
      const only = Array.isArray(timed) && path !== problem.reference ? timed : undefined;
      return [{ path, submission: { ...submission, read: () => sources }, mustPass, only }];
    } catch (error) {
      if (!(error instanceof InputError || error instanceof CompileError || error instanceof JudgeError)) throw error;
      unread.push(`${path}: it cannot be read`);
      return [];
    }
  });
  return { solutions, unread };
}

async function settle(
  services: Services,
  problem: Problem,
  prepared: PreparedProblem,
  { warn, newLimits, remeasure }: TimeOptions,
): Promise<AutoTime> {
  const { id, timeRule: rule } = problem;
  if (!prepared.groups.some(({ limits }) => limits.auto))
    throw new InputError(`${id}: every group has a time limit of its own, so take "time: auto" out of problem.yaml`);
  const { solutions, unread } = timedSolutions(services, problem);
  if (solutions.length + unread.length === 0)
    throw new InputError(
      `${id}: its time limit is "auto", but it has no right solution to time: add one, or give a limit such as 2s`,
    );
  const records = new Records(services.cache, RECORDS, isMeasurement);
  const key = keyOfWork(
    prepared,
    rightAmong(solutions).map(({ submission }) => submission),
  );
  const partialKey = (): string => hashOf(key, keyOfChecks(prepared));
  const stored = remeasure ? undefined : (records.get(key) ?? records.get(partialKey()));
  const measureAndStore = async (): Promise<Measurement> => {
    const made = await measure(services, prepared, rule, solutions, remeasure);
    // A solution that failed for want of the cases must not be left out for good.
    if (!leavesOf<Content>(prepared, isContent).every((content) => isAvailable(services.cache, content)))
      throw new CacheLoss();
    const place = made.leftOut.length === 0 || records.get(key) ? key : partialKey();
    if (remeasure) records.set(place, made);
    return records.add(place, made);
  };
  const measured = stored ?? (await memo(underWay, key, () => measureAndStore().finally(() => underWay.delete(key))));

  const timeMs = limitBy(rule, measured.timings);
  const last = lastLimit(services.cache, problem);
  if (last !== timeMs) setLastLimit(services.cache, problem, timeMs);
  const explanation = explainLimit(rule, measured);
  if (last !== undefined && last !== timeMs)
    warn?.(`${id}: the time limit was ${formatTime(last)}, and is now ${formatTime(timeMs)}: ${explanation}`);
  else if (!stored && newLimits) newLimits.push({ id, timeMs, explanation });
  else if (!stored) warnOfNewLimits([{ id, timeMs, explanation }], warn);
  return { ...measured, timeMs, leftOut: [...unread, ...measured.leftOut] };
}

/** The limit is that of the whole problem, even where only one case is wanted. */
export async function prepareAndSettle(
  services: Services,
  { onlyCase, ...problem }: Problem,
  options: TimeOptions,
): Promise<PreparedProblem> {
  const work = async (): Promise<PreparedProblem> => {
    const prepared = await prepareProblem(services, problem, options.onCase);
    const autoTime = await settle(services, problem, prepared, options);
    const notes = autoTime.leftOut.map((why) => `the time limit of ${problem.id} was measured without ${why}`);
    const whole = { ...withTimeLimit(prepared, autoTime.timeMs), autoTime, notes: [...prepared.notes, ...notes] };
    return onlyCase === undefined ? whole : withOnlyCase(whole, onlyCase);
  };
  return withProblemFiles(problem, services.cache, work);
}
