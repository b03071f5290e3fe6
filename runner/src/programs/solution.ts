import type { Language } from '../languages/language.ts';
import { type Limits, withAllowance } from '../model/limits.ts';
import type { Rules } from '../model/problem.ts';
import { type Data, excerptEnds, readAll } from '../storage/data.ts';
import type { Program } from './program.ts';

export function limitsFor(rules: Pick<Rules, 'allowances'>, limits: Limits, language: Language): Limits {
  return rules.allowances ? withAllowance(limits, language.allowance) : limits;
}

/** What a program wrote to one of its logs, cut to a readable size. */
export function logOf(program: Program | undefined, log: Data): string {
  const text = readAll(log).toString();
  return excerptEnds(program?.inOwnTerms(text) ?? text);
}
