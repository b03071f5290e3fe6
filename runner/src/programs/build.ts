import { readFileSync, rmSync } from 'node:fs';
import { extname, join } from 'node:path';
import { type Artifact, type Build, type Harness, type Language, OUT } from '../languages/language.ts';
import { JudgeError } from '../model/errors.ts';
import type { Content } from '../model/prepared.ts';
import { CompileError, type Sources } from '../model/submission.ts';
import { naturalOrder } from '../model/units.ts';
import { isSourceOf } from '../sources/read.ts';
import type { Cache } from '../storage/cache.ts';
import { dataOf } from '../storage/content.ts';
import type { Data } from '../storage/data.ts';
import { readAll } from '../storage/data.ts';
import { SealedFolder } from '../storage/sealed.ts';
import { decodeText } from '../storage/text.ts';
import { BuildFolder, type BuildServices, buildLimitsOf } from './build-folder.ts';
import type { Installed } from './toolchains.ts';

/** What a problem adds to a solution's own sources. */
export interface Additions {
  harness?: Harness;
  provided?: Record<string, Content>;
  flags?: string[];
  /** Stands in for the sources' language. */
  language?: Language;
}

/** Everything that decides what a build makes. `key` is its hash, known without building. */
export interface BuildPlan extends Additions {
  key: string;
  language: Language;
  toolchain: Installed;
  sources: Sources;
}

/** A finished build in the cache. */
export interface Built {
  dir: string;
  artifact: Artifact;
  /** The folder that it starts in when it has no working folder. */
  start: string;
  /** Its own data files, by their names from `start`. */
  data: Record<string, Data>;
  /** Its own, and the shared ones that it needs to run. */
  folders: SealedFolder[];
  /** The author's files that it was built without. */
  leftOut: string[];
}

interface Manifest {
  artifact: Artifact;
  shared: string[];
  leftOut: string[];
  start: string;
  /** The size of each data file, by its name from `start`. */
  data: [string, number][];
}

/** A provided file that the build uses, and that a run has no need to see in its working folder. */
const LIBRARY = /\.(jar|class|o|a)$/;
const MAX_SIFTINGS = 4;
const MANIFEST = `${OUT}/manifest.json`;
/** A program that names a data file with `../` starts here, where the folder above is its own too. */
const INNER_START = `${OUT}/data/.run`;

class SolutionFolder extends BuildFolder implements Build {
  readonly sources: string[];
  readonly provided: string[];
  readonly data: Manifest['data'];
  readonly main: string;
  readonly start: string;

  constructor(
    services: BuildServices,
    { language, toolchain, sources, harness, provided = {} }: BuildPlan,
    leftOut: string[],
  ) {
    super(services, language, toolchain, buildLimitsOf(language));
    const files = sources.files.filter(({ name }) => !leftOut.includes(name));
    for (const { name, text } of files) this.write(name, text);
    this.provided = Object.keys(provided);
    const data = (sources.data ?? []).map(({ name, base64 }): [string, Buffer] => [
      name,
      Buffer.from(base64, 'base64'),
    ]);
    for (const [name, content] of Object.entries(provided)) {
      const bytes = readAll(dataOf(services.cache, content));
      if (isSourceOf(language, name)) this.write(name, decodeText(bytes));
      else if (LIBRARY.test(name)) this.write(name, bytes);
      else data.push([name, bytes]);
    }
    this.start = data.some(([name]) => name.startsWith('../')) ? INNER_START : '.';
    if (this.start === INNER_START) this.write(`${INNER_START}/.keep`, '');
    for (const [name, bytes] of data) {
      const places = new Set([join(this.start, name), ...(name.startsWith('../') ? [] : [name])]);
      for (const place of places) this.write(place, bytes);
    }
    this.data = data.map(([name, { length }]) => [name, length]);
    const compiled = [...language.extensions, ...(language.links ?? [])];
    this.sources = [...files.map(({ name }) => name), ...this.provided]
      .filter((name) => name === sources.main || compiled.includes(extname(name).toLowerCase()))
      .sort(naturalOrder);
    Object.assign(this, harness);
    this.main = sources.main;
  }

  chooseEntry<T = string>(candidates: T[], fileOf: (candidate: T) => string = String): T {
    const inMain = candidates.filter((candidate) => fileOf(candidate) === this.main);
    const [entry, ...others] = inMain.length > 0 ? inMain : candidates;
    if (!entry) throw new CompileError('no file has an entry point to start the program from');
    if (others.length === 0) return entry;
    const files = [...new Set([entry, ...others].map(fileOf))];
    throw new JudgeError(`several entry points could be the program (in ${files.join(', ')})`);
  }
}

function manifestIn({ dir }: SealedFolder): Manifest {
  return JSON.parse(readFileSync(join(dir, MANIFEST), 'utf8'));
}

function builtOf({ artifact, start, data, leftOut }: Manifest, folders: SealedFolder[]): Built {
  const { dir } = folders[0];
  const files = data.map(([name, length]) => [name, { path: join(dir, start, name), length }]);
  return { dir, artifact, start: join(dir, start), data: Object.fromEntries(files), folders, leftOut };
}

export function findBuilt(cache: Cache, key: string): Built | undefined {
  const own = SealedFolder.find(cache.path('builds', key));
  if (!own) return undefined;
  const manifest = manifestIn(own);
  const folders = [own, ...manifest.shared.map(SealedFolder.find)];
  if (folders.every((folder) => folder !== undefined)) return builtOf(manifest, folders);
  rmSync(own.dir, { recursive: true, force: true });
  return undefined;
}

/** Builds in a folder of its own, which enters the cache only when it is complete. */
async function buildWithout(services: BuildServices, plan: BuildPlan, leftOut: string[]): Promise<Built> {
  const folder = new SolutionFolder(services, plan, leftOut);
  const own = await folder.publish('builds', plan.key, async () => {
    const { language, harness } = plan;
    const sanitizer = harness?.sanitize ? language.sanitizer : undefined;
    const artifact = await (sanitizer?.build(folder, (build) => language.build(build)) ?? language.build(folder));
    const manifest: Manifest = {
      artifact,
      shared: folder.sharedWithRuns.map(({ dir }) => dir),
      leftOut,
      start: folder.start,
      data: folder.data,
    };
    folder.write(MANIFEST, JSON.stringify(manifest));
  });
  return builtOf(manifestIn(own), [own, ...folder.sharedWithRuns]);
}

/**
 * A draft that merely lay beside the solution must not fail its build. So the spare files that the compiler names are
 * left out, and then all of them, since a clash between two files may name neither. A dispensable file
 * is left out only if it is named.
 */
async function buildSifting(services: BuildServices, plan: BuildPlan, dispensable: string[]): Promise<Built> {
  const { spare = [] } = plan.sources;
  const leftOut: string[] = [];
  let first: CompileError | undefined;
  for (let attempts = 1; ; attempts++) {
    try {
      return await buildWithout(services, plan, leftOut);
    } catch (error) {
      if (!(error instanceof CompileError)) throw error;
      first ??= error;
      const lines = error.message.split('\n').map((line) => line.replace(/^\.\//, ''));
      const isKept = (name: string): boolean => !leftOut.includes(name);
      const blamed = [...spare, ...dispensable]
        .filter(isKept)
        .filter((name) => lines.some((line) => /^[:(]/.test(line.slice(name.length)) && line.startsWith(name)));
      const next = blamed.length > 0 && attempts < MAX_SIFTINGS ? blamed : [...blamed, ...spare.filter(isKept)];
      if (next.length === 0) throw first;
      leftOut.push(...next);
    }
  }
}

/** A sound file is named too when a draft clashes with it, so a dispensable one is left out only as a last resort. */
export async function buildAfresh(services: BuildServices, plan: BuildPlan): Promise<Built> {
  const { dispensable } = plan.sources;
  return buildSifting(services, plan, []).catch((error) => {
    if (!(error instanceof CompileError) || !dispensable) throw error;
    return buildSifting(services, plan, dispensable);
  });
}
