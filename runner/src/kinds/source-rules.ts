/** Turns what a problem's `forbid` and `require` find in a solution into its verdict. */
import { JudgeError } from '../model/errors.ts';
import { CompileError } from '../model/submission.ts';
import { dataOf } from '../storage/content.ts';
import { readAll } from '../storage/data.ts';
import { hashOf } from '../storage/hash.ts';
import { BUILD_ID } from '../storage/install.ts';
import type { Findings } from '../syntax/rules/check.ts';
import type { PlanRequest } from './kind.ts';

async function findingsFor({ services, rules, language: own, sources, additions }: PlanRequest): Promise<Findings> {
  const { cache, languages } = services;
  const { sourceRules = [] } = rules;
  const language = { ...own, flags: [...own.flags, ...(additions.flags ?? [])] };
  const provided = Object.entries(additions.provided ?? {}).filter(([name]) => /\.(h|hh|hpp|hxx)$/i.test(name));
  const key = `${hashOf(BUILD_ID, sourceRules, sources, language.flags, provided)}.rules`;
  const known = cache.readJson<Findings>('builds', key);
  if (known) return known;
  const [{ checkRules }, { whyUncheckable }] = await Promise.all([
    import('../syntax/rules/check.ts'),
    import('../syntax/rules/support.ts'),
  ]);
  for (const rule of sourceRules) {
    const cause = whyUncheckable(rule, language);
    if (cause)
      throw new JudgeError(`${rule.mode}: ${cause}; list the languages that the problem takes under "languages"`);
  }
  const headers = new Map(provided.map(([name, content]) => [name, readAll(dataOf(cache, content)).toString()]));
  const findings = await checkRules(sourceRules, { sources, language, headers }, languages);
  cache.writeJson('builds', key, findings);
  return findings;
}

/** The rules are no part of a build's key, so a change to them outdates no outcome. */
export async function enforceSourceRules(request: PlanRequest, build: () => Promise<unknown>): Promise<void> {
  const { breaches, doubts, missing } = await findingsFor(request);
  if (request.rules.isReference && missing.length > 0)
    throw new JudgeError(`a rule holds in ${missing.join(', ')}, but the reference defines no such function`);
  if (breaches.length > 0) throw new CompileError(breaches.join('\n'));
  if (doubts.length === 0) return;
  // A source that does not compile is CE whatever the rules say, and the compiler explains it better.
  await build();
  throw new JudgeError(`The rules could not be checked, so a person must read this solution.\n${doubts.join('\n')}`);
}
