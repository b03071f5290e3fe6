import semver from 'semver';
import { expect, test } from 'vitest';
import { ROOT, read } from '../support/umpire.ts';

test('every package accepts the oldest Node that Umpire does, and the command names that one', () => {
  const oldest = JSON.parse(read(ROOT, 'package.json')).engines.node.replace('>=', '');
  const { packages } = JSON.parse(read(ROOT, 'package-lock.json'));
  const refusing = Object.entries(packages).filter(
    ([, one]) => !semver.satisfies(`${oldest}.0`, one.engines?.node ?? '*'),
  );
  expect(refusing.map(([path]) => path)).toEqual([]);
  for (const path of ['runner/bin/umpire.cjs', 'CONTRIBUTING.md'])
    expect(read(ROOT, path)).toContain(`Node ${oldest} or later`);
});
