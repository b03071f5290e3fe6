import { readFileSync, rmSync } from 'node:fs';
import { extname, join, parse } from 'node:path';
import { type Artifact, type Build, type Language, OUT } from '../languages/language.ts';
import type { Signature } from '../model/signature.ts';
import { CompileError, type Sources } from '../model/submission.ts';
import { naturalOrder } from '../model/units.ts';
import type { Cache } from '../storage/cache.ts';
import { markUsed } from '../storage/prune.ts';
import type { Installed } from './toolchains.ts';
import { buildLimitsOf, Folder, type Yard } from './workshop.ts';

/** Everything that decides what a build makes. `key` is its hash, known without building. */
export interface Blueprint {
  key: string;
  language: Language;
  toolchain: Installed;
  sources: Sources;
  signature?: Signature;
}

/** A finished build in the cache. */
export interface Built {
  dir: string;
  artifact: Artifact;
  shared: string[];
}

const RECEIPT = `${OUT}/receipt.json`;

/** Names that mark a file as the one to start from, best first. */
export const ENTRY_NAMES = ['main', '__main__', 'solution', 'index', 'program', 'app'];

class SolutionFolder extends Folder implements Build {
  readonly sources: string[];
  readonly signature?: Signature;
  readonly main?: string;

  constructor(yard: Yard, { language, toolchain, sources, signature }: Blueprint) {
    super(yard, language, toolchain, buildLimitsOf(language));
    for (const { name, text } of sources.files) this.write(name, text);
    const names = sources.files.map(({ name }) => name).sort(naturalOrder);
    this.sources = names.filter(
      (name) => names.length === 1 || !language.companions?.includes(extname(name).toLowerCase()),
    );
    this.signature = signature;
    this.main = sources.main;
  }

  chooseEntry<T = string>(candidates: T[], fileOf: (candidate: T) => string = String): T {
    const preferences = [
      (): boolean => true,
      (file: string): boolean => file === this.main,
      ...ENTRY_NAMES.map((stem) => (file: string) => parse(file).name.toLowerCase() === stem),
    ];
    for (const prefers of preferences) {
      const preferred = candidates.filter((candidate) => prefers(fileOf(candidate)));
      if (preferred.length === 1) return preferred[0];
    }
    const files = [...new Set(candidates.map(fileOf))];
    if (files.length === 0) throw new CompileError('no file has an entry point to start the program from');
    throw new CompileError(
      `several entry points could be the program (in ${files.join(', ')}); hand in one, or call its file main${extname(files[0])}`,
    );
  }
}

export function findBuilt(cache: Cache, key: string): Built | undefined {
  const dir = cache.path('builds', key);
  if (!markUsed(dir)) return undefined;
  try {
    const receipt: Omit<Built, 'dir'> = JSON.parse(readFileSync(join(dir, RECEIPT), 'utf8'));
    if (receipt.shared.every(markUsed)) return { dir, ...receipt };
  } catch {
    // Part of the cache was deleted.
  }
  rmSync(dir, { recursive: true, force: true });
  return undefined;
}

/** Builds in a folder of its own, which enters the cache only when it is complete. */
export async function buildAfresh(yard: Yard, blueprint: Blueprint): Promise<Built> {
  const folder = new SolutionFolder(yard, blueprint);
  try {
    const receipt = { artifact: await blueprint.language.build(folder), shared: folder.sharedWithRuns };
    folder.write(RECEIPT, JSON.stringify(receipt));
    folder.seal();
    return { dir: yard.cache.publish(folder.dir, 'builds', blueprint.key), ...receipt };
  } finally {
    folder.discard();
  }
}
