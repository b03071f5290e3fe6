/** Leaves out functions and classes that nothing uses, such as padding or the spare parts of a personal template. */
import { memo } from '../storage/memo.ts';
import { hashOf } from './hash.ts';
import type { LexedFile } from './lexemes.ts';
import { filterTokens, isToken, type Tokens } from './tokens.ts';

/** A function or a class without those inside it. The first unit of a solution is all that lies outside any. */
interface Unit {
  name?: number;
  isFunction?: boolean;
  parent: number;
  /** The hashes of the names in it. */
  mentions: Int32Array;
  /** Whether it runs without being named: at the start of the program, or whenever its parent is used. */
  runs?: 'first' | 'with-parent';
}

export interface Units {
  list: Unit[];
  /** Each token's unit. */
  owners: Int32Array;
}

const ENTRY = /^(main$|test)/i;
/** Languages and their libraries call these. */
const IMPLICIT =
  /^(__\w+__|constructor|init|run|compare|compareTo|equals|hashCode|toString|fmt|cmp|eq|less|len|swap)$/i;

export function unitsOf(files: LexedFile[]): Units {
  const list: Unit[] = [{ parent: 0, mentions: new Int32Array(), runs: 'first' }];
  const mentions = new Map<number, Set<string>>();
  const owners: number[] = [];
  for (const { lexemes, definitions } of files) {
    const unitAt = new Int32Array(lexemes.length);
    for (const { name, isClass, start, end } of definitions) {
      const isImplicit = !name || IMPLICIT.test(name) || lexemes[start].text === '@';
      const runs = name && ENTRY.test(name) ? 'first' : isImplicit ? 'with-parent' : undefined;
      const parent = unitAt[start] ?? 0;
      unitAt.fill(list.length, start, end);
      list.push({
        name: name ? hashOf(name) : undefined,
        isFunction: !isClass,
        parent,
        mentions: list[0].mentions,
        runs,
      });
    }
    lexemes.forEach((lexeme, at) => {
      if (isToken(lexeme)) owners.push(unitAt[at]);
      if (lexeme.kind === 'name') memo(mentions, unitAt[at], () => new Set()).add(lexeme.text);
    });
  }
  for (const [unit, names] of mentions) list[unit].mentions = Int32Array.from(names, hashOf);
  return { list, owners: Int32Array.from(owners) };
}

/** The teacher's tests may call what the given code names, and what half of the class defines. */
export function expectedNames(solutions: Units[], given: Units[]): Set<number> {
  const counts = new Map<number, number>();
  for (const { list } of solutions)
    for (const name of new Set(list.flatMap((unit) => unit.name ?? []))) counts.set(name, (counts.get(name) ?? 0) + 1);
  const common = [...counts].filter(([, count]) => count >= Math.max(2, solutions.length / 2)).map(([name]) => name);
  return new Set([...common, ...given.flatMap(({ list }) => list.flatMap(({ mentions }) => [...mentions]))]);
}

/** The units that the program's start and the `expected` names lead to. */
function usedIn({ list }: Units, expected: Set<number>): Set<number> {
  const named = new Map<number, number[]>();
  const implied = new Map<number, number[]>();
  const used = new Set<number>();
  list.forEach(({ name, parent, runs }, unit) => {
    if (name !== undefined) memo(named, name, () => []).push(unit);
    if (runs === 'with-parent') memo(implied, parent, () => []).push(unit);
    if (runs === 'first' || (name !== undefined && expected.has(name))) used.add(unit);
  });
  for (const unit of used) {
    used.add(list[unit].parent);
    for (const other of implied.get(unit) ?? []) used.add(other);
    for (const name of list[unit].mentions) {
      for (const other of named.get(name) ?? []) used.add(other);
      named.delete(name);
    }
  }
  return used;
}

/** `stated` are those of the `expected` names that the given code has. */
export function withoutUnused(tokens: Tokens, units: Units, expected: Set<number>, stated: Set<number>): Tokens {
  const { list, owners } = units;
  // With no function surely in use, the solution is a library, and any part of it may be called.
  const isLibrary = ![...usedIn(units, stated)].some((unit) => list[unit].isFunction);
  const used = usedIn(units, expected);
  return isLibrary || used.size === list.length ? tokens : filterTokens(tokens, (at) => used.has(owners[at]));
}
