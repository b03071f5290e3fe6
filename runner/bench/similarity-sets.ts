/** Loads the public labelled sets that docs/similarity.md names. */
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import type { Candidate } from '../src/similarity/compare.ts';

export interface LabelledClass {
  candidates: Candidate[];
  pairs: { a: string; b: string; isCopy: boolean }[];
}

function javaFile(id: string, path: string): Candidate {
  return { id, path, language: 'java', read: () => [{ path, text: readFileSync(path, 'utf8') }] };
}

function linesOf(path: string): string[] {
  return readFileSync(path, 'utf8').trim().split(/\r?\n/);
}

/** All submissions form one class. Only the labels of the pairs in `list` are kept. */
function conPlag(folder: string, list: string): LabelledClass[] {
  const sources = join(folder, 'version_1');
  const files = readdirSync(sources, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.java'));
  const paths = new Map(files.sort().map((name) => [basename(name, '.java'), join(sources, name)]));
  const wanted = new Set(linesOf(list));
  const pairs = linesOf(join(folder, 'labels.csv'))
    .map((line) => line.split(','))
    .filter(([a, b]) => wanted.has(`${a}_${b}`))
    .map((row) => ({ a: row[0], b: row[1], isCopy: row.at(-1) === '1' }));
  if (pairs.length < wanted.size) throw new Error(`${list} names pairs that have no label`);
  return [{ candidates: [...paths].map(([id, path]) => javaFile(id, path)), pairs }];
}

/** Each task is a class, and its original is paired with every other solution. */
function irPlag(folder: string): LabelledClass[] {
  return readdirSync(folder)
    .filter((task) => task.startsWith('case-'))
    .map((task) => {
      const names = readdirSync(join(folder, task), { recursive: true, encoding: 'utf8' });
      const files = names.filter((name) => name.endsWith('.java'));
      const [original] = files.filter((name) => name.startsWith('original'));
      return {
        candidates: files.map((name) => javaFile(name, join(folder, task, name))),
        pairs: files
          .filter((name) => name !== original)
          .map((name) => ({ a: original, b: name, isCopy: name.startsWith('plagiarized') })),
      };
    });
}

export function loadSet(folder: string, list: string = join(folder, 'train_pairs.csv')): LabelledClass[] {
  if (existsSync(join(folder, 'version_1'))) return conPlag(folder, list);
  if (existsSync(join(folder, 'case-01'))) return irPlag(folder);
  throw new Error(`${folder} has neither ConPlag's version_1 nor IR-Plag's case-01`);
}
