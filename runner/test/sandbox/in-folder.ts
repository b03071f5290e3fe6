import { vi } from 'vitest';
import { openEngine } from '../../src/judge/engine.ts';
import { Languages } from '../../src/languages/languages.ts';
import { BUILT_IN_LANGUAGES } from '../../src/languages/registry.ts';
import { DEFAULT_LIMITS, MB } from '../../src/model/limits.ts';
import { failureOf } from '../../src/programs/failure.ts';
import { WorkingFolder } from '../../src/programs/working-folder.ts';
import { LOG, NOTHING, OUTPUT } from '../../src/sandbox/launch.ts';
import { Cache } from '../../src/storage/cache.ts';
import { discard, readAll } from '../../src/storage/data.ts';

/** An engine that builds programs and runs them in working folders. `env` holds until it is closed. */
export async function openFolders({ env = {}, languages = [], ...options } = {}) {
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value as string);
  const usualCache = new Cache();
  const engine = await openEngine(usualCache, {
    languages: new Languages([...BUILT_IN_LANGUAGES, ...languages]),
    sandbox: 'auto',
    jobs: 2,
    hidden: [],
    ...options,
  });
  const { cache, programs, slots } = engine;

  async function build(language, files, data = {}, signature = undefined) {
    const sources = {
      language,
      main: Object.keys(files)[0],
      files: Object.entries(files).map(([name, text]) => ({ name, text })),
      data: Object.entries(data).map(([name, text]) => ({ name, base64: Buffer.from(text).toString('base64') })),
    };
    return programs.build(await programs.plan(sources, { harness: { signature } }));
  }

  function folderFor(program, files = {}, { maxBytes = 2 * MB, writes = [] } = {}) {
    const given = Object.entries(files).map(([name, data]) => [
      name,
      typeof data === 'string' ? Buffer.from(data) : data,
    ]);
    return new WorkingFolder(cache, program, Object.fromEntries(given), { maxBytes, writes });
  }

  async function run(
    program,
    folder,
    words = [],
    { streams = [NOTHING, OUTPUT, LOG], processes = false, ...own } = {},
  ) {
    const limits = { ...DEFAULT_LIMITS, timeMs: 10_000, ...own };
    const launch = program.asSolution(limits, streams, { arguments: words, folder });
    const [facts] = await slots.use((runner) => runner.run([{ ...launch, processes }]));
    const [, stdout, stderr, returned] = facts.streams.map((data) => readAll(data).toString());
    facts.streams.forEach(discard);
    const { verdict = 'OK', message } = failureOf(facts, limits, program.language) ?? {};
    return { verdict, message, stdout, stderr: program.inOwnTerms(stderr), returned };
  }

  async function close() {
    await engine.close();
    usualCache.close();
    vi.unstubAllEnvs();
  }

  return { cache, sandbox: engine.sandbox, build, folderFor, run, close };
}
