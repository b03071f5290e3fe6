/** A solution as a problem builds it: in a language that it allows, with the teacher's files and the kind's harness. */
import type { Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import { JudgeError } from '../model/errors.ts';
import type { BuildRules } from '../model/prepared.ts';
import { CompileError, type Sources } from '../model/submission.ts';
import type { Program } from '../programs/program.ts';
import { withProvided } from '../programs/provided.ts';
import type { Services } from '../programs/services.ts';
import type { Kind } from './kind.ts';

export interface Solution {
  /** Known without building, so that what it did earlier can be found in the cache. */
  key: string;
  language: Language;
  /** The file that starts it. */
  main: string;
  build(): Promise<Program>;
}

/** A `.py` file is PyPy's, where a problem allows only that. */
export function languageUnder({ languages: allowed }: BuildRules, id: string, languages: Languages): Language {
  const own = languages.get(id);
  if (!allowed || Object.hasOwn(allowed, id)) return own;
  const takesItsFiles = ({ id: other, extensions }: Language): boolean =>
    Object.hasOwn(allowed, other) && extensions.includes(own.extensions[0]);
  return languages.all.find(takesItsFiles) ?? own;
}

export function canJudge(kind: Kind, rules: BuildRules, language: Language): boolean {
  return (
    (!rules.languages || Object.hasOwn(rules.languages, language.id)) && kind.harness(rules, language) !== undefined
  );
}

export async function planSolution(services: Services, kind: Kind, rules: BuildRules, own: Sources): Promise<Solution> {
  const { languages, programs } = services;
  const language = languageUnder(rules, own.language, languages);
  const harness = kind.harness(rules, language);
  if (!harness || !canJudge(kind, rules, language)) {
    const able = languages.all.filter((other) => canJudge(kind, rules, other)).map(({ name }) => name);
    if (rules.languages && !Object.hasOwn(rules.languages, language.id))
      throw new CompileError(
        `This problem takes solutions in ${able.join(' or ')}, and this one is in ${language.name}.`,
      );
    throw new JudgeError(
      `${language.name} solutions cannot be judged on ${kind.name}; these languages can: ${able.join(', ')}`,
    );
  }
  const { sources, provided } = withProvided(own, rules, language, languages);
  const flags = rules.languages?.[language.id].flags;
  const plan = await programs.plan({ ...sources, language: language.id }, { harness, provided, flags });
  let built: Promise<Program> | undefined;
  return { key: plan.key, language, main: sources.main, build: () => (built ??= programs.build(plan)) };
}
