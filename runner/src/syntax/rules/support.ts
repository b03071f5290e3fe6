import type { Language } from '../../languages/language.ts';
import type { Construct, SourceRule } from '../../model/source-rules.ts';
import { dialectOf } from '../dialects/registry.ts';

/** Why a rule cannot be checked in a language. Forbidding what a language lacks is no fault: every solution obeys. */
export function whyUncheckable(rule: SourceRule, language: Pick<Language, 'id' | 'name'>): string | undefined {
  const dialect = dialectOf(language);
  if (!dialect) return `rules cannot be checked in ${language.name}, for which Umpire has no grammar`;
  if (rule.topic !== 'syntax' || rule.name === 'loop' || rule.name === 'recursion') return undefined;
  const construct = rule.name as Construct;
  if (dialect.unreadable?.includes(construct)) return `"${construct}" cannot be checked in ${language.name}`;
  const isImpossible = rule.mode === 'require' && !dialect.constructs[construct];
  return isImpossible ? `"${construct}" cannot be required in ${language.name}, which has none` : undefined;
}
