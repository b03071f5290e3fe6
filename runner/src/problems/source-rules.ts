/** `forbid` and `require` in problem.yaml. */
import type { Language } from '../languages/language.ts';
import { CONSTRUCTS, type SourceRule } from '../model/source-rules.ts';
import { didYouMean } from '../model/suggest.ts';
import { whyUncheckable } from '../syntax/rules/support.ts';
import type { Settings } from './problem-schema.ts';
import type { Path, YamlFile } from './yaml-file.ts';

const NAME = /^\.?[\p{L}_$][\p{L}\p{N}_$]*((\.|::)[\p{L}_$][\p{L}\p{N}_$]*)*(!|\(\))?$/u;

function faultOf({ topic, name }: SourceRule): string | undefined {
  if (topic === 'calls')
    return NAME.test(name) ? undefined : `expected a name such as sorted or Arrays.sort, got "${name}"`;
  if (topic === 'imports') return /^\S*\w\S*$/.test(name) ? undefined : `expected a module or a header, got "${name}"`;
  const known: string[] = [...CONSTRUCTS];
  if (known.includes(name)) return undefined;
  return `there is no syntax "${name}"${didYouMean(name, known) || `; there are ${known.join(', ')}`}`;
}

/** `languages` are those that solutions are known to come in. */
export function readSourceRules(file: YamlFile, settings: Settings, languages: Language[]): SourceRule[] | undefined {
  const rules: SourceRule[] = [];
  for (const mode of ['forbid', 'require'] as const) {
    const given = settings[mode] ?? [];
    for (const [index, set] of [given].flat().entries()) {
      const path: Path = Array.isArray(given) ? [mode, index] : [mode];
      if (set.in?.length === 0) file.complain([...path, 'in'], 'expected one or more functions');
      for (const topic of ['calls', 'imports', 'syntax'] as const)
        for (const [at, name] of (set[topic] ?? []).entries()) {
          const rule = { mode, topic, name };
          const fault = faultOf(rule) ?? languages.map((language) => whyUncheckable(rule, language)).find(Boolean);
          if (fault) file.complain([...path, topic, at], fault);
          else rules.push(...(set.in?.map((inside) => ({ ...rule, in: inside })) ?? [rule]));
        }
    }
  }
  return rules.length > 0 ? rules : undefined;
}
