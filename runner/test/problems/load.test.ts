import { join } from 'node:path';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { drawRanges } from '../../src/cases/ranges.ts';
import { Languages } from '../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { makeRandom, seededSource } from '../../src/modules/random.ts';
import { loadProblem } from '../../src/problems/load.ts';
import { folder, SUM_CASES, under } from '../support/umpire.ts';

const load = (files) => loadProblem(join(folder(under('p', files)), 'p'), new Languages(BUILT_IN_LANGUAGES));
const GENERATED = { 'generate.ts': '', 'solutions/reference.js': '' };

function mistakesOf(files) {
  try {
    load(files);
  } catch (error) {
    return error.mistakes.map((mistake) => mistake.replace(/^.*?\/p\//, ''));
  }
  return [];
}

test.each([
  '007',
  '1.50',
  '1e3',
  '0x10',
  'null',
  '~',
  'yes',
  'True',
  '12345678901234567890',
  '2026-01-01',
  '-0',
  '.5',
  '[1, 2]',
])('the case text %s is not retyped', (text) => {
  const [{ input, answer }] = load({ 'cases.yaml': `samples:\n  - input: ${text}\n    output: ${text}\n` }).groups[0]
    .cases;
  expect([input, answer]).toEqual([{ text: `${text}\n` }, { text: `${text}\n` }]);
});

test('function values are read by their declared types', () => {
  const { groups } = load({
    'problem.yaml': 'function: { parameters: { s: string, n: "long[]" }, returns: string }',
    'cases.yaml': 'samples:\n  - { input: { n: [9007199254740993, 9e18], s: 0110 }, output: 1.50 }',
  });
  expect(groups[0].cases[0]).toMatchObject({
    input: { text: '{"s":"0110","n":[9007199254740993,9000000000000000000]}\n' },
    answer: { text: '"1.50"\n' },
  });
});

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['a byte-order mark', (text) => `\ufeff${text}`],
  ['UTF-16LE', (text) => iconv.encode(text, 'utf-16le', { addBOM: true })],
  ['UTF-16BE', (text) => iconv.encode(text, 'utf-16be', { addBOM: true })],
  ['CP949', (text) => iconv.encode(text, 'cp949')],
])('a file saved with %s gives the same cases', (_, save) => {
  const text = 'samples:\n  - name: 예제\n    input: |\n      1\n      2\n    output: 한글\n';
  expect(load({ 'cases.yaml': save(text) }).groups).toEqual(load({ 'cases.yaml': text }).groups);
});

test('a group that was meant as the samples is pointed out, unless it has settings', () => {
  const cases = { 'cases.yaml': SUM_CASES.replace('samples', 'Sample') };
  expect(load(cases).notes).toEqual([expect.stringContaining('"Sample" is hidden and worth points')]);
  expect(load({ ...cases, 'problem.yaml': 'groups: { Sample: { public: true } }' }).notes).toEqual([]);
});

test('all mistakes come at once, each with its file, line and cause', () => {
  expect(
    mistakesOf({
      'problem.yaml': 'titel: x\nlimits:\n  time: fast\ngroups:\n  hiden: { points: 5 }\n',
      'cases.yaml':
        'samples:\n  - input: 1\n    ouput: 2\nhidden:\n  - input: { file: gone.in }\n    output: 1\n  - input: 1\n',
    }),
  ).toEqual([
    'problem.yaml:1: unknown key "titel"; did you mean "title"?',
    expect.stringMatching(/^problem.yaml:3: limits.time: expected a time/),
    expect.stringMatching(/^problem.yaml:5: .*no such group; did you mean "hidden"/),
    expect.stringMatching(/^cases.yaml:3: unknown key "ouput".*did you mean "output"/),
    expect.stringMatching(/^cases.yaml:5: .*no file "gone.in"/),
    expect.stringMatching(/^cases.yaml:7: .*no output/),
  ]);
});

test.each([
  ['samples:\n\t- input: 1\n', /^cases.yaml:2: indent with spaces/],
  ['', /expected group names/],
  ['samples:\n  - input:\n      1 2\n      3 4\n    output: 1\n', /^cases.yaml:2: .*would join these lines/],
  [
    'samples:\n  - { name: a, input: 1, output: 1 }\n  - { name: a, input: 1, output: 1 }\n',
    /^cases.yaml:3: .*also called "a"/,
  ],
  ['samples:\n  - generate: { n: 5..1 }\n', /range 5..1 is empty/],
])('%j is refused', (text, cause) => {
  expect(mistakesOf({ 'cases.yaml': text, ...GENERATED })[0]).toMatch(cause);
});

test('points default to 100 over the cases outside samples, or to samples alone', () => {
  const points = (text) => load({ 'cases.yaml': text }).groups.map((group) => [group.points, group.public]);
  expect(points(SUM_CASES)).toEqual([
    [0, true],
    [100, false],
  ]);
  expect(points('samples: [{ input: 1, output: 1 }]')).toEqual([[100, true]]);
});

test('adding a case changes no other seed', () => {
  const seeds = (text) =>
    load({ 'cases.yaml': `g:\n${text}`, ...GENERATED }).groups[0].cases.map(({ input }) => input.seed);
  const own = '  - { name: a, generate: { n: 1 }, repeat: 2 }\n  - generate: { n: 2 }\n';
  expect(seeds(`  - generate: { n: 3 }\n${own}`).slice(1)).toEqual(seeds(own));
  expect(new Set(seeds(own)).size).toBe(3);
});

test('what comes from an id and a seed never changes', () => {
  const { cases } = load({
    'cases.yaml': 'g:\n  - { name: a, generate: { n: 1e5..2e5 } }\n  - generate: { n: 2 }',
    ...GENERATED,
  }).groups[0];
  const random = makeRandom(seededSource(1));
  const drawn = [
    random.int(1, 1e9),
    random.float(0, 1),
    random.pick('abcdef'),
    random.shuffle([1, 2, 3, 4]),
    String(random.int(0n, 10n ** 18n)),
  ];
  expect(
    JSON.stringify([cases.map(({ input }) => input.seed), drawRanges(cases[0].input, 1), drawn]),
  ).toMatchInlineSnapshot(
    `"[[2135150426,1941420472],[132664],[446081189,0.3551733869518465,"f",[1,3,4,2],"226451088156890769"]]"`,
  );
});
