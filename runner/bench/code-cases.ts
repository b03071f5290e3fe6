import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Figure, median, shownMs, time, umpire, workspace } from './harness.ts';

const CASES = 20;
const ROUNDS = 15;
const SOURCE = `#include <stdio.h>
int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
int main(void) { int a; scanf("%d", &a); printf("%d\\n", gcd(a, 1)); }
`;

/** One right solution, new in every round, judged on code cases and as a plain program on as many inputs. */
export async function codeCases(): Promise<Figure[]> {
  const casesOf = (given: (at: number) => string): string =>
    `all:\n${Array.from({ length: CASES }, (_, at) => `  - { ${given(at)}, output: 1 }\n`).join('')}`;
  const dir = workspace({
    'problems/code/cases.yaml': casesOf((at) => `code: 'printf("%d\\n", gcd(${at}, 1));'`),
    'problems/code/solutions/reference.c': SOURCE,
    'problems/plain/cases.yaml': casesOf((at) => `input: ${at}`),
  });
  const commands = ['code', 'plain'].map((id) => umpire('run', 'a.c', '--problem', id));
  const times: number[][] = commands.map(() => []);
  for (let round = 0; round <= ROUNDS; round++) {
    writeFileSync(join(dir, 'a.c'), `${SOURCE}int round${round};\n`);
    for (const [at, command] of commands.entries()) times[at].push(await time(dir, command));
  }
  const [code, plain] = times.map((own) => median(own.slice(1)));
  const detail = `${shownMs(code)}, against ${shownMs(plain)} for a plain build and ${CASES} inputs`;
  return [{ name: 'Twenty code cases in C', value: code / plain, unit: ' times', atMost: 1.5, detail }];
}
