/** `umpire similar` beside Dolos, and on a class of ten times the size. */
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { basename, extname, join, resolve } from 'node:path';
import type { SimilarityReport } from '../src/model/similarity.ts';
import { BIN, type Figure, shownMs, time, weighCommand, workspace } from './harness.ts';

const PROBLEM = { 'problems/task/cases.yaml': 'all:\n  - { input: "1", output: "1" }\n' };
const SIMILAR = [process.execPath, BIN, 'similar'];
const COPY_EVERY = 20;

/** Dolos's library with its defaults. It scores the pairs and writes no report, which is less than Umpire does. */
const DOLOS = `import { readdirSync } from 'node:fs';
import { Dolos } from '@dodona/dolos-lib';
const report = await new Dolos().analyzePaths(readdirSync('submissions').map((name) => 'submissions/' + name));
if (report.allPairs().length === 0) throw new Error('no pairs');
`;

/** Each Java file of the set is one student's, and files of one name are one file. */
async function besideDolos(set: string, dolos: string): Promise<Figure> {
  const paths = readdirSync(set, { recursive: true, encoding: 'utf8' }).filter((path) => extname(path) === '.java');
  const files = Object.fromEntries(
    paths.map((path) => [`submissions/${basename(path)}`, readFileSync(join(set, path), 'utf8')]),
  );
  const dir = workspace({ ...PROBLEM, ...files, 'dolos.mjs': DOLOS });
  symlinkSync(resolve(dolos, 'node_modules'), join(dir, 'node_modules'));
  const [own, theirs] = [await time(dir, SIMILAR), await time(dir, [process.execPath, 'dolos.mjs'])];
  const detail = `${Object.keys(files).length} files: ${shownMs(own)} against ${shownMs(theirs)}`;
  return { name: 'similar, beside Dolos', value: own / theirs, unit: '× its time', atMost: 0.5, detail };
}

/** About a hundred lines of C. The seed decides its shape, and the prefix only its names. */
function program(seed: number, prefix: string): string {
  let state = seed + 1;
  const below = (count: number): number => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * count);
  };
  const pick = (items: string[]): string => items[below(items.length)];
  const name = (): string => prefix + pick(['a', 'b', 'n']);
  const value = (depth = 2): string =>
    depth === 0 || below(4) === 0
      ? pick([name(), String(below(100)), `data[${name()}]`, `abs(${name()})`])
      : `(${value(depth - 1)} ${pick(['+', '-', '*', '/', '%', '<', '==', '&&'])} ${value(depth - 1)})`;
  const step = (): string => `${name()} ${pick(['=', '+=', '-='])} ${value()};`;
  const head = (): string => pick([`if (${value()})`, `while (${value()})`, `for (int i = 0; i < ${name()}; i++)`]);
  const statement = (): string => (below(2) ? `  ${step()}\n` : `  ${head()} {\n    ${step()}\n  }\n`);
  const functions = Array.from({ length: 5 }, (_, at) => {
    const body = Array.from({ length: 8 }, statement).join('');
    return `int step${at}(int ${prefix}a, int ${prefix}b, int ${prefix}n) {\n${body}  return ${name()};\n}\n`;
  });
  const main = 'int main(void) {\n  int n;\n  scanf("%d", &n);\n  printf("%d\\n", step0(n, 0, 1));\n}\n';
  return `#include <stdio.h>\n#include <stdlib.h>\nint data[1000];\n${functions.join('')}${main}`;
}

/** Every twentieth student has the program of the one before, under other names. All those pairs must be found. */
async function compareClassOf(students: number): ReturnType<typeof weighCommand> {
  const sources = Array.from({ length: students }, (_, at) => [
    `submissions/s${at}/task.c`,
    program(at % COPY_EVERY === 1 ? at - 1 : at, `v${at}`),
  ]);
  const dir = workspace({ ...PROBLEM, ...Object.fromEntries(sources) });
  const cost = await weighCommand(dir, SIMILAR);
  const { pairs }: SimilarityReport = JSON.parse(readFileSync(join(dir, 'reports/similarity.json'), 'utf8'));
  const listed = new Set(pairs.flatMap(({ a, b }) => [`${a} ${b}`, `${b} ${a}`]));
  for (let at = 0; at < students; at += COPY_EVERY)
    if (!listed.has(`s${at} s${at + 1}`)) throw new Error(`s${at} and s${at + 1} were not listed`);
  return cost;
}

export async function similarSpeed(): Promise<Figure[]> {
  const { UMPIRE_SIMILAR_SET: set, UMPIRE_DOLOS: dolos } = process.env;
  if (!set || !dolos) console.log('Without UMPIRE_SIMILAR_SET and UMPIRE_DOLOS, nothing is run beside Dolos.');
  const beside = set && dolos ? [await besideDolos(set, dolos)] : [];
  const [small, large] = [await compareClassOf(300), await compareClassOf(3000)];
  const detail = `${(large.ms / small.ms).toPrecision(2)}× the ${shownMs(small.ms)} of 300`;
  return [
    ...beside,
    { name: 'similar, 3,000 students', value: large.ms / 1000, unit: ' s', atMost: 60, detail },
    { name: 'similar, 3,000 students’ memory', value: large.megabytes, unit: ' MB', atMost: 1024 },
  ];
}
