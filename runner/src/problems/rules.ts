import { KINDS, kindOf } from '../kinds/kinds.ts';
import { type Comparison, type Group, isTool, type KindRules, type Rules, type Tool } from '../model/problem.ts';
import { readComparison } from './comparison.ts';
import { readLimits } from './limits.ts';
import type { GroupSettings, Settings } from './problem-schema.ts';
import { readProgramPath, readTool } from './tools.ts';
import type { YamlFile } from './yaml-file.ts';
import { yamlReader } from './yaml-reader.ts';

export const DEFAULT_RULES: Rules = {
  ...readLimits(),
  checker: { type: 'lines', ignoreCase: false },
};

function readChecker(
  file: YamlFile,
  dir: string,
  rules: KindRules,
  given: Settings['checker'] = 'lines',
): Comparison | Tool {
  if (typeof given === 'string') return readComparison(file, ['checker'], given, rules);
  const { program, protocol, arguments: words, ...comparison } = given;
  if (program !== undefined) {
    for (const key of Object.keys(comparison)) file.complain(['checker', key], 'a checker program decides this itself');
    return readTool(file, 'checker', dir, { program, protocol, arguments: words });
  }
  if (protocol) file.complain(['checker', 'protocol'], 'a protocol needs a program');
  if (words) file.complain(['checker', 'arguments'], 'arguments need a program');
  return readComparison(file, ['checker'], comparison, rules);
}

export function readRules(file: YamlFile, dir: string, settings: Settings): Rules {
  const reader = yamlReader(file, dir, [], settings);
  const [kind = KINDS[0], ...others] = KINDS.filter(({ settings: keys }) => keys?.some((key) => reader.value([key])));
  const other = others.find((one) => one !== kind.buildsOn);
  if (other) file.complain((other.settings ?? []).slice(0, 1), `${kind.name} cannot be ${other.name} too`);
  const own = { kind: kind.id, ...kind.readRules?.(reader) };
  return {
    ...readLimits(settings.limits),
    checker: readChecker(file, dir, own, settings.checker),
    scratch: settings.scratch,
    feedback: settings.feedback,
    ...own,
  };
}

/** How one group's inputs and outputs are checked. */
export function readGroupRules(
  file: YamlFile,
  dir: string,
  settings: Settings,
  rules: Rules,
  name: string,
): Pick<Group, 'checking' | 'validators'> {
  const path = ['groups', name];
  const own: GroupSettings = settings.groups && Object.hasOwn(settings.groups, name) ? settings.groups[name] : {};
  const kind = kindOf(rules);
  const decider = kind.deciderOf?.(rules);
  const tool = decider ?? (isTool(rules.checker) && !own.checker ? rules.checker : undefined);
  if (own.checker && decider)
    file.complain(
      [...path, 'checker'],
      `the ${decider === rules.checker ? 'problem’s checker' : 'interactor'} decides`,
    );
  for (const key of ['arguments', 'fullScore'] as const)
    if (own[key] && !tool?.protocol)
      file.complain([...path, key], 'this needs a checker or interactor with a protocol');
  const checker = own.checker && readComparison(file, [...path, 'checker'], own.checker, rules);
  return {
    checking:
      (checker ?? own.arguments ?? own.fullScore)
        ? { checker, arguments: own.arguments, fullScore: own.fullScore }
        : undefined,
    validators: (own.validators ?? settings.validators)?.map((validator, at) => ({
      ...validator,
      program: readProgramPath(file, [...(own.validators ? path : []), 'validators', at], dir, validator.program),
    })),
  };
}
