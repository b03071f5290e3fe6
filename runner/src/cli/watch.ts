import { watch } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { InputError } from '../model/errors.ts';
import { IS_LIVE, paint } from '../reporters/terminal/style.ts';
import { isFolder, isWithin } from '../storage/files.ts';
import { printLines, printMistakes } from './output.ts';
import { untilSignal } from './session.ts';

/** An editor saves a file in several steps, so judging waits this long after the first. */
const DEBOUNCE_MS = 80;

/** Does the work again whenever something under these paths changes, until it is interrupted. */
export async function onEverySave(
  paths: string[],
  isRelevant: (path: string) => boolean,
  work: () => Promise<unknown>,
): Promise<never> {
  let changed = false;
  let wake = (): void => {};
  for (const path of paths.map((given) => resolve(given))) {
    // A file's folder is watched, because editors replace the file itself, and it may import its neighbours.
    const folder = isFolder(path) ? path : dirname(path);
    const watcher = watch(folder, { recursive: folder === path }, (_, name) => {
      const file = join(folder, name ?? '');
      if (/^[.#]|~$/.test(basename(file)) || !(isWithin(file, path) || isRelevant(file))) return;
      changed = true;
      wake();
    });
    // A file that vanishes while it is being looked at is no reason to stop.
    watcher.on('error', () => {});
  }
  for (;;) {
    changed = false;
    if (IS_LIVE) console.clear();
    await work().catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      printMistakes(error.mistakes);
    });
    printLines([paint.dim('Waiting for a change. Ctrl-C stops.')]);
    await untilSignal(async () => {
      if (!changed) await new Promise<void>((woken) => (wake = woken));
      await new Promise((settled) => setTimeout(settled, DEBOUNCE_MS));
    });
  }
}
