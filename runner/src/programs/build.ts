import { readFileSync, rmSync } from 'node:fs';
import { extname, join, parse } from 'node:path';
import { type Artifact, type Build, type Language, OUT } from '../languages/language.ts';
import type { Signature } from '../model/signature.ts';
import { CompileError, type Sources } from '../model/submission.ts';
import { naturalOrder } from '../model/units.ts';
import type { Cache } from '../storage/cache.ts';
import { SealedFolder } from '../storage/sealed.ts';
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
  /** Its own, and the shared ones that it needs to run. */
  folders: SealedFolder[];
}

interface Receipt {
  artifact: Artifact;
  shared: string[];
}

const RECEIPT = `${OUT}/receipt.json`;

/** Names that mark a file as the one to start from, best first. */
const ENTRY_NAMES = ['main', '__main__', 'solution', 'index', 'program', 'app'];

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

function receiptIn({ dir }: SealedFolder): Receipt {
  return JSON.parse(readFileSync(join(dir, RECEIPT), 'utf8'));
}

export function findBuilt(cache: Cache, key: string): Built | undefined {
  const own = SealedFolder.find(cache.path('builds', key));
  if (!own) return undefined;
  const { artifact, shared } = receiptIn(own);
  const folders = [own, ...shared.map(SealedFolder.find)];
  if (folders.every((folder) => folder !== undefined)) return { dir: own.dir, artifact, folders };
  rmSync(own.dir, { recursive: true, force: true });
  return undefined;
}

/** Builds in a folder of its own, which enters the cache only when it is complete. */
export async function buildAfresh(yard: Yard, blueprint: Blueprint): Promise<Built> {
  const folder = new SolutionFolder(yard, blueprint);
  const own = await folder.publish('builds', blueprint.key, async () => {
    const artifact = await blueprint.language.build(folder);
    const receipt: Receipt = { artifact, shared: folder.sharedWithRuns.map(({ dir }) => dir) };
    folder.write(RECEIPT, JSON.stringify(receipt));
  });
  return { dir: own.dir, artifact: receiptIn(own).artifact, folders: [own, ...folder.sharedWithRuns] };
}
