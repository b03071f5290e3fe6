import { join } from 'node:path';
import { expect, test } from 'vitest';
import { folder, SUM_C, SUM_CASES, umpire } from '../support/umpire.ts';

/** Options that make Node run this script before the command. */
function preloading(script, env = {}) {
  return { env: { ...env, NODE_OPTIONS: `--require "${join(folder({ 'first.cjs': script }), 'first.cjs')}"` } };
}

test.each(['ENOSPC', 'EDQUOT'])('a write that fails with %s gives one sentence about the disk', async (code) => {
  const dir = folder({ 'problems/sum/cases.yaml': SUM_CASES, 'sum.c': SUM_C });
  const failEveryWrite = `require('fs').writeFileSync = () => {
    throw Object.assign(new Error('${code}: no room, write'), { code: '${code}', path: 'some/file' });
  };`;
  const options = preloading(failEveryWrite, { UMPIRE_CACHE_DIR: folder() });
  for (const args of [
    ['new', 'max'],
    ['run', 'sum.c'],
  ])
    expect(await umpire(dir, args, options), args[0]).toMatchObject({
      exitCode: 3,
      stderr:
        'error: the disk is full at some/file: free some space, or set UMPIRE_CACHE_DIR to a folder on another disk, and run this again',
    });
});

function onNode(version) {
  const pretend = `Object.defineProperty(process.versions, 'node', { value: '${version}' });
    Object.defineProperty(process, 'version', { value: 'v${version}' });`;
  return umpire(folder(), ['--help'], preloading(pretend, { UMPIRE_CACHE_DIR: folder() }));
}

test.each(['8.17.0', '18.20.4', '20.9.0', '20.18.3'])('Node %s is refused in one sentence', async (version) => {
  expect(await onNode(version)).toMatchObject({
    exitCode: 3,
    stdout: '',
    stderr: `error: Umpire needs Node 20.19 or later, and this is v${version}; install a newer one from https://nodejs.org`,
  });
});

test.each(['20.19.0', '22.0.0'])('Node %s is new enough', async (version) => {
  expect(await onNode(version)).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Usage:'), stderr: '' });
});
