import type { Unmatched } from './report.ts';

export interface SourceFile {
  /** Relative to the solution's folder, with forward slashes. */
  name: string;
  text: string;
}

/** The source of one program. */
export interface Sources {
  language: string;
  files: SourceFile[];
  /** The file to start from. */
  main: string;
  /** Files that lay beside it, and that it does not seem to need. */
  spare?: string[];
  /** Files that it needs only for functions that the standard library has too. */
  dispensable?: string[];
  /** Its own files that it opens when it runs. */
  data?: { name: string; base64: string }[];
}

export interface Submission {
  /** Unique in a class; null for a problem's own solution or a loose file. */
  author: string | null;
  authorName: string | null;
  reference: boolean;
  problem: string;
  /** The file or folder, as reports show it. */
  path: string;
  /** The file that starts the program: its path from the folder, where `path` is one, or else its name. */
  entry: string;
  /** Set where another file could as well be the solution. Only full marks stand; any other mark is left open. */
  doubts?: Unmatched[];
  language: string;
  /** Set for a problem's own solution, which is tried in no other language. */
  isJury?: boolean;
  /** Whether the platform calls it late, if the download says. */
  late?: boolean;
  /** When it was handed in, where the download's names say: the course's own clock, read as UTC. */
  attempt?: number;
  /** Its files on disk, where it was sorted out of a folder. */
  files: string[];
  /** Sources are read when their turn comes, so that a large class is never all in memory. */
  read(): Sources;
}

/** The sources cannot be built, through their author's doing. It becomes `CE`. */
export class CompileError extends Error {}

/** A case's own code does not compile with a solution. The message can quote that code, and `discreet` does not. */
export class CaseCompileError extends CompileError {
  readonly discreet: string;

  constructor(message: string, discreet: string) {
    super(message);
    this.discreet = discreet;
  }
}
