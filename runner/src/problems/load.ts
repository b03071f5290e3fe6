import { basename, join, parse } from 'node:path';
import type { Languages } from '../languages/languages.ts';
import { InputError } from '../model/errors.ts';
import type { Problem, ProblemName } from '../model/problem.ts';
import { didYouMean } from '../model/suggest.ts';
import { isFolder, shownPath } from '../storage/files.ts';
import { readCases } from './cases-file.ts';
import { findModule, findYaml, SOLUTIONS, visibleNames } from './folder.ts';
import { checkGroups, makeGroups } from './groups.ts';
import { problemSchema, type Settings } from './problem-schema.ts';
import { DEFAULT_RULES, readRules } from './rules.ts';
import { YamlFile } from './yaml-file.ts';

function readSettings(dir: string): { file?: YamlFile; settings: Settings } {
  const path = findYaml(dir, 'problem');
  const file = path === undefined ? undefined : new YamlFile(path);
  return { file, settings: file?.readable ? file.checkKeys(problemSchema) : {} };
}

function nameOf(dir: string, settings: Settings): ProblemName {
  const id = basename(dir).normalize();
  return { id, title: settings.title ?? id, aliases: settings.aliases ?? [], dir };
}

/** Enough to match files to the problem. Undefined if problem.yaml has mistakes, which loading it will list. */
export function readProblemName(dir: string): ProblemName | undefined {
  const { file, settings } = readSettings(dir);
  return file?.mistakes.length ? undefined : nameOf(dir, settings);
}

function listSolutions(dir: string, languages: Languages): string[] {
  const folder = join(dir, SOLUTIONS);
  return visibleNames(folder).filter((name) => languages.ofFile(name) || isFolder(join(folder, name)));
}

/** Reads and checks a problem's folder, and throws every mistake in it at once. It runs none of its programs. */
export function loadProblem(dir: string, languages: Languages): Problem {
  const { file, settings } = readSettings(dir);
  const rules = file ? readRules(file, dir, settings) : DEFAULT_RULES;
  const unreadable = (key: 'function' | 'interactor'): boolean =>
    file !== undefined && !settings[key] && (!file.readable || file.keysAt([]).includes(key));
  const mistakes: string[] = [];

  const solutions = listSolutions(dir, languages);
  const references = solutions.filter((name) => parse(name).name.toLowerCase() === 'reference');
  if (references.length > 1) {
    mistakes.push(
      `${shownPath(join(dir, SOLUTIONS))}: only one file may be the reference, but there are ${references.join(' and ')}`,
    );
  }
  for (const name of Object.keys(settings.solutions ?? {}).filter((listed) => !solutions.includes(listed))) {
    file?.complain(['solutions', name], `solutions/ has no such solution${didYouMean(name, solutions)}`);
  }

  const casesPath = findYaml(dir, 'cases');
  if (!casesPath) throw new InputError([...(file?.mistakes ?? []), `${shownPath(dir)}: a problem needs a cases.yaml`]);
  const casesFile = new YamlFile(casesPath);
  const generator = findModule(dir, 'generate');
  const cases = readCases(casesFile, {
    dir,
    signature: unreadable('function') ? 'broken' : rules.signature,
    hasGenerator: generator !== undefined,
    canAnswer: references.length > 0 || rules.interactor !== undefined || unreadable('interactor'),
  });
  if (file && cases.size > 0) checkGroups(file, settings.groups ?? {}, [...cases.keys()]);

  mistakes.push(...(file?.mistakes ?? []), ...casesFile.mistakes);
  if (mistakes.length > 0) throw new InputError(mistakes);
  return {
    ...nameOf(dir, settings),
    ...rules,
    groups: makeGroups(cases, settings.groups ?? {}, rules.limits),
    generator,
    validator: findModule(dir, 'validate'),
    reference: references.length > 0 ? `${SOLUTIONS}/${references[0]}` : undefined,
    solutions: solutions.map((name) => ({
      path: `${SOLUTIONS}/${name}`,
      expected: settings.solutions?.[name] ?? ['AC'],
    })),
  };
}
