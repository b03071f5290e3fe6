/** Small breaks of a source, found in its syntax tree. The grammars agree closely enough for one set of tables. */
import { type Grammar, parserFor } from './parser.ts';
import type { SyntaxNode } from './tree.ts';

/** The text from `start` to `end` gives way to `text`. */
export interface Mutation {
  start: number;
  end: number;
  text: string;
  line: number;
  /** In words, such as "`i < n` becomes `i <= n`". */
  change: string;
}

const SWAPS = [
  ...[
    ['<', '<='],
    ['>', '>='],
    ['==', '!='],
    ['===', '!=='],
    ['&&', '||'],
    ['and', 'or'],
    ['+', '-'],
    ['+=', '-='],
  ],
  ...[
    ['true', 'false'],
    ['True', 'False'],
  ],
];
const OPPOSITES = new Map(
  SWAPS.flatMap(([a, b]): [string, string][] => [
    [a, b],
    [b, a],
  ]),
);
/** A `<` elsewhere opens a type's arguments, and a `-` is a sign. */
const OPERATION = /^(binary_|boolean_operator|comparison_operator)|assignment/;
const NUMBER = /^(number|(decimal_)?int(eger)?)(_literal)?$|^preproc_arg$/;
const WHOLE_NUMBER = /^(0|[1-9][\d_']*?)(_?[iu](?:\d+|size)|[lLuUn]*)\s*$/;
const LOOP = /^(for|while|do)_/;
const STATEMENT = /^(expression|assignment|inc|dec|break|continue)_statement$/;
/** Python's and Kotlin's grammars put these straight into a block, with no statement around them. */
const BARE_STATEMENT = /^((augmented_)?assignment|call|(call|unary)_expression)$/;
const EMPTY_STATEMENTS: Partial<Record<Grammar, string>> = { python: 'pass', kotlin: 'Unit' };
const QUOTED_LENGTH = 60;

function quoted(code: string): string {
  const line = code.trim().replace(/\s+/g, ' ');
  return `\`${line.length > QUOTED_LENGTH ? `${line.slice(0, QUOTED_LENGTH)}…` : line}\``;
}

/** The change is shown in the expression around it, where that is short enough to read. */
function replacing(node: SyntaxNode, text: string): Mutation {
  const { start, end, line, parent } = node;
  const around = parent && parent.text.length + text.length < QUOTED_LENGTH ? parent : node;
  const after = around.text.slice(0, start - around.start) + text + around.text.slice(end - around.start);
  return { start, end, line, text, change: `${quoted(around.text)} becomes ${quoted(after)}` };
}

function swapped(node: SyntaxNode): Mutation[] {
  const opposite = node.children.length === 0 ? OPPOSITES.get(node.text) : undefined;
  if (!opposite) return [];
  const isTruth = /^(true|false)$/i.test(opposite) && !node.parent?.type.includes('string');
  return isTruth || (!node.isNamed && OPERATION.test(node.parent?.type ?? '')) ? [replacing(node, opposite)] : [];
}

function offByOne(node: SyntaxNode): Mutation[] {
  const [, digits, suffix] = (node.isNamed && NUMBER.test(node.type) && WHOLE_NUMBER.exec(node.text)) || [];
  if (!digits) return [];
  const value = BigInt(digits.replace(/\D/g, ''));
  return [value + 1n, value - 1n].filter((other) => other >= 0n).map((other) => replacing(node, `${other}${suffix}`));
}

/** The value at which a loop or a range ends, if this node has one. */
function upperBound(node: SyntaxNode): SyntaxNode | undefined {
  const { type, parts, parent, children } = node;
  if (type === 'call' && parts[0].text === 'range') return parts[1].parts[1] ?? parts[1].parts[0];
  if (type === 'range_expression' || (type === 'infix_expression' && parts[1]?.text === 'until'))
    return children.length === 3 ? children[2] : undefined;
  const owner = /^(parenthesized_expression|condition_clause)$/.test(parent?.type ?? '') ? parent?.parent : parent;
  return LOOP.test(owner?.type ?? '') && OPERATION.test(type) && node.child('<', '<=') ? parts.at(-1) : undefined;
}

function movedBound(node: SyntaxNode): Mutation[] {
  const bound = upperBound(node);
  if (!bound || NUMBER.test(bound.type)) return [];
  // A comparison is let run further by its swap.
  return (OPERATION.test(node.type) ? ['-'] : ['-', '+']).map((sign) => replacing(bound, `${bound.text} ${sign} 1`));
}

function dropped(node: SyntaxNode, grammar: Grammar): Mutation[] {
  const { type, parent, start, end, line, role } = node;
  const isBare =
    grammar in EMPTY_STATEMENTS && BARE_STATEMENT.test(type) && /^(block|module)$/.test(parent?.type ?? '');
  const isEarlyReturn =
    /^return_(statement|expression)$/.test(type) &&
    parent?.type !== 'expression_statement' &&
    node.ancestor('if_statement', 'if_expression') !== undefined;
  const isInHeader = role === 'initializer' || role === 'condition' || role === 'update';
  if (!(STATEMENT.test(type) || isBare || isEarlyReturn) || isInHeader || node.parts[0]?.type === 'string') return [];
  return [{ start, end, line, text: EMPTY_STATEMENTS[grammar] ?? '{}', change: `${quoted(node.text)} is dropped` }];
}

export function mutated(source: string, { start, end, text }: Mutation): string {
  return source.slice(0, start) + text + source.slice(end);
}

/** In the order of the source. Some may not compile, and some change nothing that the program does. */
export async function mutationsOf(source: string, grammar: Grammar): Promise<Mutation[]> {
  const { root } = (await parserFor(grammar))(source);
  return [...root.walk()]
    .flatMap((node) => [...dropped(node, grammar), ...swapped(node), ...offByOne(node), ...movedBound(node)])
    .sort((a, b) => a.start - b.start);
}
