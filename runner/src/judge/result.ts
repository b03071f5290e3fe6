/** Folds what is known of a submission into its result. */

import type { Language } from '../languages/language.ts';
import { JudgeError } from '../model/errors.ts';
import type { BuildRules } from '../model/prepared.ts';
import type { Group, Problem } from '../model/problem.ts';
import type { Result, TimeAndMemory } from '../model/report.ts';
import { Scorecard, type Tally } from '../model/scorecard.ts';
import { decidingCase, maxScoreOf, messageOfCases, roundScore, sumScores, verdictOf } from '../model/scoring.ts';
import { CompileError, type Submission } from '../model/submission.ts';
import { limitsFor } from '../programs/solution.ts';

/** What scoring needs of a problem, whether or not its cases could be made. */
export interface Outline extends BuildRules, Pick<Problem, 'id' | 'limits' | 'allowances' | 'providedDir' | 'include'> {
  groups: Group<{ name: string; kind?: string; weight?: number; given?: object }>[];
}

export function resultOf(
  outline: Outline,
  submission: Submission,
  language: Language,
  { cases, groupScores, rejected, ruled }: Tally,
): Result {
  const { author, authorName, reference, problem, path, entry } = submission;
  const inForce = (group: Pick<Group, 'limits' | 'sanitize'>): TimeAndMemory => {
    const { timeMs, memoryKb } = limitsFor(outline, group.limits, language, group.sanitize);
    return { timeMs, memoryKb };
  };
  const rounded = (score: number | null): number | null => (score === null ? null : roundScore(score));
  const sum = sumScores(groupScores);
  // Steps can take points away, but no mark is below 0.
  const score = sum && Math.max(0, sum);
  const byGrader = decidingCase(cases) ? undefined : rejected;
  const verdict = byGrader?.verdict ?? verdictOf(cases);
  return {
    author,
    authorName,
    reference,
    problem,
    path,
    // An included file is not for students to know of.
    entry: outline.include || outline.included ? entry : (outline.main?.[language.id] ?? entry),
    language: language.id,
    verdict,
    ...(ruled && ruled !== verdict && verdict !== 'JE' && { ruledVerdict: ruled }),
    score: rounded(score),
    exactScore: score,
    maxScore: maxScoreOf(outline.groups),
    message: byGrader ? `every case passed, but the grader rejected "${byGrader.group}"` : messageOfCases(cases),
    limits: inForce(outline),
    groups: outline.groups.map((group, at) => ({
      name: group.name,
      public: group.public,
      scoring: typeof group.scoring === 'string' ? group.scoring : 'steps',
      score: rounded(groupScores[at]),
      maxScore: roundScore(group.points),
      limits: inForce(group),
      ...(group.sanitize && language.sanitizer && { sanitize: true }),
      ...(group.cases.length > 0 && group.cases.every(({ given }) => given && 'suite' in given) && { suite: true }),
    })),
    cases,
  };
}

/** The result of a submission that ran on no case. */
export function unjudgedResult(
  outline: Outline,
  submission: Submission,
  language: Language,
  verdict: 'CE' | 'JE',
  message: string,
): Result {
  const tally = new Scorecard(outline.groups, false).tally();
  const groupScores = tally.groupScores.map(() => (verdict === 'JE' ? null : 0));
  return { ...resultOf(outline, submission, language, { ...tally, groupScores }), verdict, message };
}

/** A compile error is `CE` and a judge error `JE`. Any other error is thrown on. */
export function resultOfError(outline: Outline, submission: Submission, language: Language, error: unknown): Result {
  if (!(error instanceof CompileError || error instanceof JudgeError)) throw error;
  return unjudgedResult(outline, submission, language, error instanceof CompileError ? 'CE' : 'JE', error.message);
}
