import { basename, dirname } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { BUILD_RULES, RUN_RULES } from '../../src/hints/rules.ts';
import { isInstalled } from '../support/toolchains.ts';
import { FIXTURES, folder, read, report } from '../support/umpire.ts';

const rules = parse(read(FIXTURES, 'hints.yaml'));
const problem = (id, output, settings = '', input = '"3\\n4"') => ({
  [`problems/${id}/problem.yaml`]: `limits: { output: 1MB }\n${settings}`,
  [`problems/${id}/cases.yaml`]: `samples:\n  - { input: ${input}, output: ${output} }\n`,
});
const PROBLEMS = {
  ...problem('sum', 7),
  ...problem('asks', '"Numbers: 7"'),
  ...problem('zero', '"x=0.00"'),
  ...problem('third', '"0.333333333"', 'checker: { tolerance: 1e-6 }'),
  ...problem('words', '"é b\\n"', 'checker: exact'),
  ...problem('numbers', 7, 'checker: numbers'),
  ...problem('phrases', '"sum\\n7"', 'checker: contains'),
  ...problem('add', 7, 'function: { name: solution, parameters: { a: int, b: int }, returns: int }', '{ a: 3, b: 4 }'),
};
const programs = Object.entries(rules).flatMap(([rule, entry]) =>
  ['gets', 'misses'].flatMap((side) => Object.entries(entry[side]).map(([path, text]) => ({ rule, side, path, text }))),
);
const authorOf = (at) => `s${at}`;
const said = ({ verdict, message, cases }) => (verdict === 'CE' ? message : (cases[0].hint ?? ''));

test('every rule has its programs', () => {
  expect(Object.keys(rules).sort()).toEqual(Object.keys({ ...RUN_RULES, ...BUILD_RULES }).sort());
  for (const { gets, misses } of Object.values(rules))
    expect([gets, misses].map((side) => Object.keys(side).length)).not.toContain(0);
});

const hasAll = ['c', 'cpp', 'java', 'python', 'rust'].every(isInstalled);

describe.skipIf(!hasAll)('with real compilers ("npm run toolchains" installs them)', () => {
  let [dir, results] = [];
  beforeAll(async () => {
    const files = programs.map(({ path, text }, at) => [
      `submissions/${authorOf(at)}/${path.includes('/') ? dirname(path) : 'sum'}/${basename(path)}`,
      text,
    ]);
    dir = folder({ ...PROBLEMS, ...Object.fromEntries(files) });
    ({ results } = await report(dir, ['run', 'submissions', '--sandbox', 'required']));
  });

  test.each(programs.map((program, at) => ({ ...program, at })))('$rule $side $path', ({ rule, side, at }) => {
    const result = results.find(({ author }) => author === authorOf(at));
    const context = JSON.stringify([result.message, result.cases[0]]);
    expect(result.verdict, context).not.toMatch(rule in BUILD_RULES ? /[^C]E|[^E]$/ : /AC|CE|JE/);
    if (side === 'gets') expect(said(result), context).toMatch(new RegExp(rules[rule].says));
    else expect(said(result), context).not.toMatch(new RegExp(rules[rule].says));
    if (rule in RUN_RULES) expect(result.cases[0].hiddenHint === RUN_RULES[rule].fixed, context).toBe(side === 'gets');
  });

  test('a stored outcome gets the same hint', async () => {
    const again = (await report(dir, ['run', 'submissions', '--sandbox', 'required'])).results;
    expect(again.filter(({ verdict, cases }) => verdict !== 'CE' && !cases[0].reused)).toEqual([]);
    expect(again.map(said)).toEqual(results.map(said));
  });
});
