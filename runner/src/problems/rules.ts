import { DEFAULT_LIMITS, type Limits, MB } from '../model/limits.ts';
import { type Comparison, type Group, isTool, type Rules, type Tool } from '../model/problem.ts';
import type { Signature } from '../model/signature.ts';
import { isFile, isFolder } from '../storage/files.ts';
import { MODULE_EXTENSIONS } from './folder.ts';
import { readPath } from './given.ts';
import { mergeLimits } from './groups.ts';
import type { GroupSettings, Settings } from './problem-schema.ts';
import type { Path, YamlFile } from './yaml-file.ts';

const DEFAULT_TOOL_LIMITS: Limits = { timeMs: 10_000, memoryKb: 2048 * 1024, outputBytes: 512 * MB };

export const DEFAULT_RULES: Rules = {
  limits: DEFAULT_LIMITS,
  toolLimits: DEFAULT_TOOL_LIMITS,
  allowances: false,
  checker: { type: 'lines', ignoreCase: false },
};

/** A program is a file, or a folder of files. */
export function readProgramPath(file: YamlFile, path: Path, dir: string, typed: string): string {
  return readPath(file, path, dir, typed, (found) => isFile(found) || isFolder(found));
}

function readTool(file: YamlFile, key: string, dir: string, { program, protocol, arguments: words }: Tool): Tool {
  if (words && !protocol) file.complain([key, 'arguments'], 'only a program with a protocol takes arguments');
  if (!protocol && !MODULE_EXTENSIONS.some((extension) => program.endsWith(extension))) {
    file.complain(
      [key],
      `only a TypeScript or JavaScript module needs no protocol; add "protocol: testlib" or "protocol: kattis"`,
    );
  }
  return {
    program: readProgramPath(file, [key, 'program'], dir, program),
    ...(protocol ? { protocol } : {}),
    ...(words ? { arguments: words } : {}),
  };
}

function readChecker(file: YamlFile, dir: string, given: Settings['checker'] = 'lines'): Comparison | Tool {
  if (typeof given === 'string') return readComparison(file, ['checker'], given);
  const { program, protocol, arguments: words, ...comparison } = given;
  if (program !== undefined) {
    for (const key of Object.keys(comparison)) file.complain(['checker', key], 'a checker program decides this itself');
    return readTool(file, 'checker', dir, { program, protocol, arguments: words });
  }
  if (protocol) file.complain(['checker', 'protocol'], 'a protocol needs a program');
  if (words) file.complain(['checker', 'arguments'], 'arguments need a program');
  return readComparison(file, ['checker'], comparison);
}

function readComparison(file: YamlFile, path: Path, given: NonNullable<GroupSettings['checker']>): Comparison {
  if (typeof given === 'string') return { type: given, ignoreCase: false };
  const both =
    typeof given.tolerance === 'number' ? { absolute: given.tolerance, relative: given.tolerance } : given.tolerance;
  const absolute = given.absolute ?? both?.absolute;
  const relative = given.relative ?? both?.relative;
  const ignoreCase = given.ignoreCase ?? false;
  if (given.exactSpacing && absolute === undefined && relative === undefined)
    file.complain([...path, 'exactSpacing'], 'this goes with a tolerance; without one, use "type: exact"');
  if (absolute === undefined && relative === undefined) return { type: given.type ?? 'lines', ignoreCase };
  if (given.type && given.type !== 'tokens')
    file.complain([...path, 'type'], 'a tolerance compares tokens: use "tokens" or leave the type out');
  return {
    type: 'tokens',
    ignoreCase,
    tolerance: { absolute: absolute ?? 0, relative: relative ?? 0 },
    ...(given.exactSpacing ? { exactSpacing: true } : {}),
  };
}

function readSignature({ name, parameters, returns }: NonNullable<Settings['function']>): Signature {
  return { name, parameters: Object.entries(parameters).map(([key, type]) => ({ name: key, type })), returns };
}

export function readRules(file: YamlFile, dir: string, settings: Settings): Rules {
  const rules: Rules = {
    limits: mergeLimits(DEFAULT_LIMITS, settings.limits),
    toolLimits: mergeLimits(DEFAULT_TOOL_LIMITS, { time: settings.limits?.tools }),
    allowances: settings.limits?.allowances ?? false,
    checker: readChecker(file, dir, settings.checker),
    signature: settings.function && readSignature(settings.function),
    interactor: settings.interactor && readTool(file, 'interactor', dir, settings.interactor),
  };
  if (rules.interactor && rules.signature) file.complain(['interactor'], 'a function problem cannot be interactive');
  if (rules.interactor && settings.checker && rules.interactor.protocol !== 'testlib') {
    file.complain(['checker'], 'the interactor decides; only a testlib interactor passes its output on to a checker');
  }
  return rules;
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
  const tool = rules.interactor ?? (isTool(rules.checker) && !own.checker ? rules.checker : undefined);
  if (own.checker && rules.interactor) file.complain([...path, 'checker'], 'the interactor decides');
  for (const key of ['arguments', 'fullScore'] as const)
    if (own[key] && !tool?.protocol)
      file.complain([...path, key], 'this needs a checker or interactor with a protocol');
  const checker = own.checker && readComparison(file, [...path, 'checker'], own.checker);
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
