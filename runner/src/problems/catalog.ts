/** The problems of a workspace, each read only when it is needed. */
import { basename, join, resolve } from 'node:path';
import type { Languages } from '../languages/languages.ts';
import { gatherMistakes, InputError } from '../model/errors.ts';
import type { Problem, ProblemName } from '../model/problem.ts';
import { didYouMean } from '../model/suggest.ts';
import type { Cache } from '../storage/cache.ts';
import { isFolder, shownPath } from '../storage/files.ts';
import { INSTALL_DIR } from '../storage/install.ts';
import { looksLikeProblem, visibleNames } from './folder.ts';
import { ProblemReader } from './reader.ts';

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
  private readonly reader: ProblemReader;

  constructor(dir: string | undefined, languages: Languages, cache: Cache) {
    this.dir = dir;
    this.reader = new ProblemReader(languages, cache);
  }

  names(): Promise<ProblemName[]> {
    return gatherMistakes(problemDirs(this.dir).map((dir) => () => this.reader.name(dir)));
  }

  /** By id or alias in the workspace, as a folder, or among the bundled problems. */
  async find(wanted: string): Promise<ProblemName> {
    const id = wanted.normalize().replace(/\/+$/, '');
    const byId = (parent: string | undefined): string | undefined =>
      problemDirs(parent).find((dir) => basename(dir).normalize() === id);
    const asFolder =
      isFolder(wanted) && (wanted.includes('/') || looksLikeProblem(wanted)) ? resolve(wanted) : undefined;
    const dir = byId(this.dir) ?? asFolder ?? byId(BUNDLED_PROBLEMS);
    if (dir) return this.reader.name(dir);
    const read = await Promise.allSettled(
      [this.dir, BUNDLED_PROBLEMS].flatMap(problemDirs).map((other) => this.reader.name(other)),
    );
    const all = read.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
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

  async findAll(wanted: string[]): Promise<ProblemName[]> {
    const found = await gatherMistakes(wanted.map((one) => () => this.find(one)));
    return found.filter(({ id }, at) => found.findIndex((other) => other.id === id) === at);
  }

  load(names: ProblemName[]): Promise<Problem[]> {
    return gatherMistakes(
      names.map(
        ({ dir }) =>
          () =>
            this.reader.problem(dir),
      ),
    );
  }
}
