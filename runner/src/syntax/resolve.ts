/** What a name stands for: something of the solution's own, or of a library's. Types are known only where they are written. */
import { type Node, pathOf, type Term, words } from './dialect.ts';
import type { Binding, Outline, OwnFunction, Reference, Scope } from './outline.ts';
import { TooComplex } from './tree.ts';

export type Meaning =
  /** Something of a library's. `isFree` says that no import named it, so it may come from any opened path. */
  | { is: 'library'; path: string[]; isFree?: boolean; isDoubtful?: boolean }
  /** A method of a value that is not of the solution's own classes. */
  | { is: 'method'; type?: string; name: string; isSure: boolean }
  | { is: 'function'; function: OwnFunction; isSure: boolean }
  /** One of the solution's classes, or an object of it. */
  | { is: 'class'; name: string }
  | { is: 'namespace'; names: Map<string, Binding[]> }
  | { is: 'value'; type: string }
  | { is: 'super' };

/** Methods that several library types have, so that the name alone tells neither the type nor whose method it is. */
export const COMMON_METHODS: Set<string> = new Set(
  words(`add append at clear concat contains copy count equals erase extend find get hashcode includes index indexof
    insert isempty empty keys len length next peek pop print push put read remove reverse set size slice sort tostring
    update values write`),
);
const LIBRARY_ROOTS = words('java javax kotlin System std core');
/** Words before or after a function's name that leave it the same function. */
const TRANSPARENT = words('call apply bind __call__ prototype');
const MAX_MEANINGS = 8;
const MAX_DEPTH = 1500;
const MAX_STEPS = 5_000_000;

export class Resolver {
  private readonly outline: Outline;
  private readonly variables = new Map<Binding, Meaning[]>();
  private readonly libraryTypes: string[];
  private depth = 0;
  private steps = 0;

  constructor(outline: Outline) {
    this.outline = outline;
    this.libraryTypes = words(outline.files[0]?.file.dialect.types.join(' '));
  }

  /** The file of the solution's own that a path names. */
  moduleAt(path: string[]): Scope | undefined {
    const tail = `/${path.filter((part) => part !== '.').join('/')}`;
    return this.outline.files.find(({ file: { name, dialect } }) => {
      const stem = `/${name.replace(/(\/__init__|\/index)?\.\w+$/, '')}`;
      return dialect.hasFileModules && stem.endsWith(tail) && (path[0] === '.' || dialect.grammar === 'python');
    });
  }

  private ofPath(path: string[]): Meaning[] {
    const name = path[path.length - 1];
    const own = this.moduleAt(path);
    if (own) return [{ is: 'namespace', names: own.names }];
    const home = this.moduleAt(path.slice(0, -1));
    const shared = LIBRARY_ROOTS.includes(path[0]) || path.length < 2 ? undefined : this.outline.shared.get(name);
    const isGo = this.outline.files[0].file.dialect.grammar === 'go';
    const bindings = home ? (home.names.get(name) ?? []) : isGo ? undefined : shared;
    return bindings ? this.ofBindings(bindings) : [{ is: 'library', path }];
  }

  private ofBinding(binding: Binding): Meaning[] {
    if (binding.is === 'function') return [{ is: 'function', function: binding.function, isSure: true }];
    if (binding.is === 'class') return [{ is: 'class', name: binding.name }];
    if (binding.is === 'namespace') return [{ is: 'namespace', names: this.outline.shared }];
    // A name that leads back to itself adds nothing.
    this.variables.set(binding, []);
    if (binding.is === 'alias') return this.ofPath(binding.path);
    const { value, type, member, scope } = binding;
    const held = this.ofNode(value, scope);
    if (member) return this.ofMember(held, member);
    const declared = this.instancesOf(this.ofNode(type, scope));
    return held.some(({ is }) => is !== 'value') || declared.length === 0 ? held : declared;
  }

  private ofBindings(bindings: Binding[]): Meaning[] {
    this.step(bindings.length);
    const meanings: Meaning[] = [];
    for (const binding of bindings) {
      const known = this.variables.get(binding) ?? this.ofBinding(binding);
      this.variables.set(binding, known);
      meanings.push(...known);
    }
    const others = meanings.filter(({ is }) => is !== 'function').map((one) => [JSON.stringify(one), one] as const);
    return [
      ...new Set(meanings.filter(({ is }) => is === 'function')),
      ...[...new Map(others).values()].slice(0, MAX_MEANINGS),
    ];
  }

  private instancesOf(types: Meaning[]): Meaning[] {
    return types.flatMap((type): Meaning[] => {
      if (type.is === 'library') return [{ is: 'value', type: type.path[type.path.length - 1] }];
      return type.is === 'class' || type.is === 'value' ? [type] : [];
    });
  }

  private ofName({ name, node }: Term & { is: 'name' }, from: Scope, call?: Reference): Meaning[] {
    const { dialect } = from.file;
    const { shared, members } = this.outline;
    const isInReach = (binding: Binding): boolean => {
      if (binding.is === 'function') return !call || this.fits(binding.function, call);
      if (binding.is !== 'variable') return true;
      // In `sum = sum(xs)` the variable does not exist yet.
      const isSameFunction = binding.scope.function === from.function && binding.scope.file === from.file;
      if (isSameFunction && binding.value?.contains(node)) return false;
      if (call && isSameFunction && binding.value && node.start < binding.node.start) return false;
      const holdsFunction =
        dialect.grammar === 'kotlin' && /->|^[\w.]*::/.test((binding.type ?? binding.value)?.text ?? '');
      return !(call && dialect.callsSkipVariables) || holdsFunction;
    };
    const inherited = from.className !== undefined && !dialect.needsSelf && dialect.grammar !== 'go';
    const tables: (Binding[] | undefined)[] = [];
    for (let scope: Scope | undefined = from; scope; scope = scope.outer) {
      if (!scope.isClass || !dialect.needsSelf || scope === from) tables.push(scope.names.get(name));
      if (!scope.outer?.outer && inherited)
        tables.push(members.get(name)?.filter(({ owner }) => owner === from.className));
    }
    tables.push(shared.get(name), ...from.opened.map((path) => this.moduleAt(path)?.names.get(name)));
    // In C++ a call with no class before it is far more often the library's than an inherited method.
    if (inherited && !(call && dialect.grammar === 'cpp')) tables.push(members.get(name));
    if (dialect.importsByName) tables.push(members.get(name)?.filter(({ is }) => is === 'class'));
    this.step(tables.length);
    for (const table of tables) {
      this.step(table?.length ?? 0);
      const bindings = table?.filter(isInReach) ?? [];
      if (bindings.length === 0) continue;
      const meanings = this.ofBindings(bindings);
      if (
        call &&
        dialect.grammar === 'cpp' &&
        /\b(c?r?begin)\(/.test(node.parent?.field('arguments')?.parts[0]?.text ?? '')
      )
        // Iterators may as well select the library's overload as the solution's own.
        return [
          ...meanings.map((one) => ('isSure' in one ? { ...one, isSure: false } : one)),
          ...(meanings.some(({ is }) => is === 'function')
            ? [{ is: 'library' as const, path: [name], isFree: true, isDoubtful: true }]
            : []),
        ];
      // A function may call Python's `sum` before the top level gives that name to a variable.
      const isGivenLater = (one: Binding): boolean => one.is === 'variable' && !one.scope.outer;
      const mayBeBuiltIn = call && from.function && dialect.grammar === 'python' && bindings.every(isGivenLater);
      return mayBeBuiltIn && meanings.every(({ is }) => is === 'value')
        ? [{ is: 'library', path: [name], isFree: true, isDoubtful: true }]
        : meanings;
    }
    if (dialect.grammar === 'rust' && (name === 'crate' || name === 'super'))
      return [{ is: 'namespace', names: shared }];
    // In a method of a class that the teacher declares, the name may be a field.
    const isDoubtful = inherited && !call && dialect.grammar === 'cpp' && !shared.has(from.className ?? '');
    return [{ is: 'library', path: pathOf(name), isFree: true, isDoubtful }];
  }

  private ofMemberOf(object: Meaning | undefined, name: string): Meaning[] {
    const members = this.outline.members.get(name) ?? [];
    if (object && /^(library|method|function)$/.test(object.is) && TRANSPARENT.includes(name)) return [object];
    if (object?.is === 'library')
      return object.isFree &&
        (LIBRARY_ROOTS.includes(object.path[0]) || !this.outline.shared.get(name)?.some(({ is }) => is === 'class'))
        ? [{ ...object, path: [...object.path, name] }]
        : this.ofPath([...object.path, name]).map((one) => (one.is === 'function' ? { ...one, isSure: false } : one));
    if (object?.is === 'namespace') return this.ofBindings(object.names.get(name) ?? members);
    if (object?.is === 'super' && members.length > 0) return [];
    if (object?.is === 'class' && members.length > 0) {
      const own = members.filter(({ owner }) => owner === object.name);
      return this.ofBindings(own.length > 0 ? own : members);
    }
    const type = object?.is === 'value' ? object.type : undefined;
    // The teacher may declare a class whose methods the student writes.
    if (type !== undefined && members.some(({ owner }) => owner === type))
      return this.ofMemberOf({ is: 'class', name: type }, name);
    const isLibraryType = type !== undefined && this.libraryTypes.includes(type);
    const candidates = isLibraryType ? members.filter(({ owner }) => owner === '*') : members;
    const own = this.ofBindings(candidates);
    const methods = own.filter((one) => one.is === 'function');
    const isOnlyOne = new Set(methods.map((one) => one.function.owner)).size === 1;
    const isSure = isOnlyOne && type === undefined && !COMMON_METHODS.has(name.toLowerCase());
    return [
      ...own.map((one) => (one.is === 'function' ? { ...one, isSure } : one)),
      { is: 'method', type, name, isSure: methods.length === 0 },
    ];
  }

  private ofMember(objects: Meaning[], name: string): Meaning[] {
    // A field that was found by its name leaves a guess at a method beside it, which says nothing of its value.
    const known = objects.filter(({ is }) => is !== 'method' || TRANSPARENT.includes(name)).slice(0, MAX_MEANINGS);
    const meanings = (known.length > 0 ? known : [undefined]).flatMap((object) => this.ofMemberOf(object, name));
    const isMixed = known.some(({ is }) => is === 'class') && known.some(({ is }) => is !== 'class');
    return isMixed ? meanings.map((one) => ('isSure' in one ? { ...one, isSure: false } : one)) : meanings;
  }

  private fits({ name, arity }: OwnFunction, { argumentCount: count, scope }: Reference): boolean {
    if (!arity || count === undefined || scope.file.dialect.grammar === 'c') return true;
    return Math.min(arity[0], this.outline.leastArguments.get(name) ?? Infinity) <= count && count <= arity[1];
  }

  private step(count: number): void {
    this.steps += count;
    if (this.steps > MAX_STEPS || this.depth > MAX_DEPTH) throw new TooComplex('its names take too long to follow');
  }

  private ofNode(node: Node, scope: Scope): Meaning[] {
    const term = node && scope.file.dialect.term(node);
    if (!term) return [];
    this.depth += 3;
    this.step(1);
    const meanings = this.ofTerm(term, scope);
    this.depth -= 3;
    return meanings;
  }

  private ofTerm(term: Term, scope: Scope, call?: Reference): Meaning[] {
    switch (term.is) {
      case 'name':
        return this.ofName(term, scope, call);
      case 'member':
        return this.ofMember(this.ofNode(term.object, scope), term.name);
      case 'result':
        return this.instancesOf(this.ofNode(term.of, scope));
      case 'wrapper':
        return this.ofNode(term.of, scope);
      case 'literal':
        return [{ is: 'value', type: term.type }];
      case 'module':
        return this.ofPath(term.path);
      case 'self':
        return scope.className === undefined || scope.className === '*' ? [] : [{ is: 'class', name: scope.className }];
      case 'super':
        return [{ is: 'super' }];
    }
  }

  /** All that a reference may stand for. Of several overloads that fit, none is sure. */
  meaningsOf(reference: Reference): Meaning[] {
    const call = reference.isCall ? reference : undefined;
    const meanings = this.ofTerm(reference.term, reference.scope, call).filter(
      (one) => one.is !== 'function' || this.fits(one.function, reference),
    );
    const isOverloaded = meanings.filter(({ is }) => is === 'function').length > 1;
    return meanings.map((one) => (one.is === 'function' && isOverloaded ? { ...one, isSure: false } : one));
  }
}
