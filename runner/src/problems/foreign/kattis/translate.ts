/** Kattis/ICPC problem packages: the legacy, 2023-07-draft and 2025-09 dialects. */

import { basename, parse } from 'node:path';
import type { Languages } from '../../../languages/languages.ts';
import type { InputValidator } from '../../../model/problem.ts';
import type { GroupSettings } from '../../problem-schema.ts';
import type { CaseFiles, Translation } from '../translation.ts';
import { type CaseSettings, readData, SAMPLE, SECRET } from './data.ts';
import { defaultValidator } from './flags.ts';
import { limitsOf } from './limits.ts';
import { Package } from './package.ts';
import { filesOf, findInputValidators, findOutputValidator } from './programs.ts';
import { HIGHEST_SCORE, type Metadata, metadataSchema } from './schemas.ts';
import {
  aggregatedGroups,
  type FlatGroup,
  hasGraderSettings,
  isAlike,
  legacyGroups,
  passFailGroups,
} from './scoring.ts';
import { findSolutions } from './submissions.ts';

const METADATA = 'problem.yaml';
const KINDS = ['pass-fail', 'scoring', 'interactive', 'default', 'custom'];
const UNSUPPORTED_FOLDERS = { include: 'files that are added to submissions', static_validator: 'static validation' };
const PROGRAM_FOLDERS = ['input_validators', 'output_validator', 'output_validators', 'submissions'];

function titleOf({ name }: Metadata): string | undefined {
  return typeof name === 'object' ? (name.en ?? Object.values(name)[0]) : name;
}

export function kattisTitle(dir: string): string | undefined {
  return titleOf(new Package(dir).yaml(METADATA, metadataSchema));
}

function refuseFeatures(pack: Package, metadata: Metadata): void {
  for (const key of ['type', 'validation'] as const)
    for (const kind of metadata[key] ?? [])
      if (!KINDS.includes(kind)) pack.refuse(METADATA, `"${kind}" problems (${key})`);
  if ((metadata.grading ?? metadata.scoring)?.objective === 'min') pack.refuse(METADATA, 'objective: min');
  if (metadata.languages?.some((id) => id !== 'all')) pack.refuse(METADATA, 'a list of allowed languages (languages)');
  if (metadata.allow_file_writing) pack.refuse(METADATA, 'submissions that write files (allow_file_writing)');
  for (const [folder, feature] of Object.entries(UNSUPPORTED_FOLDERS))
    if (pack.list(folder).length > 0) pack.refuse(folder, feature);
  const constants = Object.keys(metadata.constants ?? {});
  if (constants.length === 0) return;
  const settings = filesOf(pack, 'data').filter((path) => path.endsWith('.yaml'));
  for (const path of [...PROGRAM_FOLDERS.flatMap((folder) => filesOf(pack, folder)), ...settings]) {
    const used = [...(pack.text(path) ?? '').matchAll(/\{\{(\w+)(\.\w+)?\}\}/g)].find(([, name]) =>
      constants.includes(name),
    );
    if (used) pack.refuse(path, `filling in constants, such as ${used[0]}`);
  }
}

function validatorsFor(programs: string[], given: CaseSettings['inputArguments']): InputValidator[] | undefined {
  const wordsFor = (program: string): string[] => {
    if (Array.isArray(given)) return given;
    const byName = new Map(given.name ? [[given.name[0], given.flags]] : Object.entries(given));
    return byName.get(basename(program)) ?? byName.get(parse(program).name) ?? [];
  };
  if (programs.length === 0) return undefined;
  return programs.map((program) => ({ program, protocol: 'kattis', arguments: unlessEmpty(wordsFor(program)) }));
}

function unlessEmpty(words: string[]): string[] | undefined {
  return words.length > 0 ? words : undefined;
}

/** Takes a setting out of the groups if they all agree on it. */
function hoist<Key extends keyof GroupSettings>(groups: GroupSettings[], key: Key): GroupSettings[Key] | undefined {
  const shared = groups[0][key];
  if (groups.some((group) => JSON.stringify(group[key]) !== JSON.stringify(shared))) return undefined;
  for (const group of groups) delete group[key];
  return shared;
}

function readGroups(pack: Package, isScoring: boolean, isLegacy: boolean): FlatGroup[] {
  const root = readData(pack);
  const [sample, secret] = [SAMPLE, SECRET].map((path) => root.folders.find((folder) => folder.path === path));
  if (!secret) return pack.complain(SECRET, 'there are no test cases here') ?? [];
  if (!isScoring) return passFailGroups(root.folders);
  const groups =
    isLegacy || hasGraderSettings(root)
      ? legacyGroups(pack, root, secret, sample)
      : aggregatedGroups(pack, secret, sample);
  for (const group of groups) {
    if (group.cases.some((item) => !isAlike(item, group.cases[0])))
      pack.refuse(group.path, 'validator arguments or full_feedback that differ within a scored group');
    if (groups.some((other) => other !== group && other.name === group.name))
      pack.complain(group.path, `two groups would be called "${group.name}"`);
  }
  return groups;
}

function caseFilesOf(pack: Package, { path: folder, cases }: FlatGroup, isInteractive: boolean): CaseFiles[] {
  return cases.map(({ path, hasAnswer, hint }) => {
    if (!hasAnswer && !isInteractive) pack.complain(`${path}.in`, 'this input has no .ans file');
    return {
      name: path.slice(folder.length + 1).replaceAll('/', '-'),
      input: { file: `${path}.in` },
      output: hasAnswer ? { file: `${path}.ans` } : undefined,
      hint,
    };
  });
}

/** A validator may write any score.txt for a sample, which is worth nothing. */
function fullScoreOf({ points, scoring, cases }: FlatGroup): number {
  return points ? points / (scoring === 'each' ? cases.length : 1) : HIGHEST_SCORE;
}

export function translateKattis(dir: string, languages: Languages): Translation {
  const pack = new Package(dir);
  const metadata = pack.yaml(METADATA, metadataSchema);
  pack.throwMistakes();
  refuseFeatures(pack, metadata);
  const kinds = [...(metadata.type ?? []), ...(metadata.validation ?? [])];
  const [isScoring, isInteractive] = [kinds.includes('scoring'), kinds.includes('interactive')];
  const isLegacy = (metadata.problem_format_version ?? 'legacy').startsWith('legacy');
  const limits = limitsOf(pack, metadata.limits);

  const program = findOutputValidator(pack, languages);
  if (!program && (isInteractive || kinds.includes('custom')))
    pack.complain(METADATA, 'the package has no output validator, but needs one');
  if (program && isLegacy && !isInteractive && !kinds.includes('custom'))
    pack.complain(METADATA, `there is an output validator, ${program}, but no "validation: custom"`);
  const inputValidators = findInputValidators(pack, languages);

  const flat = readGroups(pack, isScoring, isLegacy);
  const groups = flat.map((group): GroupSettings => {
    const { path, cases, points, scoring, needs } = group;
    const { outputArguments, inputArguments, isPublic } = cases[0].settings;
    const words = [...(metadata.validator_flags ?? []), ...outputArguments];
    return {
      points,
      scoring,
      needs,
      public: isPublic,
      sample: isPublic && path.startsWith(SECRET) ? false : undefined,
      checker: program
        ? undefined
        : defaultValidator(words, (cause) => pack.complain(outputArguments.length > 0 ? path : METADATA, cause)),
      arguments: program ? unlessEmpty(words) : undefined,
      fullScore: program && isScoring ? fullScoreOf(group) : undefined,
      validators: validatorsFor(inputValidators, inputArguments),
    };
  });
  const cases = Object.fromEntries(flat.map((group) => [group.name, caseFilesOf(pack, group, isInteractive)]));
  const solutions = findSolutions(pack, languages, isScoring && program !== undefined);
  pack.throwMistakes();
  const tool = program && { program, protocol: 'kattis', arguments: hoist(groups, 'arguments') };
  return {
    problem: {
      title: titleOf(metadata),
      limits,
      ...(isInteractive ? { interactor: tool } : { checker: tool ?? hoist(groups, 'checker') }),
      interactions: isInteractive ? filesOf(pack, SAMPLE).filter((path) => path.endsWith('.interaction')) : undefined,
      validators: hoist(groups, 'validators'),
      groups: Object.fromEntries(flat.map(({ name }, at) => [name, groups[at]])),
      ...solutions,
    },
    cases,
    notes: pack.notes,
  };
}
