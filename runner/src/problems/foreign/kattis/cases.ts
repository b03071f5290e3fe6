/** How each of a package's cases is run and checked. */
import { basename, parse } from 'node:path';
import type { InputValidator } from '../../../model/problem.ts';
import type { GroupSettings } from '../../problem-schema.ts';
import type { CaseFiles } from '../translation.ts';
import type { TestCase } from './data.ts';
import { defaultValidator } from './flags.ts';
import { METADATA } from './metadata.ts';
import type { Package } from './package.ts';
import { filesOf, type Validator } from './programs.ts';
import type { FlatGroup } from './scoring.ts';

/** What judges every case of a package. */
export interface Judges {
  /** The words that problem.yaml gives the output validator. */
  flags: string[];
  hasOutputValidator: boolean;
  inputValidators: Validator[];
  /** Whether it is interactive or multi-pass. */
  converses: boolean;
}

type Checks = Pick<GroupSettings, 'checker' | 'arguments' | 'validators'>;

function unlessEmpty<T>(items: T[]): T[] | undefined {
  return items.length > 0 ? items : undefined;
}

function validatorsFor(all: Validator[], { settings, arguments: own }: TestCase): InputValidator[] {
  const given = settings.inputArguments;
  const wordsFor = (path: string): string[] => {
    if (Array.isArray(given)) return given;
    const byName = new Map(given.name ? [[given.name[0], given.flags]] : Object.entries(given));
    return byName.get(basename(path)) ?? byName.get(parse(path).name) ?? [];
  };
  return all.map(({ path, program }) => ({
    program,
    protocol: 'kattis',
    arguments: unlessEmpty([...wordsFor(path), ...own]),
  }));
}

/** A group's cases share their settings, but for the arguments of a solution, which input validators get too. */
export function groupChecksOf(pack: Package, judges: Judges, { path, cases: [first] }: FlatGroup): Checks {
  const own = first.settings.outputArguments;
  const words = [...judges.flags, ...own];
  const validators = unlessEmpty(validatorsFor(judges.inputValidators, first));
  if (judges.hasOutputValidator) return { arguments: unlessEmpty(words), validators };
  const checker = defaultValidator(words, (cause) => pack.complain(own.length > 0 ? path : METADATA, cause));
  return { checker, validators };
}

export function casesOf(pack: Package, judges: Judges, group: FlatGroup): CaseFiles[] {
  const usual = JSON.stringify(validatorsFor(judges.inputValidators, group.cases[0]));
  const names = new Set<string>();
  return group.cases.map((item) => {
    const { path, hasAnswer, hint } = item;
    const validators = validatorsFor(judges.inputValidators, item);
    const files = filesOf(pack, `${path}.files`).map((file) => [file.slice(`${path}.files/`.length), { file }]);
    if (judges.converses && files.length + item.arguments.length > 0)
      pack.refuse('data', 'args or .files in an interactive or multi-pass problem');
    const isUnchecked = files.length > 0 && judges.inputValidators.length > 0;
    if (isUnchecked) pack.leaveOut('input validators are not run on cases that have .files', [path]);
    // The cases a/b and a-b would have one name.
    let name = path.slice(group.path.length + 1).replaceAll('/', '-');
    while (names.has(name)) name += '-again';
    names.add(name);
    return {
      name,
      input: { file: `${path}.in` },
      arguments: unlessEmpty(item.arguments),
      files: files.length > 0 ? Object.fromEntries(files) : undefined,
      output: hasAnswer ? { file: `${path}.ans` } : undefined,
      hint,
      validators: isUnchecked ? [] : JSON.stringify(validators) === usual ? undefined : validators,
    };
  });
}
