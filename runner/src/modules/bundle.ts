import { readFileSync, rmSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { esbuildBinary } from '../languages/javascript/esbuild.ts';
import { JudgeError } from '../model/errors.ts';
import type { Cache } from '../storage/cache.ts';
import { isFile, shownPath, stampOf } from '../storage/files.ts';
import { hashBytes, hashOf } from '../storage/hash.ts';
import { BUILD_ID } from '../storage/install.ts';
import { decodeText } from '../storage/text.ts';
import type { Module } from './tasks.ts';

interface Receipt {
  hash: string;
  /** Each file that went into the bundle, with its stamp. */
  inputs: [string, string][];
  readsFiles: boolean;
}

async function runEsbuild(cache: Cache, dir: string, path: string): Promise<Receipt> {
  const work = cache.scratchFolder();
  const stamp = stampOf(path);
  const options = [
    '--bundle',
    '--platform=node',
    '--format=cjs',
    '--target=node20',
    '--log-level=error',
    '--loader=ts',
    '--tsconfig-raw={}',
    '--sourcemap=inline',
    '--sources-content=false',
    `--sourcefile=${relative(dirname(path), path)}`,
    `--define:import.meta.url=${JSON.stringify(pathToFileURL(path).href)}`,
    `--define:import.meta.dirname=${JSON.stringify(dirname(path))}`,
    `--metafile=${join(work, 'meta.json')}`,
    `--outfile=${join(work, 'module.cjs')}`,
  ];
  const { execa } = await import('execa');
  // The entry goes in as text, so that one saved as UTF-16 works too.
  const built = await execa(esbuildBinary(), options, {
    cwd: dirname(path),
    input: decodeText(readFileSync(path)),
    reject: false,
  });
  if (built.failed) throw new JudgeError(`${shownPath(path)} does not compile:\n${built.stderr || built.shortMessage}`);
  const code = readFileSync(join(work, 'module.cjs'), 'utf8');
  // The source map holds paths, which say nothing about what the module does.
  const hash = hashBytes(withoutSourceMap(code));
  const imported = Object.keys(JSON.parse(readFileSync(join(work, 'meta.json'), 'utf8')).inputs).map((input) =>
    resolve(dirname(path), input),
  );
  cache.publish(join(work, 'module.cjs'), 'modules', `${hashOf(hash, dir, path)}.cjs`);
  rmSync(work, { recursive: true });
  return {
    hash,
    inputs: [[path, stamp], ...imported.map((input): [string, string] => [input, stampOf(input)])],
    readsFiles: /["'](node:)?(fs|fs\/promises|child_process)["']/.test(code),
  };
}

async function bundled(cache: Cache, dir: string, name: string): Promise<[Module, Receipt]> {
  const path = resolve(dir, name);
  const key = hashOf(BUILD_ID, path);
  const bundleOf = ({ hash }: Receipt): string => cache.path('modules', `${hashOf(hash, dir, path)}.cjs`);
  let receipt = cache.readJson<Receipt>('modules', key);
  if (!receipt?.inputs.every(([input, stamp]) => stampOf(input) === stamp) || !isFile(bundleOf(receipt))) {
    receipt = await runEsbuild(cache, dir, path);
    cache.writeJson('modules', key, receipt);
  }
  const { hash, readsFiles } = receipt;
  return [{ hash, bundle: bundleOf(receipt), dir, readsFiles, shown: shownPath(path) }, receipt];
}

/** Bundles one of a problem's own files, which is trusted, unless nothing that went into it has changed. */
export async function bundleModule(cache: Cache, dir: string, name: string): Promise<Module> {
  return (await bundled(cache, dir, name))[0];
}

/** The paths of a module and of all that it imports. */
export async function bundledFiles(cache: Cache, dir: string, name: string): Promise<string[]> {
  return (await bundled(cache, dir, name))[1].inputs.map(([path]) => path);
}

export function withoutSourceMap(code: string): string {
  return code.slice(0, code.lastIndexOf('//# sourceMappingURL='));
}
