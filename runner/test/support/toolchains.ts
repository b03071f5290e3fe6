import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { EXTRA_PROGRAMS } from '../../src/programs/toolchains.ts';
import { findProgram } from '../../src/storage/search-path.ts';

export function isInstalled(id) {
  const programs = BUILT_IN_LANGUAGES.find((language) => language.id === id)?.programs ?? [id];
  return findProgram(programs, [EXTRA_PROGRAMS]) !== undefined;
}

/** Skips the test, by name, unless these languages or programs are installed. CI allows no skipped test. */
export function need(context, ...ids) {
  const absent = ids.filter((id) => !isInstalled(id));
  context.skip(absent.length > 0, `needs ${absent.join(', ')}; "npm run toolchains" installs it`);
}
