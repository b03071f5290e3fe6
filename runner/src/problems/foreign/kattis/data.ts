/** The tree of test cases under data/. */
import { basename, join } from 'node:path';
import { isFolder } from '../../../storage/files.ts';
import type { Package } from './package.ts';
import { caseSchema, type GroupFile, groupSchema } from './schemas.ts';

/** How a case is checked and shown. The cases of one of Umpire's groups share these. */
export interface CaseSettings {
  outputArguments: string[];
  inputArguments: string[] | Record<string, string[]>;
  isPublic: boolean;
}

export interface TestCase {
  /** The path of the case's files, without their extension. */
  path: string;
  hasAnswer: boolean;
  hint?: string;
  /** A solution's command line. */
  arguments: string[];
  settings: CaseSettings;
}

export interface DataFolder {
  path: string;
  /** Its settings file, or the folder if it has none. */
  file: string;
  own: GroupFile;
  /** The folder's settings, merged with those of the folders above it. */
  inherited: GroupFile;
  folders: DataFolder[];
  /** The cases in the folder and in all below it, in judging order. */
  cases: TestCase[];
}

export const [SAMPLE, SECRET] = ['data/sample', 'data/secret'];
const MAX_DEPTH = 12;
const NO_INPUT = 'cases with no .in file';

function lacking(pack: Package, what: string, path: string): void {
  pack.lacksData = true;
  pack.leaveOut(`${what} are left out`, [path]);
}

function readCase(pack: Package, path: string, inherited: GroupFile): TestCase {
  const isGroupFile = ['testdata', 'test_group'].includes(basename(path));
  const { hint, ...own } = isGroupFile ? { hint: undefined } : pack.yaml(`${path}.yaml`, caseSchema);
  const settings: GroupFile = { ...inherited, ...own };
  return {
    path,
    hasAnswer: pack.has(`${path}.ans`),
    hint: hint ?? pack.text(`${path}.hint`)?.trim(),
    arguments: settings.args ?? [],
    settings: {
      outputArguments: settings.output_validator_args ?? settings.output_validator_flags ?? [],
      inputArguments: settings.input_validator_args ?? settings.input_validator_flags ?? [],
      isPublic: settings.full_feedback ?? path.startsWith(`${SAMPLE}/`),
    },
  };
}

/** A case that lacks its input, or an answer that is needed, is left out with a warning, as BAPCtools does. */
export function readData(pack: Package, needsAnswers: boolean, path = 'data', above: GroupFile = {}): DataFolder {
  const file = [`${path}/test_group.yaml`, `${path}/testdata.yaml`].find((name) => pack.has(name)) ?? path;
  const own = pack.yaml(file, groupSchema);
  const folder: DataFolder = { path, file, own, inherited: { ...above, ...own }, folders: [], cases: [] };
  if (own.static_validation_score !== undefined) pack.refuse(file, 'static validation (static_validation_score)');
  for (const entry of pack.list(path)) {
    const isInner = isFolder(join(pack.dir, entry));
    const stem = entry.replace(/\.(in|ans|files)$/, '');
    if (path === 'data' && entry !== SAMPLE && entry !== SECRET) {
      if (isInner || entry.endsWith('.in')) pack.leaveOut('only data/sample and data/secret are used, not', [entry]);
    } else if (isInner && entry.endsWith('.files')) {
      if (!pack.has(`${stem}.in`)) lacking(pack, NO_INPUT, stem);
    } else if (isInner && entry.split('/').length > MAX_DEPTH)
      pack.refuse(entry, `folders nested over ${MAX_DEPTH} deep`);
    else if (isInner) {
      const inner = readData(pack, needsAnswers, entry, folder.inherited);
      if (inner.cases.length > 0) folder.folders.push(inner);
      else if (inner.file !== entry && path !== 'data') lacking(pack, 'groups with no cases', entry);
      folder.cases = folder.cases.concat(inner.cases);
    } else if (stem !== entry && !pack.has(`${stem}.in`)) {
      // A sample may be there only to be shown.
      if (path !== SAMPLE || entry.endsWith('.in')) lacking(pack, NO_INPUT, stem);
    } else if (entry.endsWith('.in')) {
      if (needsAnswers && !pack.has(`${stem}.ans`)) lacking(pack, 'cases with no .ans file', stem);
      else folder.cases.push(readCase(pack, stem, folder.inherited));
    }
  }
  return folder;
}
