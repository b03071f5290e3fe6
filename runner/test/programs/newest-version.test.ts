import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { go } from '../../src/languages/go/index.ts';
import { Toolchains } from '../../src/programs/toolchains.ts';
import { folder } from '../support/umpire.ts';

test('the newest Go that works is used, wherever it is on the PATH', async () => {
  const answering = (version) => `#!/bin/sh\nprintf '/root\\n/tools\\n${version}\\n'\n`;
  const scripts = {
    'old/go': answering('go1.99.1'),
    'broken/go': '#!/bin/sh\nexit 1\n',
    'new/go': answering('go1.100.0'),
  };
  const dir = folder(scripts);
  for (const name of Object.keys(scripts)) chmodSync(join(dir, name), 0o755);
  vi.stubEnv('PATH', [...['old', 'broken', 'new'].map((name) => join(dir, name)), process.env.PATH].join(':'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const versionOf = async (language) => (await new Toolchains({ readJson() {}, writeJson() {} }).of(language)).version;
  expect(await versionOf(go)).toBe('go1.100.0');
  expect(await versionOf({ ...go, otherVersions: undefined })).toBe('go1.99.1');
});
