import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, report, SUM_C, write } from '../../support/umpire.ts';

const busy = (ms) => SUM_C.replace('int a, b;', `int a, b; long clock(void); while (clock() < ${ms}000) {}`);
const SOUND = {
  'cases.yaml': 'samples: [{ input: 0 0, output: 0 }, { input: 9 9 }]\nrandom: [{ generate: {} }]',
  'generate.ts': "export default (random) => [random.int(1, 8), 5].join(' ');",
  'validate.ts': "export default (input) => { input.ints('a', 2, 0, 9); input.newline(); };",
  'solutions/reference.c': SUM_C,
};

test.each([
  ['nothing', {}, 0, undefined],
  [
    'loose spacing',
    { 'cases.yaml': 'samples: [{ input: "1  2" }]' },
    1,
    /^error inputs samples\/1: line 1, column 3: expected a.*got a space/,
  ],
  [
    'a bound that no case reaches',
    { 'cases.yaml': 'samples: [{ input: 0 8 }]' },
    0,
    /^warning bounds no case has a at its maximum, 9$/,
  ],
  [
    'a wrong typed answer',
    { 'cases.yaml': 'samples: [{ input: 0 9, output: 8 }]' },
    1,
    /^error answers the reference disagrees on samples\/1/,
  ],
  [
    'a generator that varies',
    {
      'generate.ts': 'export default () => String(Math.random());',
      'validate.ts': 'export default (input) => { input.line("all"); }',
    },
    1,
    /^error generators random\/1 /,
  ],
  [
    'duplicates',
    { 'cases.yaml': 'samples: [{ input: 0 9 }, { input: 0 9 }]' },
    0,
    /^warning duplicates samples\/1 and samples\/2/,
  ],
  [
    'a wrong solution that passes',
    { 'solutions/b.c': SUM_C, 'problem.yaml': 'solutions: { b.c: WA }' },
    1,
    /^error solutions b.c got AC, not WA: no case catches it/,
  ],
  [
    'a lax checker',
    {
      'check.ts': 'export default ({ output, answer }) => ({ ok: answer.startsWith(output) });',
      'problem.yaml': 'checker: { program: check.ts }',
    },
    1,
    /^error checker it accepts empty output/,
  ],
  [
    'a checker that lets NaN through',
    {
      'check.ts':
        'export default ({ output, answer }) => ({ ok: /^\\w+\\n$/.test(output) && !(Math.abs(output - answer) > 0) });',
      'problem.yaml': 'checker: { program: check.ts }',
    },
    1,
    /^error checker it accepts "nan"/,
  ],
  [
    'a tight limit',
    { 'solutions/b.c': busy(200), 'problem.yaml': 'limits: { time: 300ms }' },
    0,
    /^warning time slowest right solution: b.c.*1.5× under.*try a limit of 6\d0 ms/,
  ],
  [
    'a slow solution near the limit',
    { 'solutions/b.c': busy(600), 'problem.yaml': 'limits: { time: 400ms }\nsolutions: { b.c: TLE }' },
    0,
    /^warning time fastest slow solution: b.c.*1.5× over.*try a limit of 200 ms/,
  ],
  [
    'a generator that crashes',
    { 'generate.ts': 'export default () => null.x' },
    3,
    /^fault inputs random\/1: .*generate.ts threw/,
  ],
])('verify finds %s', async (_, files, code, expected) => {
  const dir = folder();
  write(join(dir, 'problems/p'), { ...SOUND, ...files });
  const { problems, exitCode } = await report(dir, ['verify']);
  const [first] = problems[0].findings
    .filter(({ level }) => level !== 'ok')
    .map(({ level, check, message }) => `${level} ${check} ${message}`);
  expect([exitCode, first]).toEqual([code, expected && expect.stringMatching(expected)]);
});
