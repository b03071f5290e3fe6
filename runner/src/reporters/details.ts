/** What there is to say about a failing case, for reports in plain text. */
import type { LooseName } from '../model/problem.ts';
import type { Counterexample, Outcome } from '../model/report.ts';

const REPEAT_CAUSES = {
  'near-limit': 'it ended within 10% over the time limit',
  starved: 'it had to wait for a core',
  killed: 'it was killed, as happens on a machine short of memory',
};

export function describeRepeats({ repeats = [] }: Outcome): string | undefined {
  const causes = [...new Set(repeats)].map((cause) => REPEAT_CAUSES[cause]).join(', and ');
  return repeats.length > 0 ? `run ${repeats.length + 1} times, because ${causes}` : undefined;
}

/** What a run was given besides its input. */
export function givenDetails({ command, code, files = {} }: Outcome): [label: string, text: string][] {
  const laid = Object.entries(files).map(([name, text]): [string, string] => [`given ${name}`, text]);
  if (code !== undefined) return [['code', code], ...laid];
  return command === undefined ? laid : [['command', command], ...laid];
}

const LOOSE_LABELS: Record<LooseName, string> = {
  contains: 'to contain',
  regex: 'to match',
  numbers: 'to have the numbers of',
  anyOrder: 'in any order',
};

/** What to call the answer, after the word "expected". */
export function expectedLabel({ file, comparison }: Pick<Outcome, 'file' | 'comparison'>): string {
  return [file, comparison && LOOSE_LABELS[comparison]].map((word) => (word ? ` ${word}` : '')).join('');
}

/** Labelled texts, in the order in which a reader wants them. */
export function detailsOf(outcome: Outcome, shownLines = Infinity): [label: string, text: string][] {
  const { verdict, hint, input, expected, actual, difference, stdout, stderr, file, channel } = outcome;
  // Where the excerpts are cut before the line that differs, that line is shown in their place.
  const isFar =
    difference !== undefined &&
    (difference.line > shownLines ||
      [expected, actual].some((text = '') => text.split('\n').length <= difference.line - 1));
  const label = `expected${expectedLabel(outcome)}`;
  const outputs = isFar
    ? {
        [`expected line ${difference.line}${file ? ` of ${file}` : ''}`]: difference.expected,
        [`${file ? 'written' : 'printed'} line ${difference.line}`]: difference.actual,
      }
    : file
      ? { [label]: expected, [`written ${file}`]: actual }
      : { [label]: channel === 'exit' ? undefined : expected, output: actual };
  const all = {
    hint,
    note: describeRepeats(outcome),
    ...Object.fromEntries(givenDetails(outcome)),
    input,
    ...(verdict === 'WA' ? outputs : {}),
    printed: stdout || undefined,
    stderr: stderr || undefined,
  };
  return Object.entries(all).flatMap(([label, text]): [string, string][] =>
    text === undefined ? [] : [[label, text.replace(/\n$/, '')]],
  );
}

export const COUNTEREXAMPLE_HEADING = 'A fresh input that it fails on';

/** The answer is shown even after a crash, and an empty input is left out where the run was given something else. */
export function counterexampleDetails(found: Counterexample, shownLines = Infinity): [label: string, text: string][] {
  const { verdict, input, expected, actual } = found;
  const isUnused = input === '' && givenDetails(found).length > 0;
  // Where an interactor decides, there is neither an answer nor an output.
  const outputs = expected === '' && actual === '' && !found.file ? { expected: undefined, actual: undefined } : {};
  const details = detailsOf({ ...found, ...outputs, input: isUnused ? undefined : input }, shownLines);
  return verdict === 'WA' || expected === '' ? details : [...details, ['expected', expected.replace(/\n$/, '')]];
}
