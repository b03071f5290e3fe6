import { spawnSync } from 'node:child_process';
import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { EXTRA_PROGRAMS } from '../../src/programs/toolchains.ts';
import { findProgram } from '../../src/storage/search-path.ts';

const FIND_PYTEST = 'from importlib.util import find_spec; assert find_spec("pytest")';

export function isInstalled(id) {
  if (id === 'pytest') return spawnSync('python3', ['-c', FIND_PYTEST]).status === 0;
  const programs = BUILT_IN_LANGUAGES.find((language) => language.id === id)?.programs ?? [id];
  return findProgram(programs, [EXTRA_PROGRAMS]) !== undefined;
}

/** Skips the test, by name, unless these languages or programs are installed. CI allows no skipped test. */
export function need(context, ...ids) {
  const absent = ids.filter((id) => !isInstalled(id));
  context.skip(absent.length > 0, `needs ${absent.join(', ')}`);
}
