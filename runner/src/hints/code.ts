/** A solution's source as hints read it: nothing in a comment or a string counts as code. */
import type { Language } from '../languages/language.ts';
import type { Sources } from '../model/submission.ts';
import { memo } from '../storage/memo.ts';

/** Patterns search the source many times, which a generated one is not worth. */
const MAX_LENGTH = 100_000;
const MAX_MATCHES = 200;
const MAX_DEPTH = 30;
const HEADER_LENGTH = 300;
/** Such a block is as a rule for the author's machine, whatever its macro is called. */
const CONDITIONAL_BLOCK = /^[ \t]*#[ \t]*if[\s\S]*?(?:^[ \t]*#[ \t]*endif|$(?![\s\S]))/gm;
const FAMILIES: Record<string, string> = { cpp: 'c', pypy: 'python', kotlin: 'java', typescript: 'javascript' };
const CONTROL = /^\s*(?:\w+:\s*)?(for|foreach|while|do|loop|repeat|if|elif|else|catch|switch|try|using|with)\b/;
const NAMED = /\b(?:class|struct|object|impl|def|fun|fn|function|func(?:\s*\([^()]*\))?)\s+(\w+)/;

export interface Literal {
  /** As it is typed, without its quotes. */
  text: string;
  start: number;
  end: number;
}

/** A function or class, which has a name, or a statement such as a loop, which has a keyword. */
export interface Block {
  name?: string;
  keyword?: string;
}

function blank(text: string): string {
  return text.replace(/[^\n]/g, ' ');
}

function blockOf(header: string): Block {
  const keyword = CONTROL.exec(header)?.[1];
  if (keyword) return { keyword };
  return { name: (NAMED.exec(header) ?? /\b(\w+)\s*(?:=\s*(?:function\s*)?)?\(/.exec(header))?.[1] };
}

export class Code {
  /** The language's id, or that of the one whose library it shares. */
  readonly family: string;
  /** All files, without comments. */
  readonly whole: string;
  /** The same, without what is compiled only on a condition. */
  readonly withStrings: string;
  /** The same, with blanks inside its strings. */
  readonly text: string;
  readonly literals: Literal[] = [];

  constructor({ files, spare = [] }: Sources, { id, conventions }: Language) {
    this.family = FAMILIES[id] ?? id;
    const whole = files.flatMap(({ name, text }) => (spare.includes(name) ? [] : text)).join('\n');
    const { stringOrComment } = conventions;
    this.whole =
      whole.length > MAX_LENGTH ? '' : whole.replace(stringOrComment, (part, string) => string ?? blank(part));
    this.withStrings = this.whole.replace(CONDITIONAL_BLOCK, blank);
    this.text = this.withStrings.replace(stringOrComment, (part: string, _: string, start: number) => {
      if (part.length < 2) return part;
      const quotes = /^("""|''')/.test(part) ? 3 : 1;
      this.literals.push({ text: part.slice(quotes, -quotes), start, end: start + part.length });
      return `"${' '.repeat(part.length - 2)}"`;
    });
  }

  has(pattern: RegExp | undefined): boolean {
    return pattern?.test(this.text) ?? false;
  }

  matches(pattern: RegExp | undefined): RegExpExecArray[] {
    return pattern ? [...this.text.matchAll(new RegExp(pattern, 'g'))].slice(0, MAX_MATCHES) : [];
  }

  /** The statement that holds an offset, up to that offset. */
  before(offset: number): string {
    return this.text
      .slice(Math.max(0, offset - HEADER_LENGTH), offset)
      .split(/[;{}]|(?<![=(,]\s*)\n/)
      .at(-1) as string;
  }

  /** The variable that takes the reader or writer that is made at an offset, unless it is used on the spot. */
  variableAt(offset: number): string | undefined {
    if (/^[^;\n]*?\)\s*\.\s*(next|read|write|print)/i.test(this.text.slice(offset, offset + HEADER_LENGTH)))
      return undefined;
    return /\b(\w+)\s*(?::\s*[\w.<>?]+\s*|\s\*[\w.]+\s*)?:?=(?!=)[^=]*$/.exec(this.before(offset))?.[1];
  }

  /** Whether anything is done with the value of the expression at an offset. */
  isUsed(offset: number): boolean {
    const name = this.variableAt(offset);
    return name === undefined || this.matches(new RegExp(`\\b${name}\\b(?!\\s*\\.\\s*close\\b)`, 'i')).length > 1;
  }

  /** The blocks that hold an offset, innermost first. */
  blocksAt(offset: number): Block[] {
    const headers = this.family === 'python' ? this.indentedHeaders(offset) : this.bracedHeaders(offset);
    return headers.map((header) => (/__name__|\brequire\.main\b/.test(header) ? { name: 'main' } : blockOf(header)));
  }

  private indentedHeaders(offset: number): string[] {
    const headers: string[] = [];
    let depth = Infinity;
    for (const line of this.text
      .slice(0, offset + 1)
      .split('\n')
      .reverse()) {
      const indent = line.search(/\S/);
      if (indent < 0 || indent >= depth || line[indent] === ')') continue;
      depth = indent;
      if (line.includes(':') && headers.length < MAX_DEPTH) headers.push(line.slice(0, HEADER_LENGTH));
    }
    return headers.filter((line) => CONTROL.test(line) || NAMED.test(line));
  }

  private bracedHeaders(offset: number): string[] {
    // A Kotlin function may be one expression, without braces.
    const headers = [this.before(offset)].filter((statement) => /\bfun\b.*=/.test(statement));
    for (let [at, closed] = [offset - 1, 0]; at >= 0 && headers.length < MAX_DEPTH; at--) {
      if (this.text[at] === '}') closed++;
      if (this.text[at] !== '{' || closed-- > 0) continue;
      closed = 0;
      const lead = this.text.slice(Math.max(0, at - HEADER_LENGTH), at).trimEnd();
      // The semicolons of a `for` end no statement.
      const loop = /\bfor\b[^{}\n;]*;[^{}\n;]*;[^{}\n]*$/.exec(lead)?.[0];
      headers.push(loop ?? (lead.split(/[;{}]|(?<![(,]\s*)\n/).at(-1) as string));
    }
    return headers;
  }
}

const known = new WeakMap<Sources, Map<string, Code>>();

export function codeOf(sources: Sources, language: Language): Code {
  const byLanguage = known.get(sources) ?? new Map<string, Code>();
  known.set(sources, byLanguage);
  return memo(byLanguage, language.id, () => new Code(sources, language));
}
