export type TreeShape = 'random' | 'shallow' | 'deep' | 'path' | 'star' | 'binary' | 'caterpillar' | 'broom';

/** Two vertices, which are numbered from 1. */
export type Edge = [number, number];

/** What a generator draws from. The same seed gives the same numbers in every release. */
export interface Random {
  /** A whole number from `lo` to `hi`, both included. */
  int(lo: number, hi: number): number;
  int(lo: bigint, hi: bigint): bigint;
  /** A number from `lo` up to `hi`. */
  float(lo: number, hi: number): number;
  pick<T>(list: ArrayLike<T>): T;
  /** A shuffled copy. */
  shuffle<T>(list: Iterable<T>): T[];
  array<T>(length: number, make: (index: number) => T): T[];
  /** The numbers from 1 to `n`, shuffled. */
  permutation(n: number): number[];
  /** `count` whole numbers of at least `least`, by default 1, that add up to `total`. */
  partition(total: number, count: number, least?: number): number[];
  /** A tree's edges, with its vertices and their order shuffled. */
  tree(n: number, shape?: TreeShape): Edge[];
  /** For a tree whose root is 1, the parent of each vertex from 2 to `n`. A parent is lower than its child. */
  parents(n: number, shape?: TreeShape): number[];
  /** The `m` edges of a connected graph, with no loop and no edge twice. */
  graph(n: number, m: number): Edge[];
}

/** Reads an input strictly: every space and line end must be asked for, and nothing may be left over. */
export interface Reader {
  int(name: string, min: number, max: number): number;
  int(name: string, min: bigint, max: bigint): bigint;
  /** `count` whole numbers with single spaces between them. */
  ints(name: string, count: number, min: number, max: number): number[];
  float(name: string, min: number, max: number): number;
  /** The text up to the next space or line end, all of which must match `pattern`. */
  word(name: string, pattern?: RegExp): string;
  /** The rest of the line, all of which must match `pattern`. Takes the line end too. */
  line(name: string, pattern?: RegExp): string;
  space(): void;
  newline(): void;
  atEnd(): boolean;
}

/** Named constraints on values that have been read already. */
export interface Check {
  int<T extends number | bigint>(name: string, value: T, min: number | bigint, max: number | bigint): T;
  float(name: string, value: number, min: number, max: number): number;
  that(condition: boolean, message: string): void;
}

/** A validator's third argument: the case's group, and what a run is given besides its input. */
export interface CaseParts {
  group: string;
  arguments: string[];
  /** As UTF-8 text, by their paths. */
  files: Record<string, string>;
}

/** What a checker or an interactor decides. */
export interface Ruling {
  ok: boolean;
  message?: string;
  /** From 0 to 1; without it, 1 if `ok` and otherwise 0. */
  score?: number;
}

/** What a checker module is given. In a function problem all three are JSON text. */
export interface CheckerArguments {
  input: string;
  output: string;
  answer: string;
}

/** What an interactor module is given. */
export interface InteractorArguments {
  input: string;
  answer: string;
  /** The solution's next line, without its line end, or `null` once the solution has ended. */
  readLine(): string | null;
  /** Sends a line to the solution, adding a line end if the text has none. */
  write(text: string | number): void;
}
