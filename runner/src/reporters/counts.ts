import type { Result } from '../model/report.ts';
import { counted, formatTime } from '../model/units.ts';
import { VERDICTS } from '../model/verdict.ts';

/** Only `--changed` makes a report without results. */
export const NOTHING_CHANGED = 'No solution has changed, so none was judged.';

function tally(results: Result[], noun: string): string {
  const counts = VERDICTS.map((verdict) => [results.filter((result) => result.verdict === verdict).length, verdict]);
  const list = counts.flatMap(([count, verdict]) => (count ? [`${count} ${verdict}`] : [])).join(', ');
  return `${counted(results.length, noun)}${list && `: ${list}`}`;
}

/** References are counted apart from the work that was handed in. */
export function countVerdicts(results: Result[]): string {
  const [references, others] = [true, false].map((wanted) => results.filter(({ reference }) => reference === wanted));
  if (references.length === 0) return tally(others, 'solution');
  const own = tally(references, 'reference');
  return others.length === 0 ? own : `${tally(others, 'solution')} (and ${own})`;
}

/** A sentence on the limits that stand in no problem's file, if there are any. */
export function autoTimeText(results: Result[]): string | undefined {
  const limits = new Map(results.flatMap(({ problem, autoTimeMs }) => (autoTimeMs ? [[problem, autoTimeMs]] : [])));
  const listed = [...limits].map(([problem, timeMs]) => `${formatTime(timeMs)} for ${problem}`).join(', ');
  return listed ? `Time limit, from the right solutions’ times: ${listed}.` : undefined;
}

export function countCaseRuns(results: Result[]): string {
  let [ran, reused, repeated] = [0, 0, 0];
  for (const { cases } of results) {
    for (const item of cases) {
      if (item.reused) reused++;
      else if (item.verdict !== 'SKIP') ran++;
      if (item.repeats) repeated++;
    }
  }
  const notes = [reused > 0 && `${reused} reused from earlier runs`, repeated > 0 && `${repeated} repeated to be sure`];
  return [`${counted(ran, 'case')} run`, ...notes.filter(Boolean)].join(', ');
}
