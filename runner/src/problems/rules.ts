import { DEFAULT_LIMITS, type Limits, MB } from '../model/limits.ts';
import type { Comparison, Rules, Tool } from '../model/problem.ts';
import type { Signature } from '../model/signature.ts';
import { MODULE_EXTENSIONS } from './folder.ts';
import { readPath } from './given.ts';
import { mergeLimits } from './groups.ts';
import type { Settings } from './problem-schema.ts';
import type { YamlFile } from './yaml-file.ts';

const DEFAULT_TOOL_LIMITS: Limits = { timeMs: 10_000, memoryKb: 2048 * 1024, outputBytes: 512 * MB };

export const DEFAULT_RULES: Rules = {
  limits: DEFAULT_LIMITS,
  toolLimits: DEFAULT_TOOL_LIMITS,
  allowances: false,
  checker: { type: 'lines', ignoreCase: false },
};

function readTool(file: YamlFile, key: string, dir: string, { program, protocol }: Tool): Tool {
  if (!protocol && !MODULE_EXTENSIONS.some((extension) => program.endsWith(extension))) {
    file.complain(
      [key],
      `only a TypeScript or JavaScript module needs no protocol; add "protocol: testlib" or "protocol: kattis"`,
    );
  }
  return { program: readPath(file, [key, 'program'], dir, program), ...(protocol ? { protocol } : {}) };
}

function readChecker(file: YamlFile, dir: string, given: Settings['checker'] = 'lines'): Comparison | Tool {
  if (typeof given === 'string') return { type: given, ignoreCase: false };
  const { program, protocol, ...comparison } = given;
  if (program !== undefined) {
    for (const key of Object.keys(comparison)) file.complain(['checker', key], 'a checker program decides this itself');
    return readTool(file, 'checker', dir, { program, protocol });
  }
  if (protocol) file.complain(['checker', 'protocol'], 'a protocol needs a program');
  const both =
    typeof given.tolerance === 'number' ? { absolute: given.tolerance, relative: given.tolerance } : given.tolerance;
  const absolute = given.absolute ?? both?.absolute;
  const relative = given.relative ?? both?.relative;
  const ignoreCase = given.ignoreCase ?? false;
  if (absolute === undefined && relative === undefined) return { type: given.type ?? 'lines', ignoreCase };
  if (given.type && given.type !== 'tokens')
    file.complain(['checker', 'type'], 'a tolerance compares tokens: use "tokens" or leave the type out');
  return { type: 'tokens', ignoreCase, tolerance: { absolute: absolute ?? 0, relative: relative ?? 0 } };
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
