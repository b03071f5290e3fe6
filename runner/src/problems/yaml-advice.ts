/** What to change in a file that is not YAML, in terms of what its author was typing. */
import type { Fault } from './yaml-parse.ts';

export interface Advice {
  line: number;
  text: string;
}

/** The text of a line by its number, or undefined outside the file. */
export type LineReader = (line: number) => string | undefined;

const MAX_LOOK_BACK = 1000;
const MAX_SHOWN = 200;

const SYNTAX_ADVICE: Record<string, string> = {
  TAB_AS_INDENT: 'indent with spaces, not tabs',
  BLOCK_AS_IMPLICIT_KEY: 'text with ": " in it needs quotes, and keys of one mapping must line up',
  TAG_RESOLVE_FAILED: 'text that starts with "!" needs quotes',
  MULTIPLE_DOCS: 'the file holds more than one YAML document: remove the "---" line',
};

const NO_BREAK_ADVICE = 'there is a no-break space here, as in text copied from a web page: type a plain space';

/** What pasting leaves behind, which the parser's own words would not point to. */
const PASTED_ADVICE: [line: RegExp, advice: string][] = [
  [/^\s*```/, 'remove the ``` lines, which are Markdown and not YAML'],
  [/^[ -]*\u00a0|:\u00a0/, NO_BREAK_ADVICE],
];

/** A text as it must be typed to be read whole. */
export function quoted(text: string): string {
  return text.length > MAX_SHOWN ? `${JSON.stringify(text.slice(0, 40)).slice(0, -1)}…"` : JSON.stringify(text);
}

export function indentOf(line: string): number {
  return line.search(/[^ ]|$/);
}

/** The column of the key on a line, past the dashes of any list. */
export function keyColumnOf(line: string): number {
  return /^ *(- +)*/.exec(line)?.[0].length ?? 0;
}

/** YAML takes a block's margin from its first line. This finds the block that `line` left by being less indented. */
export function adviceOnMargin(lineAt: LineReader, line: number): Advice | undefined {
  const indent = indentOf(lineAt(line) ?? '');
  let [at, first] = [line - 1, line];
  for (; at > Math.max(0, line - MAX_LOOK_BACK); at--) {
    const text = lineAt(at) ?? '';
    if (text.trim() === '') continue;
    if (indentOf(text) < indent) break;
    first = at;
  }
  const header = lineAt(at) ?? '';
  const [, key, style] = /(\S+): +([|>][-+]?)\s*(#.*)?$/.exec(header.slice(0, MAX_SHOWN)) ?? [];
  const column = keyColumnOf(header);
  if (!key || indent <= column || indentOf(lineAt(first) ?? '') <= indent) return undefined;
  let margin = indent;
  for (let next = line, text = lineAt(next); text !== undefined; text = lineAt(++next)) {
    if (text.trim() === '') continue;
    if (indentOf(text) <= column) break;
    margin = Math.min(margin, indentOf(text));
  }
  const mark = Math.min(9, margin - column);
  return {
    line: first,
    text: `this first line is indented more than line ${line}, so YAML cannot tell where the text’s margin is: write "${key}: ${style}${mark}" on line ${at}, which puts it ${mark} right of the key`,
  };
}

/** Inside brackets, a "#" hides the closing one, and the parser stumbles only further down. */
function adviceOnHash(lineAt: LineReader, line: number): Advice | undefined {
  for (let at = line; at > Math.max(0, line - 3); at--) {
    const [, open, text] =
      /^([^#]*[[{,:] *)([^#[\]{},:"']* #[^,\]}]*).*[\]}]/.exec(lineAt(at)?.slice(0, 1000) ?? '') ?? [];
    if (open && open.split(/[[{]/).length > open.split(/[\]}]/).length)
      return {
        line: at,
        text: `YAML takes "#" for the start of a comment: write ${quoted(text.trim())}, with the quotes`,
      };
  }
  return undefined;
}

/** A wrong kind of space may show only on a later line, or under another name. */
function adviceOnSpace(lineAt: LineReader, line: number): Advice | undefined {
  for (let at = line; at > Math.max(0, line - 3); at--) {
    const text = lineAt(at) ?? '';
    if (/^[ -]*[\w-]+:\u00a0/.test(text)) return { line: at, text: NO_BREAK_ADVICE };
    if (at === line && /^ *\t/.test(text)) return { line, text: SYNTAX_ADVICE.TAB_AS_INDENT };
  }
  return undefined;
}

/** Advice on a slip that puts the parser out of step, so that its later complaints say nothing. */
export function adviceOnDerailment(lineAt: LineReader, line: number): Advice | undefined {
  return adviceOnSpace(lineAt, line) ?? adviceOnMargin(lineAt, line) ?? adviceOnHash(lineAt, line);
}

export function adviceOnFault({ code, message }: Fault, typed: string): string {
  const pasted = PASTED_ADVICE.find(([pattern]) => pattern.test(typed))?.[1];
  const [, key, text] = /^[ -]*(input|output|hint|name|title|comment): +([^\s{["'].*)$/.exec(typed) ?? [];
  const needsQuotes = text !== undefined && /^([!*&@`%,\]}]|[-?] |[|>][^-+\d])|:( |$)/.test(text);
  const fix = needsQuotes ? `; to keep the text as it is, write ${key}: ${quoted(text.trimEnd())}` : '';
  return pasted ?? (SYNTAX_ADVICE[code] ?? message) + fix;
}
