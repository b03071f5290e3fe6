import type { Framework } from '../framework.ts';

const JUPITER_TEST =
  /\borg\.junit\.jupiter\.(api\.(\*|Test|TestFactory|TestTemplate|RepeatedTest)|params\.(\*|ParameterizedTest))(?!\w)/;
const OLDER_TEST = /\borg\.junit\.(\*|Test\b|runner\.|experimental\.)|\bjunit\.framework\./;

/** The tests' annotations decide, since a suite may take its assertions from the other version. */
function versionOf(file: string, text: string): 4 | 5 | undefined {
  if (!file.endsWith('.java')) return undefined;
  if (/\bimport\s+org\.junit\.Test\s*;/.test(text)) return 4;
  if (JUPITER_TEST.test(text)) return 5;
  return OLDER_TEST.test(text) ? 4 : undefined;
}

function junit(version: 4 | 5): Framework {
  return {
    id: `junit${version}`,
    name: `JUnit ${version}`,
    languages: ['java'],
    install: `apt install junit${version}`,
    overhead: { timeMs: 2000, memoryMb: 64 },
    recognises: (file, text) => versionOf(file, text) === version,
    load: async () => (await import('./driver.ts')).junitDriver(version),
  };
}

export const junit4: Framework = junit(4);
export const junit5: Framework = junit(5);
