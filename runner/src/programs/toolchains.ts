import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Language, Probe, Toolchain } from '../languages/language.ts';
import { JudgeError, messageOf } from '../model/errors.ts';
import type { Cache } from '../storage/cache.ts';
import { realPath, stampOf } from '../storage/files.ts';
import { hashOf } from '../storage/hash.ts';
import { BUILD_ID } from '../storage/install.ts';
import { memo } from '../storage/memo.ts';
import { findProgram, findPrograms } from '../storage/search-path.ts';

/** A toolchain with a hash that changes whenever it does. */
export interface Installed extends Toolchain {
  fingerprint: string;
}

/** Where `npm run toolchains` puts what Debian lacks. It is searched after the PATH. */
export const EXTRA_PROGRAMS = '/opt/umpire/bin';

const PROBE_TIMEOUT_MS = 60_000;
const MANAGER_VARIABLES = /^(PYENV_VERSION|RUSTUP_TOOLCHAIN|ASDF_\w+_VERSION|MISE_\w+_VERSION|JAVA_HOME|GOROOT)$/;
const MANAGER_FILES = [
  '.python-version',
  '.tool-versions',
  'rust-toolchain.toml',
  'mise.toml',
  '.pyenv/version',
  '.rustup/settings.toml',
];

/** What makes a version manager's shim lead somewhere else. */
function managerState(): unknown {
  const variables = Object.entries(process.env).filter(([name]) => MANAGER_VARIABLES.test(name));
  const files = [process.cwd(), homedir()].flatMap((folder) =>
    MANAGER_FILES.map((name) => stampOf(join(folder, name))),
  );
  return [variables, files];
}

function probeFor(program: string): Probe {
  const run = async ([command, ...rest]: string[]): Promise<string> => {
    const options = {
      all: true,
      timeout: PROBE_TIMEOUT_MS,
      stdin: 'ignore',
      env: { LC_ALL: 'C.UTF-8' },
      reject: false,
    } as const;
    const { execa } = await import('execa');
    const { failed, timedOut, all, shortMessage } = await execa(command, rest, options);
    if (timedOut) throw new Error(`it did not answer within ${PROBE_TIMEOUT_MS / 1000} s; the machine may be too busy`);
    if (failed) throw new Error(all?.trim().split('\n').at(-1) || shortMessage);
    return all ?? '';
  };
  return {
    program,
    run,
    realPath,
    find(name) {
      const found = findProgram(
        [join(dirname(realPath(program)), name), join(dirname(program), name), name],
        [EXTRA_PROGRAMS],
      );
      if (!found) throw new Error(`${name} is not on the PATH`);
      return found;
    },
    async libraries(path) {
      const listing = await run(['/usr/bin/ldd', path]).catch(() => '');
      return [...listing.matchAll(/(\/.+) \(0x/g)].map(([, library]) => realPath(library));
    },
  };
}

function remedyFor({ install }: Language): string {
  return `To install it: ${install}`;
}

/** Finds each language's tools when first needed, and asks again only when they have changed. */
export class Toolchains {
  private readonly cache: Cache;
  private readonly found = new Map<string, Promise<Installed>>();

  constructor(cache: Cache) {
    this.cache = cache;
  }

  of(language: Language): Promise<Installed> {
    return memo(this.found, language.id, () => this.locate(language));
  }

  private async locate(language: Language): Promise<Installed> {
    const { name, programs, otherVersions } = language;
    const all = findPrograms([...programs, ...(otherVersions?.() ?? [])], [EXTRA_PROGRAMS]);
    if (all.length === 0)
      throw new JudgeError(`${name} is not installed: there is no ${programs[0]} on the PATH. ${remedyFor(language)}`);
    if (!otherVersions) return this.probe(language, all[0]);
    const probes = all.map((program) => this.probe(language, program));
    const working = (await Promise.allSettled(probes)).flatMap((tried) => ('value' in tried ? tried.value : []));
    return working.sort((a, b) => b.version.localeCompare(a.version, 'en', { numeric: true }))[0] ?? probes[0];
  }

  private async probe(language: Language, program: string): Promise<Installed> {
    const key = hashOf(BUILD_ID, language.id, language.definition, program, stampOf(program), managerState());
    const fingerprintOf = ({ version, facts, watch }: Toolchain): string => hashOf(version, facts, watch.map(stampOf));
    const known = this.cache.readJson<Installed>('toolchains', key);
    if (known && known.fingerprint === fingerprintOf(known)) return known;

    const toolchain = await language.locate(probeFor(program)).catch((error: unknown) => {
      throw new JudgeError(`${language.name} does not work (${program}): ${messageOf(error)}. ${remedyFor(language)}`);
    });
    const installed = { ...toolchain, fingerprint: fingerprintOf(toolchain) };
    this.cache.writeJson('toolchains', key, installed);
    return installed;
  }
}
