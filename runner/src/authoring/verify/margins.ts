/** How safely the time limit parts the right solutions from the slow ones. */

import { localJudge } from '../../judge/judge.ts';
import type { Language } from '../../languages/language.ts';
import type { Allowance } from '../../model/limits.ts';
import type { CaseSupply, PreparedProblem } from '../../model/prepared.ts';
import type { Finding, Result } from '../../model/report.ts';
import { usedTimeMs } from '../../model/report.ts';
import type { Submission } from '../../model/submission.ts';
import { formatTime } from '../../model/units.ts';
import type { Services } from '../../programs/services.ts';
import { allowanceFor } from '../../programs/solution.ts';
import { nameAmong } from './findings.ts';

const MARGIN = 2;

/** A solution's worst case. */
interface Timing {
  path: string;
  ms: number;
  limitMs: number;
  /** It was stopped, so it would have taken longer still. */
  stopped: boolean;
  allowance: Allowance;
}

const shareOf = ({ ms, limitMs }: Timing): number => ms / limitMs;

function timingOf({ path, cases }: Result, { groups }: Result, allowanceIn: (group: string) => Allowance): Timing {
  const timings = cases.map((item): Timing => {
    const { group, verdict } = item;
    const limitMs = groups.find(({ name }) => name === group)?.limits.timeMs as number;
    const stopped = verdict === 'TLE';
    return {
      path,
      ms: Math.max(usedTimeMs(item) ?? 0, stopped ? MARGIN * limitMs : 0),
      limitMs,
      stopped,
      allowance: allowanceIn(group),
    };
  });
  return timings.reduce((worst, timing) => (shareOf(timing) > shareOf(worst) ? timing : worst));
}

/** The groups in which a solution was too slow, with the margin added to the limit. */
function withMargin(problem: PreparedProblem, result: Result, language: Language): PreparedProblem {
  const groups = problem.groups.flatMap((group, at) => {
    const first = result.cases
      .filter((item) => item.group === group.name)
      .findIndex(({ verdict }) => verdict === 'TLE');
    const { timeMs, memoryKb } = result.groups[at].limits;
    // What memory checks cost is added again when the group is judged.
    const checks = allowanceFor({ allowances: false }, language, group.sanitize);
    const limits = {
      ...group.limits,
      memoryKb: (memoryKb - checks.extraMemoryMb * 1024) / checks.memoryFactor,
      timeMs: baseLimit(MARGIN * timeMs, checks),
    };
    return first < 0
      ? []
      : [
          {
            ...group,
            needs: [],
            cases: group.cases.slice(first),
            limits,
          },
        ];
  });
  return { ...problem, allowances: false, groups };
}

/** The problem's own limit at which a solution would get this much time. */
function baseLimit(ms: number, { timeFactor, extraTimeMs }: Allowance): number {
  return (ms - extraTimeMs) / timeFactor;
}

function advice(right: Timing[], slow: Timing[]): string {
  const lowest = Math.max(100, ...right.map(({ ms, allowance }) => baseLimit(ms * MARGIN, allowance)));
  const highest = Math.min(...slow.map(({ ms, allowance }) => baseLimit(ms / MARGIN, allowance)));
  const rounded = (ms: number): string => formatTime(Math.ceil(ms / 50) * 50);
  if (lowest > highest) return `no limit leaves ${MARGIN}× on both sides: try ${rounded(lowest)}, with larger cases`;
  return `try a limit of ${rounded(highest === Infinity ? 1.5 * lowest : Math.sqrt(lowest * highest))}`;
}

export async function checkMargins(
  services: Services,
  supply: CaseSupply,
  judged: [Submission, Result][],
  fresh?: boolean,
): Promise<Finding[]> {
  const problem = await supply();
  const languageOf = ({ language }: Result): Language => services.languages.get(language);
  const rerun = (submission: Submission, result: Result): Promise<Result> =>
    localJudge(services).judge(
      withMargin(problem, result, languageOf(result)),
      async () => withMargin(await supply(), result, languageOf(result)),
      submission,
      { failFast: true, fresh },
    );
  const allowanceOf =
    (result: Result) =>
    (group: string): Allowance =>
      allowanceFor(problem, languageOf(result), problem.groups.find(({ name }) => name === group)?.sanitize);
  const right = judged.flatMap(([, result]) =>
    result.verdict === 'AC' ? [timingOf(result, result, allowanceOf(result))] : [],
  );
  const slow = await Promise.all(
    judged
      .filter(([, { verdict }]) => verdict === 'TLE')
      .map(async ([submission, result]) => timingOf(await rerun(submission, result), result, allowanceOf(result))),
  );
  const [slowest] = right.sort((a, b) => shareOf(b) - shareOf(a));
  const [fastest] = slow.sort((a, b) => shareOf(a) - shareOf(b));
  if (!slowest) return [];
  const times = (ratio: number): string => `${ratio >= 10 ? Math.round(Math.min(ratio, 1000)) : ratio.toFixed(1)}×`;
  const paths = judged.map(([{ path }]) => path);
  const of = ({ path, ms, limitMs, stopped }: Timing): string =>
    `${nameAmong(path, paths)}, ${stopped ? 'over ' : ''}${formatTime(ms)} of ${formatTime(limitMs)}`;
  const sides = [
    {
      safe: 1 / shareOf(slowest) >= MARGIN,
      text: `slowest right solution: ${of(slowest)} (${times(1 / shareOf(slowest))} under)`,
    },
    ...(fastest
      ? [
          {
            safe: shareOf(fastest) >= MARGIN,
            text: `fastest slow solution: ${of(fastest)} (${times(shareOf(fastest))} over)`,
          },
        ]
      : []),
  ];
  return sides.map(({ safe, text }) => ({
    level: safe ? 'ok' : 'warning',
    check: 'time',
    message: safe ? text : `${text}; ${advice(right, slow)}`,
  }));
}
