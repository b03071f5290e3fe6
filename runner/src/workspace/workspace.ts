import { dirname, join, resolve } from 'node:path';
import { Languages } from '../languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../languages/registry.ts';
import { InputError } from '../model/errors.ts';
import type { ProblemName } from '../model/problem.ts';
import { Catalog } from '../problems/catalog.ts';
import { findYaml } from '../problems/folder.ts';
import { commandCache } from '../storage/command-cache.ts';
import { isFolder, isWithin, shownPath } from '../storage/files.ts';
import type { Collection, Matching } from '../submissions/collection.ts';
import { ProblemIndex } from '../submissions/names.ts';
import { readPaths } from '../submissions/paths.ts';

export interface WorkspaceOptions {
  problemsDir?: string;
  problem?: string;
  only?: string[];
  language?: string;
}

export interface Workspace {
  /** The nearest folder that has problems/, if there is one. */
  root?: string;
  /** Outside a workspace, the problem in whose folder the command was given. */
  currentProblem?: string;
  /** In a student's folder, the problem that every solution is for. */
  studentProblem?: string;
  languages: Languages;
  catalog: Catalog;
}

/** The problems that a command works on, and all that a file's name may refer to. */
export interface Selection {
  inPlay: ProblemName[];
  known: ProblemName[];
  matching: Matching;
}

function findUpwards(isWanted: (dir: string) => unknown, dir = process.cwd()): string | undefined {
  if (isWanted(dir)) return dir;
  return dirname(dir) === dir ? undefined : findUpwards(isWanted, dirname(dir));
}

function findRoot(): string | undefined {
  return findUpwards((dir) => isFolder(join(dir, 'problems')));
}

/** Never from a solution's path: a problem's files are trusted, and a submission could bring its own. */
function findCurrentProblem(): string | undefined {
  return findUpwards(
    (dir) => findYaml(dir, 'cases') || (findYaml(dir, 'problem') && isFolder(join(dir, 'data/secret'))),
  );
}

/** Where a new problem goes. Outside a workspace, that makes one of the current folder. */
export function problemsDirFor({ problemsDir }: WorkspaceOptions): string {
  return problemsDir ?? join(findRoot() ?? process.cwd(), 'problems');
}

/** Whether a new problem is the first thing in a workspace. */
export function startsWorkspace({ problemsDir }: WorkspaceOptions): boolean {
  return problemsDir === undefined && findRoot() === undefined;
}

export function dataDirFor({ data }: { data?: string }): string {
  return resolve(data ?? join(findRoot() ?? process.cwd(), 'umpire-data'));
}

export function classDirOf({ root }: Workspace): string | undefined {
  return [join(root ?? process.cwd(), 'submissions')].find(isFolder);
}

export async function readWorkspace(
  { problemsDir, language }: WorkspaceOptions,
  onNote?: (note: string) => void,
): Promise<Workspace> {
  if (problemsDir !== undefined && !isFolder(problemsDir))
    throw new InputError(`--problems-dir ${problemsDir}: no such folder`);
  const root = findRoot();
  const settings = findYaml(root ?? process.cwd(), 'umpire');
  const own = settings
    ? (await import('../problems/umpire-file.ts')).readUmpireFile(settings, BUILT_IN_LANGUAGES)
    : undefined;
  const all = new Languages(own?.languages ?? BUILT_IN_LANGUAGES);
  const languages = language === undefined ? all : all.preferring(language);
  return {
    root,
    currentProblem: root === undefined && problemsDir === undefined ? findCurrentProblem() : undefined,
    studentProblem: own?.problem,
    languages,
    catalog: new Catalog(
      problemsDir === undefined ? root && join(root, 'problems') : resolve(problemsDir),
      languages,
      commandCache(),
      onNote,
    ),
  };
}

export async function selectProblems(
  { catalog, languages, currentProblem, studentProblem }: Workspace,
  { only, problem = only ? undefined : (currentProblem ?? studentProblem) }: WorkspaceOptions,
  latestOnly = false,
): Promise<Selection> {
  const wanted = problem === undefined ? only : [problem];
  const chosen = wanted && (await catalog.findAll(wanted));
  const listed = problem === undefined ? await catalog.names() : [];
  const inPlay = chosen ?? listed;
  if (inPlay.length === 0) {
    throw new InputError(
      catalog.dir
        ? `${shownPath(catalog.dir)} holds no problem: a problem is a folder with a cases.yaml`
        : 'there is no problems/ folder here or above: name a problem with --problem, start one with "umpire new", or lay out the examples with "umpire init"',
    );
  }
  const known = [...inPlay, ...listed.filter(({ id }) => !inPlay.some((other) => other.id === id))];
  const matching = {
    languages,
    index: new ProblemIndex(known),
    inPlay: inPlay.map(({ id }) => id),
    forced: problem !== undefined,
    latestOnly,
  };
  return { inPlay, known, matching };
}

/** The solutions that paths on the command line mean. */
export async function solutionsAt(
  paths: string[],
  workspace: Workspace,
  { known, matching }: Selection,
  reportsDir?: string,
): Promise<Collection> {
  const owners = await workspace.catalog.load(
    known.filter(({ dir }) => paths.some((path) => isWithin(resolve(path), dir))),
  );
  return readPaths(paths, { classDir: classDirOf(workspace), reportsDir, problems: known, owners }, matching);
}
