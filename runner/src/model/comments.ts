/** A teacher's comments on lines of a student's code. */
import type { SourceFile } from './submission.ts';

export interface CommentedFile extends SourceFile {
  /** Lines count from 1. */
  comments: { line: number; text: string }[];
}

/** A piece of work, by its result's `problem` and `path`. */
export interface CommentedWork {
  problem: string;
  path: string;
  files: CommentedFile[];
}

/** A source as its lines are numbered. */
export function linesOf(text: string): string[] {
  return text.replace(/\r?\n$/, '').split(/\r?\n/);
}
