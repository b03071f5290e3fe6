/** The process in which a problem's TypeScript modules run, away from the judge. */
import { isMainThread } from 'node:worker_threads';
import type { Answer, Call, Tasks } from '../modules/tasks.ts';
import { check, interact } from './check.ts';
import { generate } from './generate.ts';
import { describeFailure, type Entry, loadEntry } from './load.ts';
import { validate } from './validate.ts';
import { runWatchdog, startWatchdog } from './watchdog.ts';

type Handler<Kind extends keyof Tasks> = (
  load: () => Entry,
  request: Tasks[Kind]['request'],
) => Promise<Tasks[Kind]['reply']>;

const HANDLERS: { [Kind in keyof Tasks]: Handler<Kind> } = { generate, validate, check, interact };

async function answer<Kind extends keyof Tasks>({ kind, module, request }: Call<Kind>): Promise<Answer> {
  try {
    return { reply: await HANDLERS[kind](() => loadEntry(module), request) };
  } catch (error) {
    return { error: describeFailure(error) };
  }
}

if (isMainThread) {
  const watch = startWatchdog(import.meta.filename);
  process.on('disconnect', () => process.exit());
  process.on('message', async (call: Call) => {
    watch(call.budget);
    const result = await answer(call);
    watch(undefined);
    process.send?.(result);
  });
} else {
  runWatchdog();
}
