import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Report } from '../src/model/report.ts';
import { type Figure, ROOT, shownMs, time, umpire, workspace } from './harness.ts';

const STUDENTS = 100;
const SOURCE = `#include <stdio.h>
#include <stdlib.h>
int n, m, c, grid[200][200];
int main(void) {
  scanf("%d %d", &n, &m);
  for (int i = 0; i < n * n; i++) scanf("%d", &grid[i / n][i % n]);
  while (m--) {
    scanf("%d", &c);
    int top = 0;
    for (c--; top < n && !grid[top][c];) top++;
    if (top == n) continue;
    int power = grid[top][c];
    for (int row = top; row < n && row < top + power; row++) grid[row][c] = 0;
    for (int column = 0; column < n; column++) {
      if (column == c || abs(column - c) >= power) continue;
      for (int row = top; row > 0; row--) grid[row][column] = grid[row - 1][column];
      grid[0][column] = 0;
    }
  }
  for (int i = 0; i < n * n; i++) printf("%d%c", grid[i / n][i % n], i % n == n - 1 ? '\\n' : ' ');
}
`;

/** Each passes the samples. */
const FAULTS = [
  ['if (top == n) continue;', 'if (top == n) break;'],
  ['grid[i / n][i % n], i', 'grid[i / n][i % n] % 100, i'],
  ['power = grid[top][c];', 'power = grid[top][c] > 5 ? 5 : grid[top][c];'],
  ['power = grid[top][c];', 'power = grid[top][c] % 10;'],
  ['while (m--)', 'for (m = m > 9 ? 9 : m; m--;)'],
  ['power = grid[top][c];', 'power = grid[top][c] < n ? grid[top][c] : n - 1;'],
];

export async function counterexamples(): Promise<Figure[]> {
  const sources = Array.from({ length: STUDENTS }, (_, student) => {
    const [right, wrong] = student < 30 ? FAULTS[student % FAULTS.length] : ['', ''];
    return [`submissions/s${student}/cross-bomb.c`, `// ${student}\n${SOURCE.replace(right, wrong)}`];
  });
  const dir = workspace(Object.fromEntries(sources));
  cpSync(join(ROOT, 'problems/cross-bomb'), join(dir, 'problems/cross-bomb'), { recursive: true });
  const plain = await time(dir, umpire('grade'), join(dir, 'first-cache'));
  const searched = await time(dir, umpire('grade', '--counterexamples'), join(dir, 'second-cache'));
  const { results }: Report = JSON.parse(readFileSync(join(dir, 'reports/report.json'), 'utf8'));
  const wrong = results.filter(({ verdict }) => verdict !== 'AC');
  return [
    {
      name: '100 students with counterexamples',
      value: searched / plain,
      unit: '× without',
      atMost: 2,
      detail: `${shownMs(searched)} against ${shownMs(plain)}`,
    },
    {
      name: 'Counterexamples found',
      value: wrong.filter(({ counterexample }) => counterexample).length,
      unit: '',
      atLeast: 27,
      detail: `for ${wrong.length} wrong solutions`,
    },
  ];
}
