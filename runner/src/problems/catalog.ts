/** The problems of a workspace, each loaded only when it is needed. */
import { basename, join, resolve } from 'node:path';
import type { Languages } from '../languages/languages.ts';
import { gatherMistakes, InputError } from '../model/errors.ts';
import type { Problem, ProblemName } from '../model/problem.ts';
import { didYouMean } from '../model/suggest.ts';
import { isFolder, shownPath } from '../storage/files.ts';
import { INSTALL_DIR } from '../storage/install.ts';
import { looksLikeProblem, visibleNames } from './folder.ts';
import { loadProblem, readProblemName } from './load.ts';

export const BUNDLED_PROBLEMS = join(INSTALL_DIR, 'problems');

function problemDirs(parent: string | undefined): string[] {
  return parent
    ? visibleNames(parent)
        .map((name) => join(parent, name))
        .filter(looksLikeProblem)
    : [];
}

export class Catalog {
  readonly dir?: string;
  private readonly languages: Languages;
  private listed?: ProblemName[];

  constructor(dir: string | undefined, languages: Languages) {
    this.dir = dir;
    this.languages = languages;
  }

  private nameOf(dir: string): ProblemName {
    // Where problem.yaml has a mistake its aliases are unknown, so no file could be matched safely.
    return readProblemName(dir) ?? loadProblem(dir, this.languages);
  }

  async names(): Promise<ProblemName[]> {
    this.listed ??= await gatherMistakes(problemDirs(this.dir).map((dir) => () => this.nameOf(dir)));
    return this.listed;
  }

  /** By id or alias in the workspace, as a folder, or among the bundled problems. */
  find(wanted: string): ProblemName {
    const id = wanted.normalize().replace(/\/+$/, '');
    const byId = (parent: string | undefined): string | undefined =>
      problemDirs(parent).find((dir) => basename(dir).normalize() === id);
    const asFolder =
      isFolder(wanted) && (wanted.includes('/') || looksLikeProblem(wanted)) ? resolve(wanted) : undefined;
    const dir = byId(this.dir) ?? asFolder ?? byId(BUNDLED_PROBLEMS);
    if (dir) return this.nameOf(dir);
    const all = [this.dir, BUNDLED_PROBLEMS].flatMap(problemDirs).flatMap((other) => readProblemName(other) ?? []);
    const aliased = all.find(({ aliases }) => aliases.includes(id));
    if (aliased) return aliased;
    const where = this.dir ? ` in ${shownPath(this.dir)}` : '';
    throw new InputError(
      `there is no problem "${wanted}"${where}${didYouMean(
        id,
        all.map((name) => name.id),
      )}`,
    );
  }

  load(names: ProblemName[]): Promise<Problem[]> {
    return gatherMistakes(
      names.map(
        ({ dir }) =>
          () =>
            loadProblem(dir, this.languages),
      ),
    );
  }
}
