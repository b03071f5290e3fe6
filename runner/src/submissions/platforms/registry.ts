import { blackboard } from './blackboard.ts';
import { brightspace } from './brightspace.ts';
import { canvas } from './canvas.ts';
import { git } from './git.ts';
import { moodle } from './moodle.ts';
import type { Platform } from './platform.ts';

/** The first platform that recognises a download reads it, so those with the most distinctive file names come first. */
export const PLATFORMS: Platform[] = [moodle, blackboard, brightspace, canvas, git];
