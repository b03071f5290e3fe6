/** Sends work so that a second press, or a retry after a lost answer, makes no second submission. */
import type { SourceFile } from '../../../model/submission.ts';
import { ApiError, api, dataOf } from '../api.ts';
import { keyFor } from './drafts.ts';
import { keep, recall } from './storage.ts';

/** How long after an answer the same work is still taken for the same press. */
const SAME_PRESS_MS = 3000;
const UNSURE =
  'No answer came from the server, so your work may not have arrived. Press Submit again: it will not count twice.';

export interface Work {
  problem: string;
  language: string;
  files: SourceFile[];
}

export async function submit(work: Work): Promise<number> {
  const place = keyFor('sending', work.problem);
  const [earlier, until] = recall(place)?.split(' ') ?? [];
  const key = earlier && !(Date.now() > Number(until)) ? earlier : crypto.getRandomValues(new Uint32Array(3)).join('-');
  keep(place, key);
  try {
    const { id } = await dataOf(api.POST('/api/submissions', { body: { ...work, key } }));
    keep(place, `${key} ${Date.now() + SAME_PRESS_MS}`);
    return id;
  } catch (error) {
    // The server's own 503 says that nothing was saved.
    throw error instanceof ApiError && ![0, 502, 504].includes(error.status) ? error : new Error(UNSURE);
  }
}
