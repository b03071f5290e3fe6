/** A solution's files as one run of tokens, which renaming, layout and comments do not change. */
import { hashOf } from './hash.ts';
import type { LexedFile, Lexeme } from './lexemes.ts';

/** The arrays have an item for each token. */
export interface Tokens {
  /** Keywords and signs as they are, and only the kind of a name or a literal. */
  shapes: Int32Array;
  /** As `shapes`, but literals and the library's names are kept. */
  details: Int32Array;
  lines: Int32Array;
  /** The file's place among the solution's. */
  files: Int32Array;
}

/** Style decides these, more than what a program does. */
const IGNORED = new Set('{ } ; ( ) , public private static final const'.split(' '));
const SHAPES = { name: 1, number: 2, string: 3, comment: 4 };
const ACCESSORS = new Set(['.', '->', '::', '?.']);

export function isToken({ kind, text }: Lexeme): boolean {
  return kind !== 'comment' && !(kind === 'sign' && IGNORED.has(text));
}

/** A name that is only ever called, or only ever beside a dot, is the library's unless the solution defines it. */
export function ownNames(files: LexedFile[]): Set<string> {
  const own = new Set<string>();
  for (const { lexemes, definitions } of files) {
    for (const { name } of definitions) if (name) own.add(name);
    lexemes.forEach(({ kind, text }, at) => {
      if (kind !== 'name') return;
      const next = lexemes[at + 1]?.text;
      if (next === '=' || !(next === '(' || ACCESSORS.has(next) || ACCESSORS.has(lexemes[at - 1]?.text))) own.add(text);
    });
  }
  return own;
}

export function tokensOf(files: LexedFile[], own: Set<string>): Tokens {
  const kept = files.map(({ lexemes }) => lexemes.filter(isToken));
  const length = kept.reduce((sum, lexemes) => sum + lexemes.length, 0);
  const tokens = columns(() => new Int32Array(length));
  let at = 0;
  for (const [file, lexemes] of kept.entries())
    for (const { kind, text, line } of lexemes) {
      const shape = kind === 'sign' ? hashOf(text) : SHAPES[kind];
      const isHidden = kind === 'sign' || (kind === 'name' && own.has(text));
      tokens.shapes[at] = shape;
      tokens.details[at] = isHidden ? shape : hashOf(kind === 'string' ? text.replaceAll("'", '"') : text);
      tokens.lines[at] = line;
      tokens.files[at++] = file;
    }
  return tokens;
}

function columns(make: (name: keyof Tokens) => Int32Array): Tokens {
  return { shapes: make('shapes'), details: make('details'), lines: make('lines'), files: make('files') };
}

export function filterTokens(tokens: Tokens, keeps: (at: number) => boolean): Tokens {
  const kept: number[] = [];
  for (let at = 0; at < tokens.lines.length; at++) if (keeps(at)) kept.push(at);
  return columns((name) => {
    const [column, filtered] = [tokens[name], new Int32Array(kept.length)];
    for (let at = 0; at < kept.length; at++) filtered[at] = column[kept[at]];
    return filtered;
  });
}
