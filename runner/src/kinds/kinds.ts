import type { Problem } from '../model/problem.ts';
import { codeKind } from './code/index.ts';
import { functionKind } from './function/index.ts';
import { interactiveKind } from './interactive/index.ts';
import type { Kind } from './kind.ts';
import { multipassKind } from './multipass/index.ts';
import { programKind } from './program/index.ts';
import { suiteKind } from './suite/index.ts';

/** The first is the kind of a problem that asks for no other. */
export const KINDS: Kind[] = [programKind, functionKind, multipassKind, interactiveKind, codeKind, suiteKind];

/** The kind of a problem, or of one of its cases. */
export function kindOf(...owners: { kind?: string }[]): Kind {
  const id = owners.findLast(({ kind }) => kind)?.kind;
  return KINDS.find((kind) => kind.id === id) ?? KINDS[0];
}

/** Whether every case calls into a solution, so that nothing ever runs one on an input alone. */
export function hasOnlyCalls(problem: Pick<Problem, 'kind' | 'groups'>): boolean {
  const cases = problem.groups.flatMap((group) => group.cases);
  return cases.length > 0 && cases.every((spec) => kindOf(problem, spec).isLibrary);
}
