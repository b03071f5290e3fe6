/** The places where a solution does what a rule speaks of. */
import type { SourceRule } from '../../model/source-rules.ts';
import { memo } from '../../storage/memo.ts';
import { pathOf, words } from '../dialect.ts';
import type { Outline, OwnFunction, Place, Reference } from '../outline.ts';
import { COMMON_METHODS, type Meaning, Resolver } from '../resolve.ts';
import { CallGraph } from './call-graph.ts';

const C_HEADERS = words(`assert complex ctype errno fenv float inttypes limits locale math setjmp signal stdarg stdbool
  stddef stdint stdio stdlib string time wchar wctype`);

/** `cmath`, `math` and `<math.h>` are one header. In C++, `string` is not `string.h`. */
function headerOf(typed: string, isCpp: boolean): string {
  const name = typed.replace(/^<|>$/g, '');
  if (isCpp && (name === 'string' || name === 'complex')) return name;
  const stem = C_HEADERS.find((one) => name === one || name === `c${one}`);
  return stem ? `${stem}.h` : name;
}

function hasAt(path: string[], wanted: string[], start: number): boolean {
  return start >= 0 && wanted.every((part, at) => path[start + at] === part);
}

function pathsOf(meaning: Meaning & { is: 'library' }, { scope }: Place): string[][] {
  return [meaning.path, ...(meaning.isFree ? scope.opened.map((opened) => [...opened, ...meaning.path]) : [])];
}

/** Undefined where it cannot be told. */
function isCallOf(name: string, meaning: Meaning, reference: Reference): boolean | undefined {
  const wanted = pathOf(name.replace(/!$|\(\)$/, '')).filter((part) => part !== 'prototype');
  const [last, owner] = [wanted.at(-1), wanted.at(-2)];
  const { dialect } = reference.scope.file;
  if (meaning.is === 'library') {
    const { path } = meaning;
    if (path.at(-1) !== last || (name.startsWith('.') && path.length === 1)) return false;
    // `std::ranges::sort` is as much the library's sort as `std::sort` is.
    const paths = pathsOf(meaning, reference).flatMap((one) => [one, one.filter((part) => part !== 'ranges')]);
    if (!paths.some((one) => hasAt(one, wanted, one.length - wanted.length))) return false;
    if (meaning.isDoubtful) return undefined;
    if (reference.isCall || (owner && dialect.grammar !== 'java')) return true;
    // What Java names without a call is a type or a field, and `sys.float_info.max` is no function either.
    if (
      dialect.grammar === 'java' ||
      dialect.grammar === 'kotlin' ||
      (reference.term.is === 'name' && reference.term.node.role === 'type')
    )
      return false;
    return path.length <= 2 || path[0] === 'std' || undefined;
  }
  if (meaning.is !== 'method' || meaning.name !== last || !reference.isCall) return false;
  if (owner === undefined || owner === meaning.type) return meaning.isSure || undefined;
  const familyOf = (type = ''): string | undefined => dialect.types.find((family) => words(family).includes(type));
  const [family, actual] = [familyOf(owner), familyOf(meaning.type)];
  if (!family || (actual && actual !== family)) return false;
  const isTelling = actual !== undefined || /^sort$/i.test(last) || !COMMON_METHODS.has(last.toLowerCase());
  return (meaning.isSure && isTelling) || undefined;
}

export class Uses {
  readonly graph = new CallGraph();
  private readonly outline: Outline;
  private readonly resolver: Resolver;
  private readonly resolved: { reference: Reference; meaning: Meaning }[];
  private readonly found = new Map<string, Place[]>();

  constructor(outline: Outline) {
    this.outline = outline;
    this.resolver = new Resolver(outline);
    this.resolved = outline.references.flatMap((reference) =>
      this.resolver.meaningsOf(reference).map((meaning) => ({ reference, meaning })),
    );
    for (const { reference, meaning } of this.resolved) if (meaning.is === 'function') this.addCall(reference, meaning);
  }

  private addCall(reference: Reference, { function: callee, isSure }: Meaning & { is: 'function' }): void {
    const { isCall, term, scope } = reference;
    // A class's name, which its constructors share, stands for the class far more often than for one of them.
    if (!scope.function || callee.name === callee.owner) return;
    // Without a call, a name that a field could have is taken for the field.
    if (!isCall && (scope.file.dialect.callsSkipVariables || (term.is === 'member' && !isSure))) return;
    // A function that is passed on, as in `map(flatten, xs)`, is called. One that is stored may never be.
    const isCalled = isCall || (term.is === 'name' && /argument/.test(term.node.parent?.type ?? ''));
    this.graph.add(scope.function, callee, { ...reference, isSure: reference.isSure && isSure && isCalled });
  }

  private ofSyntax(name: string): Place[] {
    if (name === 'recursion') return this.graph.recursiveCalls();
    const names = name === 'loop' ? ['for', 'while', 'do'] : [name];
    return this.outline.constructs.filter(({ construct }) => names.includes(construct));
  }

  private ofCalls({ name, mode }: SourceRule): Place[] {
    return this.resolved.flatMap(({ reference, meaning }) => {
      // A problem may well require a call of a function that the student writes.
      const isOwnCall = mode === 'require' && meaning.is === 'function' && isNamed(meaning.function, name);
      const isOwnClass = mode === 'require' && meaning.is === 'class' && reference.isCall && meaning.name === name;
      const isMatch = isOwnCall || isOwnClass || isCallOf(name, meaning, reference);
      return isMatch === false ? [] : [{ ...reference, isSure: reference.isSure && isMatch === true }];
    });
  }

  private ofImports(name: string): Place[] {
    const wanted = pathOf(name.replace(/^node:|(\.|::)\*$/g, ''));
    const matches = (path: string[], { scope }: Place): boolean => {
      const { grammar, importsByName } = scope.file.dialect;
      if (grammar === 'c' || grammar === 'cpp') {
        const [header, other] = [name, path[0]].map((one) => headerOf(one, grammar === 'cpp'));
        const isStandard = !header.includes('.') || C_HEADERS.includes(header.slice(0, -2));
        return header === other || (other === 'bits/stdc++.h' && isStandard);
      }
      // `ArrayList` is enough for `java.util.ArrayList`, but `random` is not `numpy.random`.
      const isShort = importsByName && /^[A-Z]/.test(name);
      return isShort
        ? path.some((_, at) => hasAt(path, wanted, at))
        : hasAt(
            path.filter((part) => part !== '.'),
            wanted,
            0,
          );
    };
    const isOwn = (path: string[]): boolean => path.some((_, at) => this.resolver.moduleAt(path.slice(0, at + 1)));
    const stated = this.outline.imports.filter((one) => !one.path || (matches(one.path, one) && !isOwn(one.path)));
    if (stated.some(({ isSure }) => isSure)) return stated;
    const reached = this.resolved.filter(({ reference, meaning }) => {
      const { grammar, importsByName } = reference.scope.file.dialect;
      if (meaning.is !== 'library' || grammar === 'c' || grammar === 'cpp') return false;
      if (meaning.isFree && !importsByName) return false;
      return pathsOf(meaning, reference).some(
        // A name that is merely tried under an opened path must itself be part of what the rule names.
        (path) =>
          matches(path, reference) && (path === meaning.path || meaning.path.includes(wanted[wanted.length - 1])),
      );
    });
    return [...stated, ...reached.map(({ reference }) => reference)];
  }

  of(rule: SourceRule): Place[] {
    const { mode, topic, name } = rule;
    return memo(this.found, `${mode} ${topic} ${name}`, () => {
      if (topic === 'calls') return this.ofCalls(rule);
      return topic === 'imports' ? this.ofImports(name) : this.ofSyntax(name);
    });
  }
}

/** By its own name, or with its class before it. */
export function isNamed(own: OwnFunction, name: string): boolean {
  const [last, owner] = pathOf(name).reverse();
  return own.name === last && (owner === undefined || own.owner === owner);
}
