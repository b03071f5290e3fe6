import { join, resolve } from 'node:path';
import type { Languages } from '../languages/languages.ts';
import { leavesOf } from '../model/case.ts';
import type { Problem, ProblemName } from '../model/problem.ts';
import type { Cache } from '../storage/cache.ts';
import { stampOf, statOrNothing } from '../storage/files.ts';
import { hashOf } from '../storage/hash.ts';
import { BUILD_ID } from '../storage/install.ts';
import {
  findYaml,
  foreignFormatOf,
  isPackageZip,
  LANGUAGES_FILE,
  PROVIDED,
  providedNames,
  SOLUTIONS,
  stampOfFolder,
  visibleNames,
} from './folder.ts';
import { withPythonAtHand } from './pypy.ts';

/** The files and programs that a problem names, wherever in it they stand. */
function namedFiles(problem: Problem): string[] {
  type Naming = { file?: string; program?: string; command?: unknown[] };
  const namesAFile = (part: Naming): part is Naming =>
    typeof (part.file ?? part.program) === 'string' || Array.isArray(part.command);
  const withoutParameters = problem.groups.map(({ cases, ...group }) => [
    group,
    cases.map((spec) => ('generate' in spec.input ? { ...spec, input: '' } : spec)),
  ]);
  return leavesOf<Naming>({ ...problem, groups: withoutParameters }, namesAFile).map(
    ({ file, program, command }) => file ?? program ?? String(command?.[0]),
  );
}

/** Keeps what it has read in the cache, so that an unchanged problem needs no parser at all. */
export class ProblemReader {
  private readonly languages: Languages;
  private readonly cache: Cache;
  /** The zip file that each unpacked folder came from. */
  private readonly zips = new Map<string, string>();

  constructor(languages: Languages, cache: Cache) {
    this.languages = languages;
    this.cache = cache;
  }

  /** Reads a folder, or a copy of a zip file. */
  private async readAt<T>(path: string, read: (dir: string) => Promise<T>): Promise<T> {
    if (!isPackageZip(path)) return read(path);
    return (await import('./foreign/unpack.ts')).withUnpacked(path, this.cache, (dir) => {
      this.zips.set(dir, path);
      return read(dir);
    });
  }

  private async kept<T>(
    what: string,
    dir: string,
    stillHolds: (value: T) => boolean,
    read: (parser: typeof import('./load.ts')) => T,
  ): Promise<T> {
    const stamps = ['problem', 'cases'].map((stem) => stampOf(findYaml(dir, stem) ?? ''));
    const state = hashOf(
      BUILD_ID,
      stamps,
      what === 'problem' && foreignFormatOf(dir) && [stampOfFolder(dir), stampOf(join(dir, LANGUAGES_FILE))],
      [dir, join(dir, SOLUTIONS)].map(visibleNames),
      // What these files hold tells which of them starts the program.
      providedNames(dir).length > 0 && [PROVIDED, SOLUTIONS].map((name) => stampOfFolder(join(dir, name))),
      this.languages.all.map(({ extensions }) => extensions),
    );
    const key = hashOf(what, dir);
    const known = this.cache.readJson<{ state: string; value: T }>('cases', key);
    if (known?.state === state && stillHolds(known.value)) return known.value;
    const value = read(await import('./load.ts'));
    this.cache.writeJson('cases', key, { state, value });
    return value;
  }

  /** Where problem.yaml has a mistake its aliases are unknown, so no file could be matched safely: that is thrown. */
  name(path: string): Promise<ProblemName> {
    return this.readAt(path, (dir) =>
      this.kept(
        'name',
        dir,
        () => true,
        ({ readProblemName, loadProblem }) => readProblemName(dir, this.languages) ?? loadProblem(dir, this.languages),
      ),
    );
  }

  problem(folder: string): Promise<Problem> {
    const zip = this.zips.get(folder);
    return this.readAt(zip ?? folder, async (dir) => {
      const isWhole = (problem: Problem): boolean =>
        namedFiles(problem).every((name) => statOrNothing(resolve(dir, name)));
      const problem = await this.kept('problem', dir, isWhole, ({ loadProblem }) => loadProblem(dir, this.languages));
      return { ...withPythonAtHand(problem, this.languages), zip };
    });
  }
}
