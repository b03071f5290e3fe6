/** A syntax tree as plain objects, which outlive the parser's memory. */

export class SyntaxNode {
  /** The grammar's name for it. That of a keyword or a sign is its text. */
  readonly type: string;
  readonly isNamed: boolean;
  /** Its role in its parent, where the grammar names one. */
  role: string | undefined;
  parent: SyntaxNode | undefined;
  /** All but comments. */
  readonly children: SyntaxNode[] = [];
  readonly start: number;
  readonly end: number;
  /** Counted from 1. */
  readonly line: number;
  private readonly source: string;

  constructor(type: string, isNamed: boolean, source: string, start: number, end: number, line: number) {
    this.type = type;
    this.isNamed = isNamed;
    this.source = source;
    this.start = start;
    this.end = end;
    this.line = line;
  }

  get text(): string {
    return this.source.slice(this.start, this.end);
  }

  /** Its children without keywords and signs. */
  get parts(): SyntaxNode[] {
    return this.children.filter(({ isNamed }) => isNamed);
  }

  field(role: string): SyntaxNode | undefined {
    return this.children.find((child) => child.role === role);
  }

  fields(role: string): SyntaxNode[] {
    return this.children.filter((child) => child.role === role && child.isNamed);
  }

  child(...types: string[]): SyntaxNode | undefined {
    return this.children.find(({ type }) => types.includes(type));
  }

  /** The nearest node around it that has one of these types. */
  ancestor(...types: string[]): SyntaxNode | undefined {
    let node = this.parent;
    while (node && !types.includes(node.type)) node = node.parent;
    return node;
  }

  contains(other: SyntaxNode): boolean {
    return this.source === other.source && this.start <= other.start && other.end <= this.end;
  }

  /** It and all under it, parents first. Children may be replaced while their parent is visited. */
  *walk(enters: (node: SyntaxNode) => boolean = () => true): Generator<SyntaxNode> {
    const waiting: SyntaxNode[] = [this];
    for (let node = waiting.pop(); node; node = waiting.pop()) {
      yield node;
      if (enters(node)) for (let at = node.children.length - 1; at >= 0; at--) waiting.push(node.children[at]);
    }
  }
}

export interface SyntaxTree {
  root: SyntaxNode;
  /** The first line that the grammar could not parse. The tree around it may be wrong. */
  errorLine?: number;
}

/** A source is too large or too deeply nested to be read in bounded time. The message says which. */
export class TooComplex extends Error {}

const MAX_DEPTH = 1000;

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new TooComplex(`it is nested more than ${MAX_DEPTH} levels deep`);
}
