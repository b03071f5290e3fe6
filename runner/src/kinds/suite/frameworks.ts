import type { Framework } from './framework.ts';

/** A file belongs to the first that recognises it. */
export const FRAMEWORKS: Framework[] = [];
