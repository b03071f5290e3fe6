/** Kattis/ICPC problem packages: the legacy, 2023-07-draft and 2025-09 dialects. */

import { basename, parse } from 'node:path';
import type { Languages } from '../../../languages/languages.ts';
import type { InputValidator } from '../../../model/problem.ts';
import type { GroupSettings } from '../../problem-schema.ts';
import type { CaseFiles, Translation } from '../translation.ts';
import { type CaseSettings, readData, SAMPLE, SECRET } from './data.ts';
import { defaultValidator } from './flags.ts';
import { checkGenerated } from './generated.ts';
import { readGrading } from './grading.ts';
import { limitsOf } from './limits.ts';
import { METADATA, readMetadata, titleOf } from './metadata.ts';
import { Package } from './package.ts';
import { filesOf, findInputValidators, findOutputValidator } from './programs.ts';
import { isLegacyDialect, type Metadata, metadataSchema } from './schemas.ts';
import type { FlatGroup } from './scoring.ts';
import { findSolutions } from './submissions.ts';

const KINDS = ['pass-fail', 'scoring', 'interactive', 'default', 'custom', 'score'];

export function kattisTitle(dir: string): string | undefined {
  const pack = new Package(dir);
  return titleOf(pack, pack.yaml(METADATA, metadataSchema));
}

function refuseFeatures(pack: Package, metadata: Metadata): void {
  for (const key of ['type', 'validation'] as const)
    for (const kind of metadata[key] ?? [])
      if (!KINDS.includes(kind)) pack.refuse(METADATA, `"${kind}" problems (${key})`);
  if (metadata.languages?.some((id) => id !== 'all')) pack.refuse(METADATA, 'a list of allowed languages (languages)');
  if (metadata.allow_file_writing) pack.refuse(METADATA, 'submissions that write files (allow_file_writing)');
  if (pack.list('static_validator').length > 0) pack.refuse('static_validator', 'static validation');
  if (pack.list('include').length > 0) pack.refuse('include', 'files that are added to submissions');
  const PROGRAM_FOLDERS = ['input_validators', 'output_validator', 'output_validators', 'submissions'];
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

function caseFilesOf({ path: folder, cases }: FlatGroup): CaseFiles[] {
  return cases.map(({ path, hasAnswer, hint }) => {
    return {
      name: path.slice(folder.length + 1).replaceAll('/', '-'),
      input: { file: `${path}.in` },
      output: hasAnswer ? { file: `${path}.ans` } : undefined,
      hint,
    };
  });
}

export function translateKattis(dir: string, languages: Languages): Translation {
  const pack = new Package(dir);
  const metadata = readMetadata(pack);
  refuseFeatures(pack, metadata);
  const kinds = [...(metadata.type ?? []), ...(metadata.validation ?? [])];
  const [isScoring, isInteractive] = [kinds.includes('scoring'), kinds.includes('interactive')];
  const isLegacy = isLegacyDialect(metadata);
  const limits = limitsOf(pack, metadata.limits ?? {}, isLegacy, languages);

  const program = findOutputValidator(pack, metadata, languages);
  const inputValidators = findInputValidators(pack, languages);

  const root = readData(pack, !isInteractive);
  checkGenerated(pack, root, isScoring);
  if (
    root.cases.some((item) => item.arguments.length > 0) ||
    filesOf(pack, 'data').some((path) => path.includes('.files/'))
  )
    pack.refuse('data', 'args and .files');
  const { groups: flat, grader, verdict } = readGrading(pack, metadata, root, languages);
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
      fullScore: program ? group.fullScore : undefined,
      validators: validatorsFor(inputValidators, inputArguments),
    };
  });
  const cases = Object.fromEntries(flat.map((group) => [group.name, caseFilesOf(group)]));
  const solutions = findSolutions(pack, languages, { isLegacy, isScoring, groups: flat, cases });
  pack.throwMistakes();
  const tool = program && { program, protocol: 'kattis', arguments: hoist(groups, 'arguments') };
  return {
    problem: {
      title: titleOf(pack, metadata),
      limits,
      ...(isInteractive ? { interactor: tool } : { checker: tool ?? hoist(groups, 'checker') }),
      interactions: isInteractive ? filesOf(pack, SAMPLE).filter((path) => path.endsWith('.interaction')) : undefined,
      validators: hoist(groups, 'validators'),
      groups: Object.fromEntries(flat.map(({ name }, at) => [name, groups[at]])),
      grader,
      verdict,
      ...solutions,
    },
    cases,
    notes: pack.notes,
  };
}
