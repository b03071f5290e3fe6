import type { Language } from '../languages/language.ts';
import { type Allowance, type Limits, NO_ALLOWANCE, withAllowance } from '../model/limits.ts';
import type { Rules } from '../model/problem.ts';
import { type Data, excerptEnds, readAll } from '../storage/data.ts';
import type { Program } from './program.ts';

/** What a run gets on top of its group's limits. */
export function allowanceFor(rules: Pick<Rules, 'allowances'>, language: Language, sanitize?: boolean): Allowance {
  const own = rules.allowances ? language.allowance : NO_ALLOWANCE;
  const checks = (sanitize && language.sanitizer?.allowance) || NO_ALLOWANCE;
  return {
    timeFactor: own.timeFactor * checks.timeFactor,
    extraTimeMs: own.extraTimeMs * checks.timeFactor + checks.extraTimeMs,
    memoryFactor: own.memoryFactor * checks.memoryFactor,
    extraMemoryMb: own.extraMemoryMb * checks.memoryFactor + checks.extraMemoryMb,
  };
}

export function limitsFor(
  rules: Pick<Rules, 'allowances'>,
  limits: Limits,
  language: Language,
  sanitize?: boolean,
): Limits {
  return withAllowance(limits, allowanceFor(rules, language, sanitize));
}

/** What a program wrote to one of its logs, cut to a readable size. */
export function logOf(program: Program | undefined, log: Data): string {
  const text = readAll(log).toString();
  return excerptEnds(program?.inOwnTerms(text) ?? text);
}
