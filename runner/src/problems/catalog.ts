/** The problems of a workspace, each read only when it is needed. */
import { realpathSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Languages } from '../languages/languages.ts';
import { gatherMistakes, InputError } from '../model/errors.ts';
import type { Problem, ProblemName } from '../model/problem.ts';
import { didYouMean } from '../model/suggest.ts';
import type { Cache } from '../storage/cache.ts';
import { isFolder, shownPath } from '../storage/files.ts';
import { INSTALL_DIR } from '../storage/install.ts';
import { memo } from '../storage/memo.ts';
import { idAt, isPackageZip, looksLikeProblem, visibleNames } from './folder.ts';
import { isFpsFile } from './foreign/detect.ts';
import { ProblemReader } from './reader.ts';

export const BUNDLED_PROBLEMS = join(INSTALL_DIR, 'problems');

function problemDirs(parent: string | undefined): string[] {
  if (!parent) return [];
  const paths = visibleNames(parent)
    .map((name) => join(parent, name))
    .filter(looksLikeProblem);
  // A zip file that was unpacked or imported beside itself gives way to the folder.
  return paths.filter((path) => !isPackageZip(path) || !paths.includes(join(parent, idAt(path))));
}

export class Catalog {
  readonly dir?: string;
  private readonly reader: ProblemReader;
  private readonly noted = new Set<string>();
  private readonly onNote?: (note: string) => void;

  constructor(dir: string | undefined, languages: Languages, cache: Cache, onNote?: (note: string) => void) {
    this.onNote = onNote;
    this.dir = dir;
    this.reader = new ProblemReader(languages, cache);
  }

  names(): Promise<ProblemName[]> {
    return gatherMistakes(problemDirs(this.dir).map((dir) => () => this.reader.name(dir)));
  }

  /** By id or alias in the workspace, as a folder or zip file, or among the bundled problems. */
  async find(wanted: string): Promise<ProblemName> {
    const id = wanted.normalize().replace(/\/+$/, '');
    const byId = (parent: string | undefined): string | undefined =>
      problemDirs(parent).find((dir) => idAt(dir) === id);
    const asFolder =
      (isFolder(wanted) && wanted.includes('/')) || looksLikeProblem(wanted) || isFpsFile(wanted)
        ? resolve(wanted)
        : undefined;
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
    const byId = new Map<string, ProblemName>();
    for (const [at, name] of found.entries()) {
      const first = memo(byId, name.id, () => name);
      if (realpathSync(first.dir) !== realpathSync(name.dir))
        throw new InputError(
          `${wanted[found.indexOf(first)]} and ${wanted[at]} are both called "${name.id}"; name one at a time, or rename one`,
        );
    }
    return [...byId.values()];
  }

  async load(names: ProblemName[]): Promise<Problem[]> {
    const problems = await gatherMistakes(
      names.map(
        ({ dir }) =>
          () =>
            this.reader.problem(dir),
      ),
    );
    const idsByNote = new Map<string, string[]>();
    for (const { id, notes = [] } of problems)
      for (const note of notes) {
        if (!this.noted.has(`${id}: ${note}`)) memo(idsByNote, note, () => []).push(id);
        this.noted.add(`${id}: ${note}`);
      }
    for (const [note, ids] of idsByNote) this.onNote?.(`${ids.join(', ')}: ${note}`);
    return problems;
  }
}
