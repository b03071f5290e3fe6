/** How safely the time limit parts the right solutions from the slow ones. */

import type { CaseSupply } from '../../model/prepared.ts';
import type { Problem } from '../../model/problem.ts';
import type { Finding, Result } from '../../model/report.ts';
import type { Submission } from '../../model/submission.ts';
import { baseLimit, explainLimit, type TimeRule } from '../../model/time-limit.ts';
import { formatTime } from '../../model/units.ts';
import type { Services } from '../../programs/services.ts';
import { nameAmong } from './findings.ts';
import { SolutionTimer, shareOf, type WorstCase } from './timings.ts';

const LISTED_SLOW = 5;

function advice(right: WorstCase[], slow: WorstCase[], { factor, slowFactor }: TimeRule): string {
  const lowest = Math.max(100, ...right.map(({ ms, allowance }) => baseLimit(ms * factor, allowance)));
  // One that was stopped may be slow enough for any limit.
  const ended = slow.filter(({ stopped }) => !stopped);
  const highest = Math.min(...ended.map(({ ms, allowance }) => baseLimit(ms / slowFactor, allowance)));
  const rounded = (ms: number): string => formatTime(Math.ceil(ms / 50) * 50);
  const room = factor === slowFactor ? `${factor}× on both sides` : `${factor}× below and ${slowFactor}× above`;
  if (lowest > highest) return `no limit leaves ${room}: try ${rounded(lowest)}, with larger cases`;
  if (right.some(({ stopped }) => stopped)) return `try a limit of ${rounded(lowest)} or more`;
  return `try a limit of ${rounded(highest === Infinity ? 1.5 * lowest : Math.sqrt(lowest * highest))}`;
}

function times(ratio: number): string {
  return `${ratio >= 10 ? Math.round(Math.min(ratio, 1000)) : ratio.toFixed(1)}×`;
}

/** `judged` is in the order of the problem's solutions. */
export async function checkMargins(
  services: Services,
  { solutions, timeRule: rule }: Problem,
  supply: CaseSupply,
  judged: [Submission, Result][],
  fresh?: boolean,
): Promise<Finding[]> {
  const problem = await supply();
  const [right, slow]: WorstCase[][] = [[], []];
  await Promise.all(
    judged.map(async (one, at) => {
      const [jury, { verdict }] = [solutions[at], one[1]];
      if (verdict === 'CE' || verdict === 'JE') return;
      const timer = new SolutionTimer(services, [supply, problem], one, fresh);
      const isRight = jury.expected.every((wanted) => wanted === 'AC') && jury.timed !== false;
      if (isRight) right.push(...(await timer.asRight()));
      else if (jury.timed !== false) slow.push(...(await timer.asSlow(jury, rule.slowFactor)));
    }),
  );
  const byPath = (a: WorstCase, b: WorstCase): number => Number(a.path > b.path) - Number(a.path < b.path);
  const [slowest] = right.sort((a, b) => shareOf(b) - shareOf(a) || byPath(a, b));
  slow.sort((a, b) => shareOf(a) - shareOf(b) || byPath(a, b));

  const paths = judged.map(([{ path }]) => path);
  const of = (worst: WorstCase): string => {
    const { path, group, ms, limitMs, stopped } = worst;
    const share = shareOf(worst);
    const name = `${nameAmong(path, paths)}${group === undefined ? '' : ` in ${group}`}`;
    const ratio = share > 1 ? `${times(share)} over` : `${times(1 / share)} under`;
    return `${name}, ${stopped ? 'over ' : ''}${formatTime(ms)} of ${formatTime(limitMs)} (${ratio})`;
  };
  const findings: Finding[] = [];
  const say = (message: string, remedy?: string | false): number =>
    findings.push({
      level: remedy ? 'warning' : 'ok',
      check: 'time',
      message: remedy ? `${message}; ${remedy}` : message,
    });
  const { autoTime } = problem;
  if (autoTime) say(`the limit is ${formatTime(autoTime.timeMs)}: ${explainLimit(rule, autoTime)}`);
  if (slowest) {
    // An automatic limit may leave exactly its factor, and times vary from run to run.
    const isTight = shareOf(slowest) * (autoTime ? Math.sqrt(rule.factor) : rule.factor) > 1;
    const remedy = autoTime ? '"umpire verify --remeasure" measures the limit again' : advice(right, slow, rule);
    say(`slowest right solution: ${of(slowest)}`, isTight && remedy);
  }
  const near = slow.filter((worst) => !worst.stopped && shareOf(worst) < rule.slowFactor);
  if (slow.length > 0) say(`fastest slow solution: ${of(slow[0])}`, near.length > 0 && advice(right, slow, rule));
  const others = near.slice(1, 1 + LISTED_SLOW).map(of);
  if (near.length > 1 + LISTED_SLOW) others.push(`and ${near.length - 1 - LISTED_SLOW} more`);
  const message = `also less than ${rule.slowFactor}× over the limit: ${others.join('; ')}`;
  if (others.length > 0) findings.push({ level: 'warning', check: 'time', message });
  return findings;
}
