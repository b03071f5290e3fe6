import type { Engine } from '../../judge/engine.ts';
import { type EngineInUse, EngineRecycler } from '../../judge/engine-recycler.ts';
import { type Judge, localJudge } from '../../judge/judge.ts';
import { codeOf, InputError, messageOf } from '../../model/errors.ts';
import { BUNDLED_PROBLEMS, Catalog } from '../../problems/catalog.ts';
import { EXTRA_PROGRAMS } from '../../programs/toolchains.ts';
import { inertLine } from '../../reporters/text.ts';
import { makeApp, startJudging } from '../../server/app.ts';
import { makeServer } from '../../server/http.ts';
import { Database } from '../../server/store/database.ts';
import { commandCache } from '../../storage/command-cache.ts';
import { shownPath } from '../../storage/files.ts';
import { findProgram } from '../../storage/search-path.ts';
import type { WorkspaceOptions } from '../../workspace/workspace.ts';
import { dataDirFor } from '../../workspace/workspace.ts';
import type { EngineFlags } from '../options.ts';
import { printLines, printWarning } from '../output.ts';
import { openWorkspace, withEngine } from '../session.ts';

interface ServeOptions extends WorkspaceOptions, EngineFlags {
  data?: string;
  host: string;
  port: number;
  queue?: string;
  submitRate: number;
  trustProxy?: boolean;
}

/** Opens the queue once and gives every engine the same judge, because the engine is replaced every hour. */
async function sharedQueueJudge(url: string): Promise<(engine: Engine) => Judge> {
  const { QueueJudge } = await import('../../queue/sender.ts');
  let judge: Judge | undefined;
  return (engine) => (judge ??= new QueueJudge(engine, url, printWarning));
}

export async function serve(options: ServeOptions): Promise<never> {
  const { host, port, queue } = options;
  const found = await openWorkspace(options);
  const catalog = new Catalog(found.catalog.dir ?? BUNDLED_PROBLEMS, found.languages, commandCache(), printWarning);
  const problems = await catalog.load(await catalog.names());
  const data = dataDirFor(options);
  const database = new Database(data);
  database.startCheckpointing();
  const languages = found.languages.all
    .filter(({ programs }) => queue || findProgram(programs, [EXTRA_PROGRAMS]))
    .map(({ id }) => id);

  const engines = new EngineRecycler(commandCache(), queue ? await sharedQueueJudge(queue) : localJudge, printWarning);
  const start = async ({ engine, judge }: EngineInUse): Promise<void> => {
    const app = makeApp({
      engine,
      database,
      engines,
      capacity: judge.capacity,
      catalog,
      problems,
      languages,
      submitsAMinute: options.submitRate,
      warn: printWarning,
    });
    const server = await makeServer(app, options.trustProxy ?? false);
    const address = await server.listen({ host, port }).catch((error: unknown) => {
      const cause = codeOf(error) === 'EADDRINUSE' ? 'it is in use; choose another with --port' : messageOf(error);
      throw new InputError(`cannot listen on port ${port} of ${host}: ${cause}`);
    });
    printLines([
      `Umpire is at ${address}/`,
      inertLine(`Problems: ${shownPath(catalog.dir as string)} (${problems.length}). Data: ${shownPath(data)}.`),
      ...(app.accounts.hasTeacher()
        ? []
        : [`Create the teacher’s account at this one-time link:\n${address}/#setup/${app.setupKey}`]),
    ]);
    await startJudging(app);
  };
  return engines.runForever((work) => withEngine({ ...found, catalog }, options, [data], work), start);
}
