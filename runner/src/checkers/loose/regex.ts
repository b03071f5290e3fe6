/** The answer is a pattern that is found in the output. */
import { createContext, Script } from 'node:vm';
import type { RE2JS } from 're2js';
import { codeOf, JudgeError } from '../../model/errors.ts';
import type { Comparison } from '../../model/problem.ts';
import type { NearMiss } from '../../model/report.ts';
import { formatTime } from '../../model/units.ts';
import { ValueError } from '../../model/values.ts';
import { ACCEPTED, type CheckResult, type Exchange } from '../checker.ts';
import { compilePattern, patternIn } from '../pattern.ts';
import { shortened, visibleText, wholeOf } from './visible-text.ts';

/** Matching takes the text's length times the pattern's, which can still be long. */
export const BUDGET_MS = 10_000;
const MAX_HINTED_LENGTH = 1 << 16;

const context = createContext({});
const call = new Script('work()');

export function givenUp(budgetMs: number): JudgeError {
  return new JudgeError(
    `the search for the pattern was given up after ${formatTime(budgetMs)}; simplify it, or lower limits.output`,
  );
}

export function compiledAnswer(pattern: string, ignoreCase: boolean): RE2JS {
  try {
    return compilePattern(pattern, ignoreCase);
  } catch (error) {
    throw error instanceof ValueError ? new JudgeError(`the answer: ${error.message}`) : error;
  }
}

export function noMatch(pattern: string, text: string): CheckResult {
  const shown = `/${shortened(pattern.replaceAll('\n', '\\n'))}/`;
  const message = text ? `nothing in the output matches ${shown}` : `nothing was printed; expected a match of ${shown}`;
  return { ok: false, message };
}

function isFound(pattern: string, ignoreCase: boolean, text: string, budgetMs: number): boolean {
  const compiled = compiledAnswer(pattern, ignoreCase);
  try {
    context.work = (): boolean => compiled.test(text);
    return call.runInContext(context, { timeout: budgetMs });
  } catch (error) {
    throw codeOf(error) === 'ERR_SCRIPT_EXECUTION_TIMEOUT' ? givenUp(budgetMs) : error;
  } finally {
    context.work = undefined;
  }
}

export function checkRegex(
  { output, answer }: Exchange,
  { ignoreCase }: Comparison,
  budgetMs = BUDGET_MS,
): CheckResult {
  const [pattern, text] = [patternIn(wholeOf(answer).toString()), visibleText(output, false)];
  if (isFound(pattern, ignoreCase, text, budgetMs)) return ACCEPTED;
  const nearMiss = (): NearMiss | undefined => {
    if (!ignoreCase && isFound(pattern, true, text, budgetMs)) return { kind: 'letter-case' };
    const trimmed = text.split('\n').map((line) => line.trimEnd());
    if (isFound(pattern, ignoreCase, trimmed.join('\n'), budgetMs)) return { kind: 'line-ends' };
    return isFound(pattern, ignoreCase, `${text}\n`, budgetMs) ? { kind: 'line-ends' } : undefined;
  };
  return { ...noMatch(pattern, text), nearMiss: text && text.length <= MAX_HINTED_LENGTH ? nearMiss() : undefined };
}
