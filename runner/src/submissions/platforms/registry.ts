import { blackboard } from './blackboard.ts';
import { canvas } from './canvas.ts';
import { git } from './git.ts';
import { moodle } from './moodle.ts';
import type { Platform } from './platform.ts';

/** The first that recognises a download has it, so those with the most telling names come first. */
export const PLATFORMS: Platform[] = [moodle, blackboard, canvas, git];
