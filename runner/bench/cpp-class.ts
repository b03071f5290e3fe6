import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { type Figure, race, SCRATCH, shownMs, time, umpire, workspace } from './harness.ts';
import { sumProblem } from './rivals.ts';

const STUDENTS = Array.from({ length: 20 }, (_, at) => `s${at}`);

function sourceOf(student: string): string {
  return `// ${student}
#include <bits/stdc++.h>
using namespace std;
int main() {
  vector<long long> values;
  for (long long value; cin >> value;) values.push_back(value);
  sort(values.begin(), values.end());
  cout << accumulate(values.begin(), values.end(), 0LL) << "\\n";
}
`;
}

export async function cppClass(): Promise<Figure[]> {
  const dir = workspace({
    ...sumProblem(20),
    ...Object.fromEntries(STUDENTS.map((name) => [`submissions/${name}/sum.cpp`, sourceOf(name)])),
  });
  const cache = join(SCRATCH, 'cache');
  const empty = (sections: string[]): void => {
    for (const section of sections) rmSync(join(cache, section), { recursive: true, force: true });
  };
  const compileAll = 'ls submissions | xargs -P 2 -I @ g++ -std=gnu++20 -O2 submissions/@/sum.cpp -o @';
  const programs = STUDENTS.map((name) => `./${name}`);
  const plain = await time(dir, ['bash', '-c', compileAll]);
  empty(['']);
  const cold = await time(dir, umpire('run'));
  if (readdirSync(join(cache, 'shared')).length === 0) throw new Error('no header was precompiled');
  empty(['builds', 'results']);
  const warm = await time(dir, umpire('run'));
  const commands = [
    [process.execPath, '-e', '0'],
    umpire('run'),
    ['bash', 'loop.sh', ...programs],
    [process.execPath, 'script.mjs', ...programs],
  ];
  const [node, again, bash, script] = await race(dir, 5, commands);
  const rivals = (before: number): string => `bash ${shownMs(before + bash)}, execa ${shownMs(before + script)}`;
  return [
    {
      name: '20 C++ submissions, cold',
      value: cold / plain,
      unit: '× plain g++',
      atMost: 0.6,
      detail: `${shownMs(cold)}; g++ on two cores ${shownMs(plain)}, ${rivals(plain)}`,
    },
    {
      name: '20 C++ submissions, header cached',
      value: warm / plain,
      unit: '× plain g++',
      atMost: 0.35,
      detail: shownMs(warm),
    },
    {
      name: '20 C++ submissions, unchanged',
      value: again / node,
      unit: '× bare Node',
      atMost: 4,
      detail: `${shownMs(again)}; Node ${shownMs(node)}, ${rivals(0)}`,
    },
  ];
}
