import { expect, test } from 'vitest';
import { withRepeats } from '../../src/programs/repeats.ts';
import { Slots } from '../../src/sandbox/slots.ts';
import { need } from '../support/toolchains.ts';
import { folder, report, SUM_C } from '../support/umpire.ts';

async function judge(name, source, limits = '{}', output = '1000000', input = '1000000') {
  const dir = folder({
    'problems/p/cases.yaml': `samples: [{ input: "${input}", output: ${output} }]`,
    'problems/p/problem.yaml': `limits: ${limits}`,
    [name]: source,
  });
  const [result] = (await report(dir, ['run', name, '--fresh'])).results;
  return { ...result, ...result.cases[0], verdict: result.verdict, message: result.message };
}

test('a trivial C program shows under 4 MB', async () => {
  const { verdict, memoryKb } = await judge('a.c', SUM_C, '{}', '3', '1 2');
  expect([verdict, memoryKb > 0 && memoryKb < 4096]).toEqual(['AC', true]);
});

test.for([
  [
    'cpp',
    'a.cpp',
    '#include <cstdio>\nint depth(int n) { volatile int own[16] = {1}; return n ? depth(n - 1) + own[0] : 0; }\nint main() { printf("%d", depth(1000000)); }',
  ],
  ['python', 'a.py', 'def depth(n):\n    return depth(n - 1) + 1 if n else 0\nprint(depth(1000000))'],
  ['javascript', 'a.js', 'const depth = (n) => (n ? depth(n - 1) + 1 : 0);\nconsole.log(depth(1000000));'],
])('%s recurses a million deep under 256 MB', async ([language, name, source], context) => {
  need(context, language);
  expect(await judge(name, source, '{ time: 10s }')).toMatchObject({ verdict: 'AC' });
});

test('a program that does not read a large input is judged on what it printed', async () => {
  expect(
    await judge('a.c', '#include <stdio.h>\nint main(void) { puts("1"); }', '{}', '1', 'x'.repeat(3e6)),
  ).toMatchObject({ verdict: 'AC' });
});

test('a flood on standard error is cut, keeping its end', async () => {
  const { stderr } = await judge(
    'a.c',
    '#include <stdio.h>\nint main(void) { for (int i = 0; i < 99999; i++) fprintf(stderr, "line %d\\n", i); return 1; }',
  );
  expect(stderr).toMatch(/^line 0\n[\s\S]*line 99998\n$/);
  expect(stderr.length).toBeLessThanOrEqual(4096);
});

test('a flood from a compiler is cut', async () => {
  const { verdict, message } = await judge('a.c', '#error no\n'.repeat(3000));
  expect([verdict, message.length <= 4096]).toEqual(['CE', true]);
});

test('a run that ends within 10% over the limit is repeated twice, and the report says so', async () => {
  const source = '#include <time.h>\nint main(void) { while (clock() < 0.52 * CLOCKS_PER_SEC) {} }';
  expect(await judge('a.c', source, '{ time: 500ms }')).toMatchObject({
    verdict: 'TLE',
    repeats: ['near-limit', 'near-limit'],
  });
});

const killed = { facts: { stopped: null, signal: 'SIGKILL' }, timedOut: false, value: 'RE' };
const slotsOf = (count) => new Slots({ firstRunner: {}, newRunner: () => ({}) }, count);

test('a run that was killed from outside is repeated with the other slots drained', async () => {
  const slots = slotsOf(3);
  let busy = 0;
  const other = () =>
    slots.use(async () => {
      busy++;
      await new Promise((resolve) => setTimeout(resolve, 20));
      busy--;
    });
  const company = [];
  const others = [other(), other()];
  const repeated = await withRepeats(slots, 1000, async () => {
    company.push(busy);
    others.push(other());
    return company.length === 1 ? killed : { facts: {}, timedOut: false, value: 'AC' };
  });
  await Promise.all(others);
  expect([repeated, company]).toEqual([{ value: 'AC', repeats: ['killed'] }, [2, 0]]);
});

test('a list gives up slots when others come to share them', async () => {
  const widths = [];
  let running = 0;
  const work = async () => {
    widths.push(++running);
    await new Promise((resolve) => setTimeout(resolve, 5));
    running--;
  };
  await slotsOf(4).each(Array(12).fill(0), work, () => (widths.length < 4 ? 1 : 2));
  expect([widths[3], Math.max(...widths.slice(6))]).toEqual([4, 2]);
});
