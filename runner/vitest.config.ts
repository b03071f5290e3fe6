import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: {
    include: ['runner/test/**/*.test.ts'],
    exclude: ['runner/test/fixtures/**'],
    globalSetup: 'runner/test/support/setup.ts',
    reporters: ['default', './runner/test/support/count-reporter.ts'],
    // Otherwise a page that a test writes itself has no style.
    css: { include: [/\?raw$/] },
    maxWorkers: 2,
    testTimeout: 240_000,
    hookTimeout: 600_000,
  },
});
