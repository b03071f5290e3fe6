import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { readUmpireFile } from '../../src/problems/umpire-file.ts';
import { folder } from '../support/umpire.ts';

test('two languages cannot have one extension', () => {
  const entry = (extensions) => `{ program: sh, run: "sh {main}", extensions: ${extensions} }`;
  const dir = folder({ 'umpire.yaml': `languages:\n  perl: ${entry('.pl')}\n  prolog: ${entry('[.pro, PL]')}` });
  expect(() => readUmpireFile(join(dir, 'umpire.yaml'), BUILT_IN_LANGUAGES)).toThrow(/:3: .*perl has \.pl too/);
});
