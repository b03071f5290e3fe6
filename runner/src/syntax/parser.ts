/** Sources to syntax trees, by tree-sitter's WebAssembly builds. Nothing is loaded until a grammar is asked for. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type * as TreeSitter from 'web-tree-sitter';
import { INSTALL_DIR, requireInstalled } from '../storage/install.ts';
import { memo } from '../storage/memo.ts';
import { checkDepth, SyntaxNode, type SyntaxTree, TooComplex } from './tree.ts';

export type Grammar =
  'c' | 'c-sharp' | 'cpp' | 'go' | 'java' | 'javascript' | 'kotlin' | 'python' | 'rust' | 'typescript';

/** `firstLine` is for a piece that was cut out of a file. */
export type Parse = (text: string, firstLine?: number) => SyntaxTree;

export type Cursor = TreeSitter.TreeCursor;
export type Walk = <T>(text: string, read: (cursor: Cursor, hasError: boolean) => T) => T;

export const MAX_SOURCE_LENGTH = 1 << 20;
/** The parser reports after every hundred steps. Counting reports gives the same answer on every machine. */
const MAX_REPORTS = 30_000;
/** Only recovery from errors is slow enough to reach this first. */
const MAX_PARSE_MS = 10_000;

let runtime: Promise<typeof TreeSitter> | undefined;
const walkers = new Map<Grammar, Promise<Walk>>();

async function loadRuntime(): Promise<typeof TreeSitter> {
  const treeSitter: typeof TreeSitter = requireInstalled('web-tree-sitter');
  await treeSitter.Parser.init();
  return treeSitter;
}

function copyOf(cursor: Cursor, text: string, firstLine: number, hasError: boolean): SyntaxTree {
  const open: SyntaxNode[] = [];
  let errorLine: number | undefined;
  for (;;) {
    const { nodeType: type, nodeIsNamed, startIndex, endIndex, startPosition } = cursor;
    const node = new SyntaxNode(type, nodeIsNamed, text, startIndex, endIndex, startPosition.row + firstLine);
    if (hasError && (type === 'ERROR' || cursor.nodeIsMissing)) errorLine ??= node.line;
    node.role = cursor.currentFieldName ?? undefined;
    node.parent = open.at(-1);
    if (!type.endsWith('comment')) node.parent?.children.push(node);
    if (cursor.gotoFirstChild()) {
      checkDepth(open.push(node));
      continue;
    }
    let last = node;
    while (!cursor.gotoNextSibling()) {
      if (!cursor.gotoParent()) return { root: last, errorLine };
      last = open.pop() as SyntaxNode;
    }
  }
}

/** The cursor is valid only while `read` runs. */
export function walkerFor(grammar: Grammar): Promise<Walk> {
  return memo(walkers, grammar, async () => {
    runtime ??= loadRuntime();
    const { Language, Parser } = await runtime;
    const built = gunzipSync(readFileSync(join(INSTALL_DIR, `runner/dist/grammars/${grammar}.wasm.gz`)));
    const parser = new Parser().setLanguage(await Language.load(built));
    return <T>(text: string, read: (cursor: Cursor, hasError: boolean) => T): T => {
      if (text.length > MAX_SOURCE_LENGTH) throw new TooComplex('it is larger than 1 MB');
      const deadline = performance.now() + MAX_PARSE_MS;
      let reports = 0;
      const progressCallback = (): boolean => ++reports > MAX_REPORTS || performance.now() > deadline;
      const tree = parser.parse(text, null, { progressCallback });
      if (!tree) {
        parser.reset();
        throw new TooComplex('parsing it takes too long');
      }
      const cursor = tree.walk();
      try {
        return read(cursor, tree.rootNode.hasError);
      } finally {
        cursor.delete();
        tree.delete();
      }
    };
  });
}

export async function parserFor(grammar: Grammar): Promise<Parse> {
  const walk = await walkerFor(grammar);
  return (text: string, firstLine = 1): SyntaxTree =>
    walk(text, (cursor, hasError) => {
      const copy = copyOf(cursor, text, firstLine, hasError);
      // A missing token that the grammar hides has no node. Kotlin's grammar wants one where a class ends on its last member's line.
      return hasError && grammar !== 'kotlin' ? { ...copy, errorLine: copy.errorLine ?? firstLine } : copy;
    });
}
