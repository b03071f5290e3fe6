/** One walk over a solution's trees, which gathers its scopes, declarations, imports, calls and constructs. */
import type { Construct } from '../model/source-rules.ts';
import { memo } from '../storage/memo.ts';
import { type Dialect, type Node, type Reader, type Signature, type Term, type Variable, words } from './dialect.ts';
import type { Parse } from './parser.ts';
import type { Origin } from './preprocess.ts';
import { SyntaxNode } from './tree.ts';

export interface ParsedFile {
  name: string;
  dialect: Dialect;
  root: SyntaxNode;
  parse: Parse;
  origins?: Map<number, Origin>;
}

export interface OwnFunction extends Signature {
  name: string;
  /** The function that it is written in. */
  outer?: OwnFunction;
}

export type Binding =
  | ({ is: 'variable'; node: SyntaxNode; scope: Scope } & Variable)
  | { is: 'function'; function: OwnFunction }
  | { is: 'class'; name: string }
  | { is: 'namespace' }
  | { is: 'alias'; path: string[] };

export interface Scope {
  file: ParsedFile;
  outer?: Scope;
  names: Map<string, Binding[]>;
  /** The paths whose names are all in reach, in this file. */
  opened: string[][];
  function?: OwnFunction;
  className?: string;
  isClass?: boolean;
}

export interface Place {
  scope: Scope;
  line: number;
  /** False in code that may not be compiled, or that could be read only as words. */
  isSure: boolean;
}

export interface Reference extends Place {
  term: Term;
  isCall: boolean;
  argumentCount?: number;
}

const KEYWORDS: Record<string, Construct> = { for: 'for', while: 'while', loop: 'while', if: 'if', match: 'switch' };

export class Outline {
  readonly files: Scope[] = [];
  /** What the top levels of all files declare, where a language shares that. */
  readonly shared = new Map<string, Binding[]>();
  /** The methods and fields of all classes, each with the name of its class. */
  readonly members = new Map<string, (Binding & { owner?: string })[]>();
  readonly functions: OwnFunction[] = [];
  /** By name, the fewest arguments that the default values in a prototype allow. */
  readonly leastArguments = new Map<string, number>();
  readonly references: Reference[] = [];
  readonly imports: (Place & { path?: string[] })[] = [];
  readonly constructs: (Place & { construct: Construct })[] = [];

  add(file: ParsedFile): Scope {
    const { dialect, root } = file;
    const top: Scope = { file, names: new Map(), opened: [...(dialect.prelude ?? [])] };
    const constructs = new Map(
      Object.entries(dialect.constructs).flatMap(([name, types]) =>
        words(types).map((type) => [type, name as Construct]),
      ),
    );
    const [opensScope, lambdas] = [dialect.scopes, dialect.constructs.lambda].map((types) => new Set(words(types)));
    const scopes = new Map<Node, Scope>([[undefined, top]]);
    const visit = new Visit(this, top, lambdas);
    for (const node of root.walk()) {
      if (!node.isNamed) continue;
      visit.begin(node, scopes.get(node.parent) ?? top, opensScope.has(node.type));
      const construct =
        constructs.get(node.type) ??
        (node.children.length > 1 ? undefined : constructs.get(`${node.type}:${node.text}`));
      if (construct && (dialect.onlyIf?.[node.type]?.(node) ?? true)) visit.note(this.constructs, { construct });
      if (Object.hasOwn(dialect.visitors, node.type)) dialect.visitors[node.type](node, visit);
      if (node.children.length > 0) scopes.set(node, visit.scope);
    }
    this.files.push(top);
    return top;
  }
}

/** Records what a dialect says of one node after another. */
class Visit implements Reader {
  scope: Scope;
  readonly parse: Parse;
  private node: SyntaxNode;
  private readonly outline: Outline;
  private readonly top: Scope;
  private readonly lambdas: Set<string>;
  /** Lambdas that a declaration has named, and that the walk has yet to reach. */
  private readonly named = new Map<SyntaxNode, OwnFunction>();
  /** Names that are declared or called, or that stand before a dot. They are not mentions as well. */
  private readonly used = new Set<Node>();

  constructor(outline: Outline, top: Scope, lambdas: Set<string>) {
    this.outline = outline;
    this.top = top;
    this.scope = top;
    this.node = top.file.root;
    this.parse = top.file.parse;
    this.lambdas = lambdas;
  }

  begin(node: SyntaxNode, scope: Scope, opensScope: boolean): void {
    this.node = node;
    this.scope = scope;
    if (opensScope) this.open({ function: this.named.get(node) ?? scope.function });
  }

  private open(details: Partial<Scope>): void {
    this.scope = { ...this.scope, outer: this.scope, names: new Map(), isClass: false, ...details };
  }

  note<T extends Place>(list: T[], fact: Omit<T, keyof Place> & { line?: number }, isSure = true): void {
    const origin = this.scope.file.origins?.get(this.node.start);
    if (origin !== 'provided')
      list.push({ ...fact, scope: this.scope, line: fact.line ?? this.node.line, isSure: isSure && !origin } as T);
  }

  private bind(name: string, binding: Binding, memberOf?: string): void {
    const { scope, outline } = this;
    if (memberOf !== undefined || scope.isClass)
      memo(outline.members, name, () => []).push({ ...binding, owner: memberOf ?? scope.className });
    if (memberOf !== undefined && memberOf !== '*') return;
    memo(scope.names, name, () => []).push(binding);
    if (!scope.outer && !scope.file.dialect.hasFileModules && binding.is !== 'alias')
      memo(outline.shared, name, () => []).push(binding);
  }

  private define(name: string, details: Signature, memberOf?: string): OwnFunction {
    const owner = memberOf ?? (this.scope.isClass ? this.scope.className : undefined);
    const own = { ...details, name, owner, outer: this.scope.function };
    this.outline.functions.push(own);
    this.bind(name, { is: 'function', function: own }, memberOf);
    return own;
  }

  variable(name: Node, details: Variable = {}): void {
    if (!name) return;
    const { value, isField } = details;
    const memberOf = isField ? (this.scope.className ?? '') : undefined;
    this.used.add(name);
    if (details.isGlobal)
      memo(this.top.names, name.text, () => []).push({ is: 'variable', node: name, scope: this.top });
    if (value && this.lambdas.has(value.type)) this.named.set(value, this.define(name.text, {}, memberOf));
    else this.bind(name.text, { is: 'variable', node: name, scope: this.scope, ...details }, memberOf);
  }

  function(name: Node, details: Signature = {}): void {
    if (!name) return;
    const own = this.define(name.text, details, details.owner);
    this.open({ function: own, className: details.owner ?? this.scope.className });
  }

  prototype(name: Node, leastArguments: number): void {
    if (name) this.outline.leastArguments.set(name.text, leastArguments);
  }

  class(name: Node): void {
    // A class without a name is told from others by its line.
    const className = name && name !== this.node ? name.text : `(${this.node.line})`;
    this.bind(className, { is: 'class', name: className });
    this.open({ className, isClass: true });
  }

  namespace(name: Node): void {
    if (name) this.bind(name.text, { is: 'namespace' });
  }

  import(path: string[] | undefined): void {
    this.note(this.outline.imports, { path }, path !== undefined);
  }

  alias(name: string, path: string[]): void {
    if (name === '*') this.scope.opened.push(path);
    else this.bind(name, { is: 'alias', path });
  }

  private refer(target: Node | Term, isCall: boolean, argumentCount?: number): void {
    let term = target;
    while (term instanceof SyntaxNode || term?.is === 'wrapper') {
      if (term instanceof SyntaxNode) this.used.add(term);
      term = term instanceof SyntaxNode ? this.scope.file.dialect.term(term) : term.of;
    }
    if (term?.is === 'member') this.used.add(term.object);
    // In a chain of calls, each is on the line of its own name.
    const line = term?.is === 'member' ? term.line : undefined;
    if (term) this.note(this.outline.references, { term, isCall, argumentCount, line });
  }

  call(callee: Node | Term, argumentCount?: number): void {
    this.refer(callee, true, argumentCount);
  }

  mention(): void {
    if (!this.used.has(this.node)) this.refer(this.node, false);
    else {
      const term = this.scope.file.dialect.term(this.node);
      if (term?.is === 'member') this.used.add(term.object);
    }
  }

  opaque(): void {
    for (const node of this.node.walk()) {
      if (node.children.length > 0 || node.type.startsWith('string')) continue;
      const name = node.text;
      if (Object.hasOwn(KEYWORDS, name)) this.note(this.outline.constructs, { construct: KEYWORDS[name] }, false);
      else if (node.type === 'identifier')
        this.note(this.outline.references, { term: { is: 'name', name, node }, isCall: true }, false);
    }
  }
}
