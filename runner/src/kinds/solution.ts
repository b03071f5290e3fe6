/** A solution as a problem builds it: in a language that it allows, with the teacher's files and the kind's harness. */
import type { Language } from '../languages/language.ts';
import type { Languages } from '../languages/languages.ts';
import { JudgeError } from '../model/errors.ts';
import type { BuildRules } from '../model/prepared.ts';
import type { Group, KindRules } from '../model/problem.ts';
import { CompileError, type Sources } from '../model/submission.ts';
import type { Program } from '../programs/program.ts';
import { withProvided } from '../programs/provided.ts';
import type { Services } from '../programs/services.ts';
import { memo } from '../storage/memo.ts';
import type { BuildCase, Builds, Kind, PlanRequest } from './kind.ts';
import { kindOf } from './kinds.ts';
import { enforceSourceRules } from './source-rules.ts';

export interface Solution extends Builds {
  language: Language;
  /** The file that starts it. */
  main: string;
}

/** Cases that agree in this share a build. */
export interface Variant {
  kind?: string;
  sanitize?: boolean;
}

export function variantOf(rules: KindRules, item: Variant): string {
  return `${kindOf(rules, item).id}${item.sanitize ? ' sanitized' : ''}`;
}

/** A problem's cases, by the build that they need. */
export function casesByVariant<Item extends { kind?: string }>(
  problem: KindRules & { groups: Group<Item>[] },
): Map<string, { variant: Variant; cases: Item[] }> {
  const variants = new Map<string, { variant: Variant; cases: Item[] }>();
  for (const { sanitize, cases } of problem.groups)
    for (const item of cases) {
      const variant = { kind: item.kind, sanitize };
      memo(variants, variantOf(problem, variant), () => ({ variant, cases: [] })).cases.push(item);
    }
  return variants;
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

async function planOneBuild({ services: { programs }, sources, additions }: PlanRequest): Promise<Builds> {
  const plan = await programs.plan(sources, additions);
  let built: Promise<Program> | undefined;
  return { key: plan.key, build: () => (built ??= programs.build(plan)) };
}

export async function planSolution(
  services: Services,
  rules: BuildRules,
  own: Sources,
  variant: Variant = {},
  cases: BuildCase[] = [],
): Promise<Solution> {
  const { languages } = services;
  const kind = kindOf(rules, variant);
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
  const sanitize = variant.sanitize && language.sanitizer !== undefined;
  const { processes } = rules;
  const additions = {
    harness: { ...harness, ...(sanitize && { sanitize }), ...(processes && { processes }) },
    provided,
    flags,
  };
  const request = { services, rules, language, sources: { ...sources, language: language.id }, additions, cases };
  const planned = await (kind.plan ?? planOneBuild)(request);
  const builds = rules.ownFunctions
    ? (await import('./library-namesakes.ts')).withOwnFunctions(planned, request)
    : planned;
  if (rules.sourceRules) await enforceSourceRules(request, () => builds.build(cases[0]));
  return { key: builds.key, build: (item) => builds.build(item), language, main: sources.main };
}
