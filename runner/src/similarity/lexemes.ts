/** A source as the leaves of its syntax tree. A tree with errors has leaves too, so the source need not compile. */
import { memo } from '../storage/memo.ts';
import type { Cursor, Walk } from '../syntax/parser.ts';
import { checkDepth } from '../syntax/tree.ts';

export interface Lexeme {
  /** A sign is a keyword, an operator or punctuation. */
  kind: 'sign' | 'name' | 'number' | 'string' | 'comment';
  text: string;
  line: number;
}

/** A function or a class, by the places of its first lexeme and of the one after its last. */
export interface Definition {
  isClass: boolean;
  /** An operator has none. */
  name?: string;
  start: number;
  end: number;
}

export interface LexedFile {
  lexemes: Lexeme[];
  /** The outer ones first. */
  definitions: Definition[];
}

type Role = Lexeme['kind'] | 'import' | 'function' | 'class' | 'unparsed' | 'other';

/** The grammars name their nodes alike, so one table serves them all. */
const ROLES: [RegExp, Role][] = [
  [/comment$/, 'comment'],
  [
    /^(import_\w+|package_(declaration|clause|header)|preproc_include|using_(directive|declaration)|use_declaration)$/,
    'import',
  ],
  [/^(string|template_string|\w*(string|char|character|rune)_literal)$/, 'string'],
  [/^(function|method|constructor)_(definition|declaration|item)$/, 'function'],
  [/^class_(definition|declaration)$/, 'class'],
  [/identifier$/, 'name'],
  [/^preproc_arg$/, 'unparsed'],
];

interface NodeType {
  role: Role;
  /** Whether what is under it is of no interest. */
  isWhole: boolean;
  /** That of a keyword or a sign, which is always the same. */
  text?: string;
}

/** For each grammar, by a type's number. Every question to a cursor is a slow call, so each is asked once. */
const nodeTypes = new Map<Walk, NodeType[]>();

function typeAt({ nodeType: name, nodeIsNamed }: Cursor): NodeType {
  if (!nodeIsNamed) return { role: 'sign', isWhole: true, text: name };
  const role = ROLES.find(([pattern]) => pattern.test(name))?.[1] ?? 'other';
  return { role, isWhole: role === 'comment' || role === 'string' || role === 'import' || name === 'identifier' };
}

function nameOf({ isClass, start, end }: Definition, lexemes: Lexeme[]): string | undefined {
  for (let at = start; at < end && lexemes[at].text !== '{' && lexemes[at].text !== 'operator'; at++) {
    if (lexemes[at].kind !== 'name' || lexemes[at - 1]?.text === '@') continue;
    const follows = /^(def|fn|function)$/.test(lexemes[at - 1]?.text);
    if (isClass || follows || lexemes[at + 1]?.text === '(') return lexemes[at].text;
  }
  return undefined;
}

export function lex(source: string, walk: Walk): LexedFile {
  const text = source.replace(/\r\n?/g, '\n');
  const lexemes: Lexeme[] = [];
  const definitions: Definition[] = [];
  const types = memo(nodeTypes, walk, () => []);
  let line = 1;
  let lineEnd = text.indexOf('\n');

  const add = ({ role, text: fixed }: NodeType, cursor: Cursor): void => {
    const start = cursor.startIndex;
    const written = fixed ?? text.slice(start, cursor.endIndex);
    for (; lineEnd >= 0 && lineEnd < start; line++) lineEnd = text.indexOf('\n', lineEnd + 1);
    if (role === 'unparsed')
      for (const [word] of written.matchAll(/\w+|[^\s\\]/g))
        lexemes.push({ kind: /^\d/.test(word) ? 'number' : /^\w/.test(word) ? 'name' : 'sign', text: word, line });
    else if (role === 'name' || role === 'string' || role === 'comment')
      lexemes.push({ kind: role, text: written, line });
    else if (written.trim()) lexemes.push({ kind: /^\.?\d/.test(written) ? 'number' : 'sign', text: written, line });
  };

  walk(text, (cursor) => {
    const open: (Definition | undefined)[] = [];
    for (;;) {
      const number = cursor.nodeTypeId;
      types[number] ??= typeAt(cursor);
      const { role, isWhole } = types[number];
      if (!isWhole && cursor.gotoFirstChild()) {
        const isDefinition = role === 'function' || role === 'class';
        const definition = isDefinition ? { isClass: role === 'class', start: lexemes.length, end: 0 } : undefined;
        if (definition) definitions.push(definition);
        checkDepth(open.push(definition));
        continue;
      }
      if (role !== 'import') add(types[number], cursor);
      while (!cursor.gotoNextSibling()) {
        if (!cursor.gotoParent()) return;
        const closed = open.pop();
        if (closed) closed.end = lexemes.length;
      }
    }
  });
  for (const definition of definitions) definition.name = nameOf(definition, lexemes);
  return { lexemes, definitions };
}
