import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { type Figure, race, SUM_C, shownMs, umpire, workspace } from './harness.ts';

const CASES = 1000;
const LARGE_BYTES = 200 << 20;

/** The same tiny cases three times: with no file, with a small one, and with one that would take long to copy. */
export async function caseFiles(): Promise<Figure[]> {
  const forms = {
    none: '',
    small: ', files: { in.txt: some text }',
    large: ', files: { in.bin: { file: large.bin } }',
  };
  const casesWith = (files: string): string =>
    `all:\n${Array.from({ length: CASES }, (_, at) => `  - { input: ${at} 1, output: ${at + 1}${files} }\n`).join('')}`;
  const problems = Object.entries(forms).map(([id, files]) => [`problems/${id}/cases.yaml`, casesWith(files)]);
  const dir = workspace({ ...Object.fromEntries(problems), 'a.c': SUM_C });
  writeFileSync(join(dir, 'problems/large/large.bin'), Buffer.alloc(LARGE_BYTES));
  const commands = Object.keys(forms).map((id) => umpire('run', 'a.c', '--problem', id, '--fresh', '--jobs', '1'));
  const [none, small, large] = (await race(dir, 5, commands)).map((ms) => ms / CASES);
  const detail = (ms: number): string => `one job: ${shownMs(ms)} a case, against ${shownMs(none)} with no file`;
  return [
    { name: 'A small file, a case', value: small - none, unit: ' ms', atMost: 1, detail: detail(small) },
    { name: 'A 200 MB file, a case', value: large - none, unit: ' ms', atMost: 1, detail: detail(large) },
  ];
}
