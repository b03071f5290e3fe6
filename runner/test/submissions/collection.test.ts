import { symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Languages } from '../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { walk } from '../../src/sources/walk.ts';
import { readClass } from '../../src/submissions/class-folder.ts';
import { ProblemIndex } from '../../src/submissions/names.ts';
import { folder } from '../support/umpire.ts';

const problems = [
  { id: 'crazy-robot', aliases: ['1405', '미친 로봇'] },
  { id: 'sum', aliases: [] },
  { id: 'sum-2', aliases: [] },
  { id: 'max', aliases: [] },
];
const index = new ProblemIndex(problems);

function collect(files, settings = {}, change = (_dir) => {}) {
  const dir = folder(Array.isArray(files) ? Object.fromEntries(files.map((name) => [name, ''])) : files);
  change(dir);
  const matching = {
    languages: new Languages(BUILT_IN_LANGUAGES),
    index,
    inPlay: problems.map(({ id }) => id),
    forced: false,
    latestOnly: true,
    ...settings,
  };
  const collection = readClass(walk(dir, ''), matching);
  const judged = collection.submissions.map(
    ({ author, problem, read }) => `${author} ${problem} ${read().files.map(({ name }) => name)}`,
  );
  return { ...collection, judged, left: collection.unmatched.map(({ path, kind }) => `${kind} ${path}`) };
}

test.each([
  ['CrazyRobot.java', ['crazy-robot']],
  ['CRAZY_ROBOT final.PY', ['crazy-robot']],
  ['crazyrobot.c', ['crazy-robot']],
  ['BOJ1405.cpp', ['crazy-robot']],
  ['미친로봇.py'.normalize('NFD'), ['crazy-robot']],
  ['14050.py', []],
  ['summary.py', []],
  ['sum2.py', ['sum-2']],
  ['sum-max.py', ['sum', 'max']],
  ['sum/max-heap.py', ['sum']],
])('%s is for %j', (path, expected) => {
  expect(index.ofPath(path.split('/'))).toEqual(expected);
});

test('every layout gives the author and the problem', () => {
  const { judged, left } = collect([
    'a/sum.py',
    'b/sum/main.c',
    'b/sum/util.h',
    'max/c.py',
    'max/d/main.py',
    'e_crazy-robot.js',
    'f/week 1/src/1405.PY',
  ]);
  expect(judged).toEqual([
    'a sum sum.py',
    'b sum main.c,util.h',
    'c max c.py',
    'd max main.py',
    'e crazy-robot e_crazy-robot.js',
    'f crazy-robot 1405.py',
  ]);
  expect(left).toEqual([]);
});

test('an author’s name is not searched for a problem', () => {
  expect(collect(['max-muster/sum.py', 'sum/max.py', 'crazy-robot/max-muster.py']).judged).toEqual([
    'max sum max.py',
    'max-muster crazy-robot max-muster.py',
    'max-muster sum sum.py',
  ]);
});

test('what cannot be matched is listed, never guessed', () => {
  const { judged, left, ignored } = collect([
    'a/homework.py',
    'a/sum-max.py',
    'a/notes.pdf',
    'a/sum.rb',
    'a/.DS_Store',
    'sum.py',
  ]);
  expect(judged).toEqual([]);
  expect(left.sort()).toEqual([
    'source a/homework.py',
    'source a/sum-max.py',
    'source a/sum.rb',
    'source sum.py',
    'stray a/notes.pdf',
  ]);
  expect(ignored.map(({ path }) => path)).toEqual(['a/.DS_Store']);
});

test('with one problem in play a file belongs to it, unless it is named for another', () => {
  const { judged, ignored } = collect(['a/homework.py', 'b/max.py'], { inPlay: ['sum'] });
  expect([judged, ignored]).toEqual([['a sum homework.py'], [{ path: 'b/max.py', reason: 'max does not count' }]]);
  expect(collect(['b/max.py'], { inPlay: ['sum'], forced: true }).judged).toEqual(['b sum max.py']);
});

test('a loose file takes along what it imports', () => {
  const files = {
    'a/sum.py': 'from util import add\n',
    'a/util.py': '',
    'a/test_it.py': 'import sum\n',
    'a/max.c': '#include "heap.h"\n',
    'a/heap.h': '',
    'a/heap.c': '',
  };
  expect(collect(files)).toMatchObject({
    judged: ['a sum sum.py,util.py', 'a max max.c,heap.h,heap.c'],
    left: ['stray a/test_it.py'],
  });
});

test('grading takes the later attempt, and says so when nothing tells', () => {
  const older = (dir) => utimesSync(join(dir, 'b/sum.py'), 1000, 1000);
  const files = ['a/sum.py', 'a/sum (1).py', 'b/sum.py', 'b/sum.c', 'c/sum.py', 'c/sum.c'];
  const { judged, left } = collect(files, {}, older);
  expect(judged).toEqual(['a sum sum (1).py', 'b sum sum.c']);
  expect(left).toEqual(['superseded a/sum.py', 'superseded b/sum.py', 'source c/sum.c', 'source c/sum.py']);
  expect(collect(files, { latestOnly: false }).judged).toHaveLength(6);
});

test('a link or a FIFO is listed and never opened', () => {
  const { judged, unmatched } = collect(['a/max.py'], {}, (dir) => {
    symlinkSync('../a/max.py', join(dir, 'a/sum.py'));
    execaSync('mkfifo', [join(dir, 'a/1405.py')]);
  });
  expect(judged).toEqual(['a max max.py']);
  expect(unmatched.map(({ reason }) => reason)).toEqual([
    'not an ordinary file',
    'a symbolic link, which is never followed',
  ]);
});

test('whatever the names, every file is judged or listed', () => {
  const word = fc.constantFrom('sum', 'max', 'a', 'B', '2', '-', '_', ' ', '(1)', '미친 로봇', 'main', 'test_');
  const name = fc.array(word, { minLength: 1, maxLength: 3 }).map((words) => words.join(''));
  const path = fc
    .tuple(fc.array(name, { maxLength: 3 }), name, fc.constantFrom('.py', '.C', '.h', '.pdf', '.zip'))
    .map(([dirs, stem, extension]) => join(...dirs, stem + extension));
  const property = fc.property(
    fc.uniqueArray(path, { maxLength: 6 }),
    fc.constantFrom({}, { inPlay: ['sum'] }, { inPlay: ['sum'], forced: true }),
    (paths, settings) => {
      const { submissions, unmatched, ignored } = collect(
        Object.fromEntries(paths.map((file) => [file, file])),
        settings,
      );
      const judged = submissions.flatMap(({ read }) => read().files.map(({ text }) => text));
      const isListed = (file) =>
        [...unmatched, ...ignored].some((entry) => file === entry.path || file.startsWith(`${entry.path}/`));
      expect(paths.filter((file) => !judged.includes(file) && !isListed(file))).toEqual([]);
    },
  );
  fc.assert(property, { seed: 5, numRuns: 400 });
});
