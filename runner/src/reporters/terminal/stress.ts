import { type FailingCase, sizeOf } from '../../authoring/stress/runner.ts';
import type { Progress } from '../../authoring/stress/search.ts';
import type { Outcome } from '../../model/report.ts';
import { counted, formatBytes, formatMemory, formatTime } from '../../model/units.ts';
import { detailsOf } from '../details.ts';
import { labelled, messageLines } from './failure.ts';
import { paintVerdict } from './style.ts';

const SHOWN_LINES = 30;

export function progressText({ runs, timeMs, memoryKb, smallestBytes }: Progress): string {
  if (smallestBytes !== undefined) return `Found a failure; shrinking it: ${formatBytes(smallestBytes)}`;
  const slowest = timeMs && `slowest ${formatTime(timeMs.used)} of ${formatTime(timeMs.limit)}`;
  const largest = memoryKb && `largest ${formatMemory(memoryKb.used)} of ${formatMemory(memoryKb.limit)}`;
  return [counted(runs, 'run'), slowest, largest].filter(Boolean).join(', ');
}

export function stressFailureLines({ outcome, made }: FailingCase, first: FailingCase, run: number): string[] {
  const [from, to] = [sizeOf(first.made), sizeOf(made)];
  const shrunk = to < from ? `, shrunk from ${formatBytes(from)} to ${formatBytes(to)}` : '';
  // What was expected helps with a crash too.
  const shown: Outcome = { ...outcome, verdict: outcome.verdict === 'RE' ? 'WA' : outcome.verdict };
  return [
    `${paintVerdict(outcome.verdict)} on run ${run}${shrunk}`,
    ...messageLines(outcome.message ?? ''),
    ...detailsOf(shown, SHOWN_LINES).flatMap(([label, text]) => labelled(label, text, SHOWN_LINES)),
  ];
}
