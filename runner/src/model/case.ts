/**
 * A case is what a run is given and what is expected of it. `T` is how bytes are held. A kind may add fields of its
 * own, because nothing lists them: a case is only ever walked whole.
 */
import type { Checking } from './problem.ts';

export interface Given<T> {
  input: T;
  arguments?: string[];
  /** By their paths in the run's working folder. */
  files?: Record<string, T>;
  /** The id of the test that it is, in a suite. */
  test?: string;
  /** By language, what runs with the solution's names in scope. */
  code?: Record<string, string>;
}

export type ExitCode = number | 'nonzero' | 'any';

/** Only what it names is checked. Where it names nothing, the output is shown instead. */
export interface Expected<T> {
  output?: T;
  /** Without it, any code but 0 is a runtime error. */
  exit?: ExitCode;
  writes?: Record<string, T>;
  /** By language, the class of the exception that its code must raise. */
  raises?: Record<string, string>;
}

/** Which parts of what is expected the reference supplies. */
export interface Asked {
  output?: boolean;
  exit?: boolean;
  raises?: boolean;
  writes?: string[] | 'all';
}

export interface Case<T> {
  kind: string;
  given: Given<T>;
  expected: Expected<T>;
  checking?: Checking;
  sanitize?: boolean;
  /** Whether its outcome has all that the run printed and wrote, even if it passes. */
  shown?: boolean;
  /** Whether its outcome has the checker's message, even if it passes. */
  keepsMessage?: boolean;
}

/** `Shape` with each `From` in it replaced by `To`. */
export type Replaced<Shape, From, To> = Shape extends From
  ? To
  : Shape extends object
    ? { [Key in keyof Shape]: Replaced<Shape[Key], From, To> }
    : Shape;

/** A copy in which each leaf is replaced, however deep it lies. */
export function mapLeaves<Shape, From, To>(
  value: Shape,
  isLeaf: (part: object) => part is From & object,
  replace: (leaf: From) => To,
): Replaced<Shape, From, To> {
  const visit = (part: unknown): unknown => {
    if (typeof part !== 'object' || part === null) return part;
    if (isLeaf(part)) return replace(part);
    if (Array.isArray(part)) return part.map(visit);
    const copy: Record<string, unknown> = { ...part };
    for (const key in copy) copy[key] = visit(copy[key]);
    return copy;
  };
  return visit(value) as Replaced<Shape, From, To>;
}

export function leavesOf<Leaf>(value: unknown, isLeaf: (part: object) => part is Leaf & object): Leaf[] {
  const leaves: Leaf[] = [];
  const visit = (part: unknown): void => {
    if (typeof part !== 'object' || part === null) return;
    if (isLeaf(part)) leaves.push(part);
    else for (const item of Object.values(part)) visit(item);
  };
  visit(value);
  return leaves;
}
