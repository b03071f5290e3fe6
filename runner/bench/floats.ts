import { type Figure, ROOT, race, shownMs, time, umpire, weigh, workspace } from './harness.ts';

/** The answer has other digits than the output, so no token can be matched byte for byte. */
const printer = (places: number): string =>
  `#include <math.h>\n#include <stdio.h>\nint main(void) { for (int i = 1; i <= 2000000; i++) printf("%.${places}f\\n", 1e6 * sin(i)); }\n`;

const BY_AWK = `./p | paste - answer | awk '{ d = $1 - $2; if (d > 1e-6 || d < -1e-6) exit 1 }'`;
const BY_EXECA = `import { readFileSync } from 'node:fs';
import { execa } from ${JSON.stringify(`${ROOT}node_modules/execa/index.js`)};
const [got, wanted] = [(await execa('./p')).stdout, readFileSync('answer', 'utf8')].map((text) => text.trim().split(/\\s+/));
if (!wanted.every((token, at) => Math.abs(token - got[at]) <= 1e-6)) throw new Error('wrong answer');
`;

export async function floats(): Promise<Figure[]> {
  const dir = workspace({
    'problems/p/cases.yaml': 'all:\n  - { input: "", output: { file: ../../answer } }\n',
    'problems/p/problem.yaml': 'checker: { tolerance: 1e-6 }\nlimits: { time: 20s }',
    'p.c': printer(11),
    'answer.c': printer(10),
    'script.mjs': BY_EXECA,
  });
  await time(dir, ['bash', '-c', 'gcc -O2 p.c -o p -lm && gcc -O2 answer.c -lm && ./a.out > answer']);
  const words = ['run', 'p.c', '--fresh'];
  const first = await weigh(dir, words);
  const [floor, ours, bash, script] = await race(dir, 3, [
    ['bash', '-c', './p > output'],
    umpire(...words),
    ['bash', '-c', BY_AWK],
    [process.execPath, 'script.mjs'],
  ]);
  const detail = `${shownMs(ours)}; the solution ${shownMs(floor)}, awk ${shownMs(bash)}, execa ${shownMs(script)}`;
  return [
    { name: 'Two million floats', value: ours / floor, unit: '× the floor', atMost: 1.5, detail },
    {
      name: 'Two million floats, memory',
      value: first.megabytes,
      unit: ' MB',
      atMost: 150,
      detail: `${Math.round((await weigh(dir, words)).megabytes)} MB once the answer is cached`,
    },
  ];
}
