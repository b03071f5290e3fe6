import type { Framework } from '../framework.ts';

export type Flavour = 'jest' | 'vitest';

const SCRIPT = /\.[cm]?[jt]s$/;
const USES_VITEST = /['"]vitest['"]|\bvi\.\w+\(/;
const HAS_TESTS = /(?<![\w$.])x?(describe|test|it)(\.\w+)*\s*[(`]/;
const OTHER_RUNNER = /\b(from|require)[\s(]*['"](node:test|mocha|ava|tape)['"]/;

function flavourOf(file: string, text: string): Flavour | undefined {
  if (!SCRIPT.test(file) || OTHER_RUNNER.test(text)) return undefined;
  if (USES_VITEST.test(text)) return 'vitest';
  return HAS_TESTS.test(text) ? 'jest' : undefined;
}

function framework(id: Flavour, name: string): Framework {
  return {
    id,
    name,
    languages: ['javascript', 'typescript'],
    install: 'install Umpire again, since it comes with Umpire',
    overhead: { timeMs: 1000, memoryMb: 32 },
    recognises: (file, text) => flavourOf(file, text) === id,
    load: async () => (await import('./driver.ts')).scriptDriver(id, name),
  };
}

export const jest: Framework = framework('jest', 'Jest');
export const vitest: Framework = framework('vitest', 'Vitest');
