/** What a result means, in words, and which of its cases to look at first. */
import { type CaseResult, type GroupResult, type Result, usedTimeMs } from '../../model/report.ts';
import { decidingCase, roundScore } from '../../model/scoring.ts';
import { counted } from '../../model/units.ts';
import { isFailure } from '../../model/verdict.ts';

export const JUDGE_ERROR_NOTE =
  'JE is a judge error: the fault is in the judge or the problem, and says nothing about this solution. The tests give no score until the teacher mends it and judges again.';

export function ranNothing({ verdict, cases }: Result): boolean {
  return verdict !== 'AC' && !decidingCase(cases);
}

export function shareText({ score }: CaseResult): string | undefined {
  return score && score < 1 ? `earned ${roundScore(100 * score)}% of its points` : undefined;
}

/** The cases that failed, and then those that passed with only part of their points. */
export function faultyCases({ cases }: Result): CaseResult[] {
  const partial = cases.filter(({ verdict, score }) => verdict === 'AC' && score !== 1);
  return [...cases.filter(({ verdict }) => isFailure(verdict)), ...partial];
}

/** The first faulty case that the reader may see whole. A case that is hidden from them has no time. */
export function openCase(result: Result): CaseResult | undefined {
  return faultyCases(result).find((item) => usedTimeMs(item) !== null);
}

export function hintedCase(result: Result): CaseResult | undefined {
  return faultyCases(result).find(({ hint }) => hint);
}

export function leadingCase(result: Result): CaseResult | undefined {
  return result.verdict === 'JE' ? decidingCase(result.cases) : (openCase(result) ?? hintedCase(result));
}

/** Where to look after a runtime error on a hidden case. It rests on the verdicts alone, so it gives nothing away. */
export function hiddenErrorAdvice({ cases, groups }: Result, name: string): string | undefined {
  const group = groups.find((one) => one.name === name);
  const own = cases.filter((item) => item.group === name && item.verdict !== 'SKIP');
  const errors = own.filter((item) => item.verdict === 'RE' && usedTimeMs(item) === null);
  if (errors.length === 0) return undefined;
  if (group?.sanitize)
    return 'This group checks memory, so a leak, a bad access or undefined behaviour is a runtime error. To find it, build with -g -fsanitize=address,undefined and run your own inputs.';
  if (!group?.suite || errors.length < own.length) return undefined;
  return 'Every test ended in an error, as happens when a solution cannot be imported. Check that it spells each name as asked, and that importing it reads no input.';
}

/** Why a group has less than its points, and why cases of it were not run. */
export function groupNotes(result: Result, { name, scoring, score, maxScore }: GroupResult): string[] {
  const own = result.cases.filter(({ group }) => group === name);
  const count = (wanted: string): number => own.filter(({ verdict }) => verdict === wanted).length;
  const skipped = count('SKIP');
  if (skipped > 0 && skipped === own.length)
    return ['SKIP means not run: this group runs only after other cases pass, so it earned nothing.'];
  const notes: string[] = [];
  if (score !== null && score < maxScore) {
    const isPartial = scoring !== 'steps' && own.some(shareText);
    const rule =
      scoring === 'steps'
        ? 'The problem’s own rule turns the results into points'
        : scoring !== 'all'
          ? 'Each case earns its own share of the points'
          : isPartial
            ? 'The group earns the share that its worst case earns'
            : 'The group earns its points only if every case passes';
    notes.push(
      `${count('AC')} of ${counted(own.length, 'case')} passed. ${rule}${isPartial ? ', and the checker gave part of a case’s points' : ''}.`,
    );
  }
  if (skipped > 0)
    notes.push(
      `SKIP means not run: ${counted(skipped, 'case was', 'cases were')} left out after an earlier one failed.`,
    );
  return notes.concat(hiddenErrorAdvice(result, name) ?? []);
}
