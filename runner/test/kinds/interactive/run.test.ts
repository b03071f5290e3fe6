import { expect, test } from 'vitest';
import { folder, report } from '../../support/umpire.ts';

const c = (body) =>
  `#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\n#include <unistd.h>\nint main(void) { int n; ${body} }`;
const ANSWER = 'return scanf("%d", &n) == 1 && n == 10 ? 42 : 43;';
const TO_THE_END = c('if (scanf("%d", &n) != 1) abort(); while (getchar() != EOF); printf("%d\\n", 2 * n);');
const PROGRAM = 'interactor: { program: talk.c, protocol: kattis }';

async function verdictOf(files, settings, solution, sandbox = 'auto') {
  const dir = folder({
    'problems/p/problem.yaml': `${settings}\nlimits: { time: 50ms }`,
    'problems/p/cases.yaml': 'tests: [{ input: 5 }]',
    ...Object.fromEntries(Object.entries(files).map(([name, text]) => [`problems/p/${name}`, text])),
    'p.c': solution,
  });
  return (await report(dir, ['run', 'p.c', '--sandbox', sandbox])).results[0].verdict;
}

test.each(['auto', 'off'])(
  'a solution reads the end once the interactor closes its output: sandbox %s',
  async (sandbox) => {
    const closing = { 'talk.c': c(`puts("5"); fclose(stdout); ${ANSWER}`) };
    expect(await verdictOf(closing, PROGRAM, TO_THE_END, sandbox)).toBe('AC');
    expect(await verdictOf(closing, PROGRAM, c('while (getchar() != EOF); abort();'), sandbox)).toBe('RE');
    // It has rejected already, so the crash that follows is not the verdict.
    const leaving = { 'talk.c': c('fclose(stdout); usleep(30000); return 43;') };
    expect(await verdictOf(leaving, PROGRAM, TO_THE_END, sandbox)).toBe('WA');
  },
);

test('an interactor’s time is its own', async () => {
  const solution = c('scanf("%d", &n); printf("%d\\n", 2 * n);');
  const program = { 'talk.c': c(`while (clock() < 1.3 * CLOCKS_PER_SEC); puts("5"); fflush(stdout); ${ANSWER}`) };
  expect(await verdictOf(program, PROGRAM, solution)).toBe('AC');
  const module = {
    'talk.ts': `export default ({ write, readLine }) => {
      for (const before = process.cpuUsage(); process.cpuUsage(before).user + process.cpuUsage(before).system < 1.3e6; );
      write(5);
      return { ok: readLine() === '10' };
    };`,
  };
  expect(await verdictOf(module, 'interactor: { program: talk.ts }', solution)).toBe('AC');
});

test('what an interactor’s script starts may write to a solution that has ended', async () => {
  // More than a pipe holds, so that a write is sure to come after the solution's end.
  const script = { 'talk/run': '#!/bin/sh\nhead -c 2000000 /dev/zero\n[ $? -gt 128 ] && exit 1\nexit 43' };
  expect(await verdictOf(script, 'interactor: { program: talk, protocol: kattis }', c('return 0;'))).toBe('WA');
});
