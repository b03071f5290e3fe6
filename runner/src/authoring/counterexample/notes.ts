/** What a search says to a solution's author. No note quotes a program, and none holds more of an input than its size. */
import { withValues } from '../../cases/ranges.ts';
import { isRange } from '../../model/problem.ts';
import { counted, formatBytes } from '../../model/units.ts';
import type { Verdict } from '../../model/verdict.ts';
import type { Draft } from '../stress/schedule.ts';

export interface Sized {
  draft: Draft;
  bytes: number;
}

export const NO_GENERATOR = 'No counterexample was looked for, because this problem cannot generate fresh inputs.';
export const BROKE_DOWN = 'The search for a counterexample could not be finished. That does not affect the mark.';
export const OUT_OF_TIME = 'No counterexample was found in the time that the search had.';
export const UNSTEADY =
  'No counterexample was confirmed: the solution failed on a fresh input, but not when it was run on that again.';

const FAILINGS: Partial<Record<Verdict, string>> = {
  TLE: 'becomes too slow',
  MLE: 'runs out of memory',
  OLE: 'prints too much',
  RE: 'crashes',
};

export function nothingFound(inputs: number): string {
  if (inputs === 0) return 'No counterexample was found, because the generator made no input that can be shown.';
  return `No counterexample was found: the solution passed ${counted(inputs, 'fresh input')}. Look for a rare or an extreme case.`;
}

function sizeText({ draft: { recipe, values }, bytes }: Sized): string {
  const filled = withValues(recipe, values);
  const named =
    'generate' in recipe && 'generate' in filled
      ? Object.entries(filled.generate).filter(([name]) => isRange(recipe.generate[name]))
      : [];
  const parameters = named.map(([name, value]) => `${name} = ${value}`).join(', ');
  return `${formatBytes(bytes)}${parameters && ` (${parameters})`}`;
}

export function sizeNote(verdict: Verdict, failed: Sized, passed?: Sized): string {
  const smaller = passed ? ` It passed one of ${sizeText(passed)}.` : '';
  return `The solution ${FAILINGS[verdict] ?? 'gives a wrong answer'} on an input of ${sizeText(failed)}.${smaller}`;
}
