import type { Framework } from './framework.ts';
import { jest, vitest } from './javascript/index.ts';
import { junit4, junit5 } from './junit/index.ts';
import { PYTHON_FRAMEWORKS } from './python/frameworks.ts';

/** A file belongs to the first that recognises it. */
export const FRAMEWORKS: Framework[] = [...PYTHON_FRAMEWORKS, junit5, junit4, vitest, jest];
