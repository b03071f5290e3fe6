import type { Framework } from './framework.ts';
import { jest, vitest } from './javascript/index.ts';
import { junit4, junit5 } from './junit/index.ts';

/** A file belongs to the first that recognises it. */
export const FRAMEWORKS: Framework[] = [junit5, junit4, vitest, jest];
