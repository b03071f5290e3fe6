import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringify } from 'yaml';
import { Languages } from '../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { didYouMean } from '../../src/model/suggest.ts';
import { loadProblem } from '../../src/problems/load.ts';
import { folder, under } from '../support/umpire.ts';

const load = (cases, files = {}) =>
  loadProblem(join(folder(under('p', { 'cases.yaml': cases, ...files })), 'p'), new Languages(BUILT_IN_LANGUAGES));
const withOutput = (typed) => `samples:\n  - input: 1\n    output: ${typed}\n`;
const answerOf = (typed, files) => load(withOutput(typed), files).groups[0].cases[0].answer.text;
const STRINGS = { 'problem.yaml': 'function: { parameters: { s: string, all: "string[]", n: int }, returns: string }' };

test.each([
  'Case #1: 7',
  'Case # 1: YES',
  'Item # 3',
  'color #fff',
  'I love #python so much',
  '. # . #',
  '1 # 2',
  'a #',
  '..# #..',
  '#1',
  '# # #',
  '! x',
  '!x',
  '&x y',
  '&& b',
  '*x',
  '* * *',
  '@home',
  '% 5',
  'Sum: 7',
  'Answer:',
])('%s is refused at its line, and the fix that is shown gives it whole', (text) => {
  expect(() => answerOf(text)).toThrow(/cases\.yaml:3: /);
  expect(() => answerOf(text)).toThrow(JSON.stringify(text));
  expect(answerOf(JSON.stringify(text))).toBe(`${text}\n`);
});

test.each([
  ['7 # the sum', '7'],
  ['7 # 3 + 4', '7'],
  ['7   # 3', '7'],
  ['7 #the sum of both', '7'],
  ['7 ## 합', '7'],
  ['YES # 7 is prime', 'YES'],
  ['YES #TODO check', 'YES'],
  ['"a #1" #2', 'a #1'],
  ['C#', 'C#'],
  ['!!str 007', '007'],
  ['7\n    #output: 8\n      # a remark', '7'],
  ['| # a picture\n      #.#\n      . #\n    # the end', '#.#\n. #'],
  ['>\n      a\n      b', 'a b'],
  ["'a\n\n      b'", 'a\nb'],
  [`${'word '.repeat(14)}\n      more`, `${'word '.repeat(14)}more`],
  ['&a 7\n  - { input: 2, output: *a }', '7'],
])('%j is read as %j', (typed, text) => {
  expect(answerOf(typed)).toBe(`${text}\n`);
});

test('whatever a YAML library writes is read back', () => {
  const word = fc.constantFrom('1', 'abc', '#', '#1', '&a', '*', '!', ':', '-', '\n', '\n', 'x'.repeat(30));
  const texts = fc.sample(fc.array(word, { minLength: 1, maxLength: 60, size: 'max' }), { seed: 1, numRuns: 300 });
  const outputs = texts.map((words) => `${words.join(' ').trim()}.`);
  const { cases } = load(stringify({ samples: outputs.map((output) => ({ input: 1, output })) })).groups[0];
  expect(cases.map(({ answer }) => answer.text)).toEqual(outputs.map((output) => `${output}\n`));
});

test.each([
  ['  *\n ***\n*****', '|2'],
  ['  #\n ###\n#####', '|2'],
  [' 1\n\n10', '|2'],
])('the picture %j is refused with the mark that mends it', (picture, mark) => {
  const rows = `\n${picture.replace(/^(?=.)/gm, '      ')}`;
  expect(() => answerOf(`|${rows}`)).toThrow(/^[^\n]*cases\.yaml:4: this first line is indented[^\n]*$/);
  expect(() => answerOf(`|${rows}`)).toThrow(`"output: ${mark}"`);
  expect(answerOf(mark + rows)).toBe(`${picture}\n`);
});

test.each([
  [withOutput(''), {}, /:3: .*blank: type the answer, or write output: ""/],
  [withOutput(''), { 'solutions/reference.js': '' }, /:3: .*blank: remove the key/],
  ['samples: [{ input: 1, output }]', {}, /blank/],
  ['samples:\n  - name:\u00a0a\n    input: 1', {}, /:2: .*no-break space/],
  [withOutput('1\n      2'), {}, /:3: .*would join/],
  [withOutput('"1\n      2"'), {}, /:3: .*would join/],
  [withOutput('\n      ..#\n      #..'), {}, /:3: .*would drop the lines/],
  [withOutput('\n      #..\n      ..#'), {}, /:3: .*would drop the lines/],
  [withOutput('\n      ###\n      #.#'), {}, /:3: .*"output: \|"/],
  [withOutput('1\n    hint: See rule #2'), {}, /:4: .*"See rule #2"/],
  [withOutput('1\n    name: Test #2'), {}, /:4: .*"Test #2"/],
  [withOutput('1'), { 'problem.yaml': 'title: Homework #3' }, /problem.yaml:1: .*"Homework #3"/],
  ['samples:\n  - { input: 1, output: Case #1 }\n  - { input: 2, output: 2 }', {}, /:2: .*"Case #1"/],
  ['samples:\n  - { input: 1, output: Hello, World }', {}, /:2: .*comma needs quotes/],
  ['samples:\n  - output: 1\n    generate:\n      s: a #b', { 'generate.ts': '' }, /:4: .*"a #b"/],
  ['samples:\n  - output: x\n    input:\n      s: #fff\n      all: []\n      n: 1', STRINGS, /:4: .*"#fff"/],
  ['samples:\n  - output: x\n    input:\n      s: a\n      n: 1\n      all:\n        - a #1', STRINGS, /:7: .*"a #1"/],
  ['samples:\n  - output: No #1\n    input: { s: a, n: 1, all: [] }', STRINGS, /:2: .*"No #1"/],
])('%j is refused', (cases, files, cause) => {
  expect(() => load(cases, files)).toThrow(cause);
});

test('an empty answer can be asked for, and a number may have any comment', () => {
  expect(answerOf('""')).toBe('');
  expect(answerOf('', { 'problem.yaml': 'checker: { program: check.ts } #1', 'check.ts': '' })).toBe('');
  const { cases } = load('g:\n  - output: x\n    input:\n      s: a\n      all: []\n      n: 1 #2', STRINGS).groups[0];
  expect(cases[0].input.text).toBe('{"s":"a","all":[],"n":1}\n');
});

test('only a close name is suggested', () => {
  const suggest = (word) => /"(.*)"/.exec(didYouMean(word, ['time', 'title', 'memory', 'ignoreCase', 'hint']))?.[1];
  expect(['tiem', 'time_limit', 'mem', 'ignore_case', 'Titel'].map(suggest)).toEqual([
    'time',
    'time',
    'memory',
    'ignoreCase',
    'title',
  ]);
  expect(['author', 'name', 'x', 'points'].filter(suggest)).toEqual([]);
  expect(() => load(withOutput('1\n    colour: 2'))).toThrow(/"colour" in samples\[1\]; the keys are name, input/);
});

test.each([
  ['lines', () => `samples:\n${'- input: 1\n'.repeat(2_500_000)}`, /2,500,000 values and lines/],
  ['aliases', () => `g:\n- input: &t ${'x'.repeat(1 << 20)}\n${'- input: *t\n'.repeat(70)}`, /64 MB of text/],
  ['repeats', () => `g:\n- { command: g, repeat: 100000, output: ${'x'.repeat(1000)} }`, /64 MB of text/],
  ['quotes', () => withOutput(`"${'x'.repeat(13 << 20)}"`), /12 MB in double quotes/],
])('a file with too many %s is refused with the limit and the way round it', (_, make, limit) => {
  expect(() => load(make())).toThrow(new RegExp(`cases\\.yaml.*${limit.source}.*\\{ file: `));
});
