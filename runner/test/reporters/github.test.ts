import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { EXTRA_PROGRAMS } from '../../src/programs/toolchains.ts';
import { findProgram } from '../../src/storage/search-path.ts';
import { commit, repository } from '../support/repository.ts';
import { need } from '../support/toolchains.ts';
import { folder, git, ROOT, read, umpire } from '../support/umpire.ts';

test('the action’s script judges a pull request, with a summary and at most ten annotations, all its own', async () => {
  const dir = await repository();
  const noisy =
    '#include <stdio.h>\nint main(void) { puts("::warning::forged\\r::notice::forged ##[error]forged %0A"); }';
  await commit(dir, {
    ...Object.fromEntries(Array.from({ length: 11 }, (_, at) => [`submissions/s${at}/sum.c`, noisy])),
    'submissions/a,b/sum.c': '\n\nint x = ;',
  });
  const { run } = parse(read(ROOT, 'action.yml')).runs.steps.find(({ name }) => name === 'Judge');
  const summary = join(folder({ summary: 'earlier\n' }), 'summary');
  const env = {
    GITHUB_ACTIONS: 'true',
    GITHUB_ACTION_PATH: ROOT,
    GITHUB_WORKSPACE: dir,
    GITHUB_STEP_SUMMARY: summary,
    BASE: 'main',
    PATHS: '',
    OPTIONS: '--jobs 2\n--fail-fast',
  };
  const { all, exitCode } = await execa('bash', ['-eo', 'pipefail', '-c', run], {
    cwd: dir,
    env,
    all: true,
    reject: false,
  });
  const commands = all.split(/[\r\n]/).filter((line) => /^\s*::|##\[/.test(line));
  expect([exitCode, commands.length]).toEqual([1, 10]);
  expect(commands[0]).toMatch(/^::error file=submissions\/a%2Cb\/sum.c,line=3,title=CE on sum::sum.c:3/);
  for (const line of commands.slice(1))
    expect(line).toMatch(/^::error file=submissions\/s\d+\/sum.c,line=1,title=WA on sum::(?!.*##\[)/);
  expect(read(summary)).toMatch(/^earlier\n# Umpire\n\n12 solutions/);
  const { stdout } = await umpire(dir, ['run', 'submissions/s0', '--json']);
  expect(stdout).not.toContain('##[');
  expect(JSON.parse(stdout).results[0].cases[0].actual).toContain('##[error]forged');
});

test('actionlint accepts our workflow, and the manual’s with the action’s inputs', async (context) => {
  need(context, 'actionlint');
  const [, example] = /```yaml\n(name: [\s\S]*?)```/.exec(read(ROOT, 'docs/ci.md'));
  const dir = folder({
    'action.yml': read(ROOT, 'action.yml'),
    '.github/workflows/ci.yml': read(ROOT, '.github/workflows/ci.yml'),
    '.github/workflows/course.yml': example.replace(/uses: .*/, 'uses: ./'),
  });
  await git(dir, 'init');
  expect(await execa(findProgram(['actionlint'], [EXTRA_PROGRAMS]), { cwd: dir, reject: false })).toMatchObject({
    stdout: '',
    exitCode: 0,
  });
});
