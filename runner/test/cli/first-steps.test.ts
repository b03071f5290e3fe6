import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { YamlFile } from '../../src/problems/yaml-file.ts';
import { wrapped } from '../../src/reporters/terminal/style.ts';
import { folder, read, report, SUM_C, SUM_CASES, umpire } from '../support/umpire.ts';

test('a package’s folder stands for its solutions, and verify tells those of one name apart', async () => {
  const dir = folder({
    'problems/sum/data/secret/1.in': '1 2\n',
    'problems/sum/data/secret/1.ans': '3\n',
    'problems/sum/submissions/accepted/a.c': SUM_C,
    'problems/sum/submissions/wrong_answer/a.c': SUM_C.replace('a + b', 'a - b'),
  });
  const { results, stderr } = await report(dir, ['run', 'problems/sum']);
  expect(results.map(({ reference, verdict }) => [reference, verdict])).toEqual([
    [true, 'AC'],
    [false, 'WA'],
  ]);
  expect(stderr.match(/no time limit/g)).toHaveLength(1);
  const { stdout } = await umpire(dir, ['verify']);
  expect(stdout).toMatch(/✓ accepted\/a.c +AC.*\n +✓ wrong_answer\/a.c +WA/);
  expect(stdout).toContain('slowest right solution: accepted/a.c');
  expect(stdout).toContain('agrees with 1 given answer\n');
});

test('grade sets aside a gradebook that it does not write again', async () => {
  const dir = folder({
    'problems/sum/cases.yaml': SUM_CASES,
    'submissions/s1/sum.c': SUM_C,
    'reports/gradebook.csv': 'earlier marks',
  });
  expect((await umpire(dir, ['grade'])).stderr).toContain('now reports/gradebook.old.csv');
  expect(existsSync(join(dir, 'reports/gradebook.csv'))).toBe(false);
  expect(read(dir, 'reports/gradebook.old.csv')).toBe('earlier marks');
});

test('in an empty folder, each command says what it lacks, and a first problem keeps reports out of git', async () => {
  const dir = folder({ 'a.c': SUM_C });
  expect((await umpire(dir, ['stress', 'a.c', '--against', 'a.c'])).stderr).toMatch(/both --against.*--generator/);
  await umpire(dir, ['new', 'sum']);
  expect(read(dir, '.gitignore')).toContain('/reports/');
  expect((await umpire(dir, ['grade'])).stderr).toContain('name the class’s folder or zip file');
});

test('sentences break between words, by the columns that they take', () => {
  expect(wrapped('  \x1b[31mab\x1b[39m  c 한글 d a-very-long-word', 4, 10)).toEqual([
    '  \x1b[31mab\x1b[39m  c',
    '    한글 d',
    '    a-very-long-word',
  ]);
});

test.each([
  ['```yaml\ntitle: Sum\n```\n', /^a.yaml:1: remove the ``` lines/],
  ['title:\u00a0Sum\nchecker: tokens\n', /^a.yaml:1: there is a no-break space/],
])('what pasting left in %j is named', (text, advice) => {
  expect(new YamlFile('a.yaml', text).mistakes[0].replace(' (as translated)', '')).toMatch(advice);
});
