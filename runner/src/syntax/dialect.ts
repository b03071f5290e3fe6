/** What a language's syntax trees mean: where they declare, import and call, and which constructs they hold. */
import type { Construct } from '../model/source-rules.ts';
import type { Grammar, Parse } from './parser.ts';
import type { SyntaxNode } from './tree.ts';

/** An expression, reduced to what decides which function it names. */
export type Term =
  | { is: 'name'; name: string; node: SyntaxNode }
  | { is: 'member'; object?: Node; name: string; line?: number }
  /** What calling or constructing this gives. */
  | { is: 'result'; of?: Node }
  | { is: 'literal'; type: string }
  | { is: 'module'; path: string[] }
  | { is: 'self' | 'super' }
  /** Parentheses, type arguments and the like around an expression. */
  | { is: 'wrapper'; of?: Node };

/** Dialects pass on whatever a field holds, and a field may be absent. */
export type Node = SyntaxNode | undefined;

export interface Variable {
  value?: Node;
  type?: Node;
  /** It is this member of the value, as in `const { sort } = xs`. */
  member?: string;
  /** It belongs to an object, wherever it is assigned. */
  isField?: boolean;
  /** It belongs to the file's top level, wherever it is declared. */
  isGlobal?: boolean;
}

export interface Signature {
  /** The least and the most arguments, where functions are overloaded. */
  arity?: [number, number];
  /** Its class, where it is written outside it. */
  owner?: string;
}

/** What a dialect tells of the node that is being visited. */
export interface Reader {
  variable(name: Node, details?: Variable): void;
  function(name: Node, details?: Signature): void;
  /** A declaration that gives default values to a function that is defined elsewhere. */
  prototype(name: Node, leastArguments: number): void;
  class(name: Node): void;
  namespace(name: Node): void;
  /** Without a path, the module is known only when the program runs. */
  import(path: string[] | undefined): void;
  /** Binds a name to a path. The name `*` opens all that is under the path. */
  alias(name: string, path: string[]): void;
  call(callee: Node | Term, argumentCount?: number): void;
  /** The node names a function or a type without calling it. */
  mention(): void;
  /** The node is code whose words are all that can be read. */
  opaque(): void;
  parse: Parse;
}

/** Lists of node types are written as words in one string. */
export interface Dialect {
  grammar: Grammar;
  constructs: Partial<Record<Construct, string>>;
  /** For node types that are their construct only sometimes. */
  onlyIf?: Record<string, (node: SyntaxNode) => boolean>;
  /** Constructs that it has, but that cannot be told from its tree. */
  unreadable?: Construct[];
  /** The nodes that open a scope, beside functions and classes. */
  scopes: string;
  visitors: Record<string, (node: SyntaxNode, reader: Reader) => void>;
  term(node: SyntaxNode): Term | undefined;
  /** Whether each file is a module with names of its own. */
  hasFileModules?: boolean;
  /** Whether a method needs `self` or `this` before it. */
  needsSelf?: boolean;
  /** Whether a call passes over variables of the same name that hold no function. */
  callsSkipVariables?: boolean;
  /** What is open in every file. */
  prelude?: string[][];
  /** Whether a qualified name reaches a module without an import. */
  importsByName?: boolean;
  /** Its library's types. Those in one string count as the same type in a rule such as `list.sort`. */
  types: string[];
}

/** The statements that the grammars of C and its descendants name alike. */
export const C_STATEMENTS: Dialect['constructs'] = {
  while: 'while_statement',
  do: 'do_statement',
  break: 'break_statement',
  continue: 'continue_statement',
  if: 'if_statement',
};

export function words(list = ''): string[] {
  return list.split(/\s+/).filter(Boolean);
}

/** The parts of a name such as `a.b`, `a::b` or `a/b`. */
export function pathOf(text = ''): string[] {
  return text.split(/[\s.:/]+/).filter(Boolean);
}

export type Visitor = Dialect['visitors'][string];

/** The same visitor for several node types. */
export function visit(types: string, visitor: Visitor): Record<string, Visitor> {
  return Object.fromEntries(words(types).map((type) => [type, visitor]));
}

export function nameTerm(node: SyntaxNode): Term {
  return { is: 'name', name: node.text, node };
}

export function memberTerm(object: Node, name: Node): Term | undefined {
  return name && { is: 'member', object, line: name.line, name: name.text.replace(/\s*<.*/s, '') };
}

/** The names that a pattern binds. Its types, keys and default values bind none. */
export function namesIn(pattern: Node, types = ['identifier']): SyntaxNode[] {
  const binds = (node: SyntaxNode): boolean =>
    node === pattern || !['type', 'key', 'right', 'condition'].includes(node.role ?? '');
  return [...(pattern?.walk(binds) ?? [])].filter((node) => binds(node) && types.includes(node.type));
}
