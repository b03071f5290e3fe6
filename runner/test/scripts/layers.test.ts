import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { folder, ROOT } from '../support/umpire.ts';

async function check(files) {
  const script = join(ROOT, 'runner/scripts/layers.js');
  const { exitCode, stderr } = await execa(process.execPath, [script, folder(files)], { reject: false });
  return [exitCode, stderr];
}

test('imports from earlier layers pass, also by two routes to one file', async () => {
  const files = {
    'model/a.ts': '',
    'storage/b.ts': "import { a } from '../model/a.ts';",
    'cli/c.ts': "import { a } from '../model/a.ts';\nimport { b } from '../storage/b.ts';",
  };
  expect(await check(files)).toEqual([0, '']);
});

test.each([
  "import { b } from '../cli/b.ts';",
  "import {\n  b,\n  c,\n} from '../cli/b.ts';",
  "import type { B } from '../cli/b.ts';",
  "import '../cli/b.ts';",
  "export * from '../cli/b.ts';",
  "const { b } = await import('../cli/b.ts');",
])('%j in an earlier layer fails', async (line) => {
  expect(await check({ 'model/a.ts': line, 'cli/b.ts': '' })).toEqual([
    1,
    'model/a.ts imports cli/b.ts, which is in a later layer',
  ]);
});

const closedBy = (line) => ({
  'model/a.ts': "import { b } from './b.ts';",
  'model/b.ts': "import { c } from './c.ts';",
  'model/c.ts': line,
});

test.each(["import { a } from './a.ts';", "import './a.ts';"])('a cycle that %j closes fails', async (line) => {
  expect(await check(closedBy(line))).toEqual([1, 'a cycle: model/a.ts > model/b.ts > model/c.ts > model/a.ts']);
});

test.each(["import type { A } from './a.ts';", "const load = () => import('./a.ts');"])(
  '%j closes no cycle, because it is not needed in order to load',
  async (line) => {
    expect(await check(closedBy(line))).toEqual([0, '']);
  },
);

test('a folder that is in no layer fails', async () => {
  expect(await check({ 'misc/a.ts': '' })).toEqual([1, 'misc/a.ts: its folder is in no layer']);
});
