import type { FailingCase } from '../../authoring/stress/runner.ts';
import type { Progress } from '../../authoring/stress/search.ts';
import { counted, formatBytes, formatMemory, formatTime } from '../../model/units.ts';
import { excerpt } from '../../storage/data.ts';
import { labelled, messageLines } from './failure.ts';
import { paintVerdict } from './style.ts';

const SHOWN_LINES = 30;

export function progressText({ runs, timeMs, memoryKb, smallestBytes }: Progress): string {
  if (smallestBytes !== undefined) return `Found a failure; shrinking it: ${formatBytes(smallestBytes)}`;
  const slowest = timeMs && `slowest ${formatTime(timeMs.used)} of ${formatTime(timeMs.limit)}`;
  const largest = memoryKb && `largest ${formatMemory(memoryKb.used)} of ${formatMemory(memoryKb.limit)}`;
  return [counted(runs, 'run'), slowest, largest].filter(Boolean).join(', ');
}

export function stressFailureLines(
  { outcome, input, expected, actual }: FailingCase,
  first: FailingCase,
  run: number,
): string[] {
  const { verdict, message = '', hint, stdout, stderr } = outcome;
  const shrunk =
    input.length < first.input.length
      ? `, shrunk from ${formatBytes(first.input.length)} to ${formatBytes(input.length)}`
      : '';
  const outputs = verdict === 'WA' || verdict === 'RE' ? { expected: excerpt(expected), output: excerpt(actual) } : {};
  const texts = { hint, input: excerpt(input), ...outputs, printed: stdout || undefined, stderr: stderr || undefined };
  return [
    `${paintVerdict(verdict)} on run ${run}${shrunk}`,
    ...messageLines(message),
    ...Object.entries(texts).flatMap(([label, text]) =>
      text === undefined ? [] : labelled(label, text.replace(/\n$/, ''), SHOWN_LINES),
    ),
  ];
}
