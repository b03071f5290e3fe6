/** What a stress test works on: a problem, with whatever the command line puts in place of its parts. */

import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgsStringToArgv } from 'string-argv';
import { hasOnlyCalls, kindOf } from '../../kinds/kinds.ts';
import { InputError } from '../../model/errors.ts';
import { type Group, isTool, type Problem, type Recipe } from '../../model/problem.ts';
import { MODULE_EXTENSIONS } from '../../problems/folder.ts';
import { parseRange } from '../../problems/parameters.ts';
import { DEFAULT_RULES } from '../../problems/rules.ts';
import { isFile, statOrNothing } from '../../storage/files.ts';
import { findProgram } from '../../storage/search-path.ts';

export interface Substitutes {
  against?: string;
  generator?: string;
  tolerance?: number;
}

export function problemOfNothing(): Problem {
  return {
    id: 'stress',
    title: 'stress',
    aliases: [],
    dir: process.cwd(),
    ...DEFAULT_RULES,
    groups: [],
    solutions: [],
  };
}

function readGenerator(line: string): { generator?: string; recipe: Recipe } {
  const [name = '', ...words] = isFile(line) ? [line] : parseArgsStringToArgv(line);
  const program = isFile(name) ? resolve(name) : findProgram([name]);
  if (!program) throw new InputError(`--generator: there is no file or program "${name}"`);
  if (
    MODULE_EXTENSIONS.some((extension) => program.endsWith(extension)) &&
    /^\s*export\s+default\b/m.test(readFileSync(program, 'utf8'))
  ) {
    return { generator: program, recipe: { generate: {} } };
  }
  const withSeed = line.includes('{seed}') ? words : [...words, '{seed}'];
  const complain = (cause: string): never => {
    throw new InputError(`--generator: ${cause}`);
  };
  // A generator runs in a folder of its own, from where the files that it is given would not be found.
  const given = withSeed.map((word) =>
    /\.\w+$/.test(word) && isFile(word) ? resolve(word) : parseRange(word, complain),
  );
  return { recipe: { command: [program, ...given] } };
}

function generates(groups: Group[]): boolean {
  return groups.some(({ cases }) => cases.some(({ input }) => 'seed' in input));
}

/** The reference's output on a fresh input is no pattern, so cases that are checked by one cannot be drawn afresh. */
function withoutPatterns({ id, groups, checker: usual }: Problem): Group[] {
  const kept = groups.map((group) => ({
    ...group,
    cases: group.cases.filter((spec) => {
      const checker = spec.checker ?? group.checking?.checker ?? usual;
      return isTool(checker) || checker.type !== 'regex' || !('seed' in spec.input);
    }),
  }));

  if (generates(groups) && !generates(kept))
    throw new InputError(`${id} is checked by "regex", and the reference cannot supply a pattern for a fresh input`);
  return kept;
}

export function substituted(problem: Problem, { against, generator, tolerance }: Substitutes): Problem {
  if (hasOnlyCalls(problem))
    throw new InputError(
      `${problem.id} cannot be stress-tested: its cases are code or tests, and take no generated input`,
    );
  const subject = { ...problem };
  if (against !== undefined) {
    if (!statOrNothing(against)) throw new InputError(`--against ${against}: no such file or folder`);
    subject.reference = resolve(against);
  }
  if (generator !== undefined) {
    const { recipe, generator: module } = readGenerator(generator);
    const group: Group = {
      name: '',
      points: 0,
      scoring: 'each',
      needs: [],
      public: true,
      limits: problem.limits,
      validators: problem.groups.at(-1)?.validators,
      checking: problem.groups.at(-1)?.checking,
      cases: [],
    };
    subject.generator = module;
    subject.groups = [{ ...group, cases: [{ name: '', line: 0, input: { ...recipe, seed: 0 } }] }];
  }
  if (tolerance !== undefined) {
    subject.groups = subject.groups.map((group) => ({ ...group, checking: { ...group.checking, checker: undefined } }));
    subject.checker = { type: 'tokens', ignoreCase: false, tolerance: { absolute: tolerance, relative: tolerance } };
  }
  if (!subject.reference && kindOf(subject).hasAnswers)
    throw new InputError(`${problem.id} has no solutions/reference.<ext>: name a solution to trust with --against`);
  return { ...subject, groups: withoutPatterns(subject) };
}

/** The groups from which fresh inputs can be drawn, or why there are none. */
export function groupsToDrawFrom(problem: Problem): Group[] | string {
  if (hasOnlyCalls(problem)) return 'its cases are code or tests, and take no generated input';
  if (!problem.reference && kindOf(problem).hasAnswers) return 'it has no solutions/reference.<ext>';
  try {
    const groups = withoutPatterns(problem);
    return generates(groups) ? groups : 'it has no generated case';
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.message;
  }
}
