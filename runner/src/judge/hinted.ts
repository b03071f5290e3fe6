import type { FailedRun } from '../hints/evidence.ts';
import { kindOf } from '../kinds/kinds.ts';
import type { KindRules } from '../model/problem.ts';
import type { Outcome } from '../model/report.ts';

function joined(cause: string | undefined, teachers: string | undefined): string | undefined {
  return cause && teachers ? `${cause}. Also: ${teachers}` : (cause ?? teachers);
}

/** The outcome with hints in place of its clues. `teachers` is the case's own hint. */
export async function hinted(run: FailedRun, rules: KindRules, teachers?: string): Promise<Outcome> {
  const { clues, ...outcome } = run.outcome;
  if (outcome.verdict === 'JE') return outcome;
  const called = kindOf(run.item).wanted?.(rules).defines;
  const cause =
    outcome.verdict === 'CE' ? undefined : await (await import('../hints/hints.ts')).hintForRun({ ...run, called });
  return { ...outcome, hint: joined(cause?.text, teachers), hiddenHint: joined(cause?.fixed, teachers) };
}
