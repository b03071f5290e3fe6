/** The tree of test cases under data/. */
import { basename, join } from 'node:path';
import { isFolder } from '../../../storage/files.ts';
import type { Package } from './package.ts';
import { caseSchema, type GroupFile, groupSchema } from './schemas.ts';

/** Settings that a package may give each case, but that all cases in one of Umpire's groups must share. */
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

function readCase(pack: Package, path: string, inherited: GroupFile): TestCase {
  const isGroupFile = ['testdata', 'test_group'].includes(basename(path));
  const { hint, ...own } = isGroupFile ? { hint: undefined } : pack.yaml(`${path}.yaml`, caseSchema);
  const settings: GroupFile = { ...inherited, ...own };
  if ('args' in own && own.args?.length) pack.refuse(`${path}.yaml`, 'command-line arguments for submissions (args)');
  return {
    path,
    hasAnswer: pack.has(`${path}.ans`),
    hint: hint ?? pack.text(`${path}.hint`)?.trim(),
    settings: {
      outputArguments: settings.output_validator_args ?? settings.output_validator_flags ?? [],
      inputArguments: settings.input_validator_args ?? settings.input_validator_flags ?? [],
      isPublic: settings.full_feedback ?? path.startsWith(`${SAMPLE}/`),
    },
  };
}

export function readData(pack: Package, path = 'data', above: GroupFile = {}): DataFolder {
  const file = [`${path}/test_group.yaml`, `${path}/testdata.yaml`].find((name) => pack.has(name)) ?? path;
  const own = pack.yaml(file, groupSchema);
  const folder: DataFolder = { path, file, own, inherited: { ...above, ...own }, folders: [], cases: [] };
  if (own.args?.length) pack.refuse(file, 'command-line arguments for submissions (args)');
  if (own.grading === 'custom') pack.refuse(file, 'custom graders (grading: custom)');
  if (own.static_validation_score !== undefined) pack.refuse(file, 'static validation (static_validation_score)');
  const unused: string[] = [];
  for (const entry of pack.list(path)) {
    const isInner = isFolder(join(pack.dir, entry));
    if (path === 'data' && entry !== SAMPLE && entry !== SECRET) {
      if (isInner || entry.endsWith('.in')) unused.push(entry);
    } else if (isInner && entry.endsWith('.files')) pack.refuse(entry, 'files for submissions to read (.files)');
    else if (isInner && entry.split('/').length > MAX_DEPTH)
      pack.refuse(entry, `folders nested over ${MAX_DEPTH} deep`);
    else if (isInner) {
      const inner = readData(pack, entry, folder.inherited);
      if (inner.cases.length > 0) folder.folders.push(inner);
      folder.cases = folder.cases.concat(inner.cases);
    } else if (entry.endsWith('.in')) folder.cases.push(readCase(pack, entry.slice(0, -3), folder.inherited));
    else if (entry.endsWith('.ans') && path !== SAMPLE && !pack.has(entry.replace(/ans$/, 'in')))
      pack.complain(entry, 'this answer has no .in file');
  }
  pack.leaveOut('only data/sample and data/secret are used, not', unused);
  return folder;
}
