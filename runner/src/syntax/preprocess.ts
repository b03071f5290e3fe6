/**
 * Expands the macros of a C or C++ solution, and drops the branches of `#if` that are not compiled. Every token stays
 * on its line. The system's headers are not read, so their macros stay as they were typed.
 */
import { posix } from 'node:path';
import { MAX_SOURCE_LENGTH } from './parser.ts';
import { TooComplex } from './tree.ts';

/** Where a token comes from: a teacher's macro, or a branch of `#if` that may or may not be compiled. */
export type Origin = 'provided' | 'conditional';

export interface Expanded {
  name: string;
  text: string;
  /** By offset in the text, for the tokens that have one. */
  origins: Map<number, Origin>;
  /** The headers that it includes, except for the solution's own. */
  includes: { header: string; line: number; isSure: boolean }[];
}

interface Token {
  text: string;
  line: number;
  /** Whether it was typed with no space before it. The grammar wants `operator()` and `]]` in one piece. */
  isJoined?: boolean;
  origin?: Origin;
  /** The macros that it came out of, which are not expanded in it again. */
  hidden?: string[];
}

interface Macro {
  parameters?: string[];
  isVariadic?: boolean;
  body: Token[];
}

/** Undefined where only the compiler could tell. */
type Truth = boolean | undefined;

const TOKEN =
  /\/\/(?:\\\n|.)*|\/\*[\s\S]*?(?:\*\/|$)|\\\n|\n|(?:u8|[uUL])?R"([^\s()\\]{0,16})\([\s\S]*?(?:\)\1"|$)|(?:u8|[uUL])?(?:"(?:\\[\s\S]|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)(?:sv?\b|_\w+)?|\.?\d(?:[eEpP][-+]|'\w|[\w.])*|[\p{L}_$][\p{L}\p{N}_$]*|\.\.\.|<=>|<<=|>>=|->\*?|\.\*|##|::|\+\+|--|&&|\|\||<<|>>|\[\[|[-+*/%&|^<>=!]=|\S/gu;
/** Names that people define on their own machines, or that other systems define. */
const NEVER_DEFINED = /LOCAL|DEBUG|TEST|ONLINE_JUDGE|WIN(32|64)|APPLE|MSC_VER|MINGW/i;
const NO_FUNCTION =
  /^([^a-z]|(static_assert|decltype|typeof|asm|alignas|void|int|char|long|short|float|double|bool)$|.*_t$)/;
const MAX_STEPS = 600_000;
const MAX_NESTING = 200;

/** A line is split neither by a comment nor by a backslash. */
function linesOf(source: string, origin?: Origin): Token[][] {
  const lines: Token[][] = [[]];
  let [line, end] = [1, -1];
  for (const { 0: text, index: start } of source.replace(/\r\n?/g, '\n').matchAll(TOKEN)) {
    if (text === '\n') lines.push([]);
    else if (!/^(\/[/*]|\\\n)/.test(text)) {
      lines[lines.length - 1].push({ text, line, origin, isJoined: start === end });
      end = start + text.length;
    }
    if (text.includes('\n')) line += text.split('\n').length - 1;
  }
  return lines;
}

function macroOf(rest: Token[]): Macro {
  if (rest[0]?.text !== '(' || !rest[0].isJoined) return { body: rest };
  const end = rest.findIndex(({ text }) => text === ')');
  const list = rest.slice(1, end).map(({ text }) => text);
  const parameters = list.join('').split(',');
  return {
    parameters: parameters.map((one) => (one === '...' ? '__VA_ARGS__' : one.replace('...', ''))),
    isVariadic: list.includes('...'),
    body: rest.slice(end + 1),
  };
}

/** Takes a macro's arguments off the end of `waiting`, where they lie in reverse. */
function takeArguments(waiting: Token[], { parameters = [], isVariadic }: Macro): Token[][] {
  const given: Token[][] = [[]];
  waiting.pop();
  let depth = 0;
  for (let token = waiting.pop(); token && (token.text !== ')' || depth > 0); token = waiting.pop()) {
    depth += Number(token.text === '(') - Number(token.text === ')');
    if (token.text === ',' && depth === 0 && !(isVariadic && given.length === parameters.length)) given.push([]);
    else given[given.length - 1].push(token);
  }
  return given;
}

function render(name: string, tokens: Token[], includes: Expanded['includes']): Expanded {
  const origins = new Map<number, Origin>();
  let [text, line, depth] = ['', 1, 0];
  for (const [at, token] of tokens.entries()) {
    const isJoined = token.isJoined && !token.hidden && !tokens[at - 1]?.hidden;
    text += token.line > line ? '\n'.repeat(token.line - line) : isJoined ? '' : ' ';
    line = Math.max(line, token.line);
    depth += Number(token.text === '{') - Number(token.text === '}');
    // The grammar wants the `int` that old C leaves out before a function.
    const startsDeclaration = depth === 0 && /^[;}]$/.test(tokens[at - 1]?.text ?? ';');
    if (startsDeclaration && tokens[at + 1]?.text === '(' && !NO_FUNCTION.test(token.text)) text += 'int ';
    if (token.origin) origins.set(text.length, token.origin);
    // The grammar knows no empty braces as a parameter's default value.
    if (
      token.text === '{' &&
      /^=\{\}[,)]$/.test(
        tokens
          .slice(at - 1, at + 3)
          .map((one) => one.text)
          .join(''),
      )
    )
      text += ' T';
    text += token.text.includes('\n') ? '""' : token.text;
    if (text.length > MAX_SOURCE_LENGTH) throw new TooComplex('it is larger than 1 MB with its macros expanded');
  }
  return { name, text, origins, includes };
}

class Preprocessor {
  readonly expanded: Expanded[] = [];
  private readonly macros = new Map<string, Macro>();
  private readonly visited = new Set<string>();
  private readonly own: Map<string, string>;
  private readonly provided: Map<string, string>;
  private steps = 0;

  constructor(own: Map<string, string>, provided: Map<string, string>, definitions: string[]) {
    this.own = own;
    this.provided = provided;
    for (const [name, ...body] of definitions.flatMap((one) => linesOf(one, 'provided')))
      if (name) this.macros.set(name.text, { body });
  }

  private substitute(use: Token, macro: Macro, given: Token[][], nesting: number): Token[] {
    const hidden = [...(use.hidden ?? []), use.text];
    const result: Token[] = [];
    for (const [at, token] of macro.body.entries()) {
      if (token.text === '##' || token.text === '#') continue;
      const [before, after] = [macro.body[at - 1]?.text, macro.body[at + 1]?.text];
      const place = macro.parameters?.indexOf(token.text) ?? -1;
      let tokens: Token[] = [{ text: token.text, line: use.line, origin: token.origin ?? use.origin, hidden }];
      if (before === '#') tokens[0].text = '""';
      else if (place >= 0 && (before === '##' || after === '##')) tokens = given[place] ?? [];
      else if (place >= 0) tokens = this.expand(given[place] ?? [], nesting + 1);
      const left = before === '##' ? result.at(-1) : undefined;
      // `, ##__VA_ARGS__` pastes nothing, and drops the comma if there are no arguments.
      if (left?.text === ',' && tokens.length === 0) result.pop();
      else if (left && left.text !== ',' && tokens.length > 0) {
        result.pop();
        tokens = [{ ...left, text: left.text + tokens[0].text }, ...tokens.slice(1)];
      }
      this.step(tokens.length);
      for (const one of tokens) result.push(one.hidden === hidden ? one : { ...one, hidden });
    }
    return result;
  }

  private step(count: number, nesting = 0): void {
    this.steps += count;
    if (this.steps > MAX_STEPS || nesting > MAX_NESTING) throw new TooComplex('its macros expand too far');
  }

  private expand(tokens: Token[], nesting = 0): Token[] {
    const [result, waiting] = [[] as Token[], tokens.toReversed()];
    this.step(tokens.length, nesting);
    for (let token = waiting.pop(); token; token = waiting.pop()) {
      const macro = token.hidden?.includes(token.text) ? undefined : this.macros.get(token.text);
      if (!macro || (macro.parameters && waiting.at(-1)?.text !== '(')) result.push(token);
      else {
        this.step(1, token.hidden?.length);
        const given = macro.parameters ? takeArguments(waiting, macro) : [];
        for (const made of this.substitute(token, macro, given, nesting).reverse()) waiting.push(made);
      }
    }
    return result;
  }

  private isDefined(name: string): Truth {
    if (this.macros.has(name)) return true;
    return NEVER_DEFINED.test(name) || name === '__cplusplus' ? false : undefined;
  }

  private holds(directive: string, rest: Token[]): Truth {
    const typed = rest.map(({ text }) => text).join(' ');
    const condition = directive.endsWith('def') ? `${directive.endsWith('ndef') ? '! ' : ''}defined ${typed}` : typed;
    const [, not, name] = /^(! )?defined (?:\( )?(\w+)(?: \))?$/.exec(condition) ?? [];
    // `#ifndef` guards a header or a default, so a name that is not known here is taken to be undefined.
    if (name) return not ? !this.isDefined(name) : this.isDefined(name);
    const [value, ...more] = this.expand(rest).map(({ text }) => text);
    if (more.length > 0 || value === undefined) return undefined;
    return /^\d+$/.test(value) ? Number(value) !== 0 : this.isDefined(value) && undefined;
  }

  private find(header: string, from: string): string | undefined {
    const names = [...this.own.keys(), ...this.provided.keys()];
    const beside = posix.join(posix.dirname(from), header);
    return names.find((name) => name === beside) ?? names.find((name) => `/${name}`.endsWith(`/${header}`));
  }

  read(name: string): void {
    if (this.visited.has(name)) return;
    this.visited.add(name);
    const own = this.own.get(name);
    const includes: Expanded['includes'] = [];
    const branches: { wasTaken: Truth; isLive: Truth }[] = [];
    const done: Token[][] = [];
    let pending: Token[] = [];
    for (const tokens of linesOf(own ?? this.provided.get(name) ?? '', own === undefined ? 'provided' : undefined)) {
      const isLive = branches.length === 0 || branches[branches.length - 1].isLive;
      if (isLive === undefined) for (const token of tokens) token.origin ??= 'conditional';
      if (tokens[0]?.text !== '#') {
        if (isLive !== false) for (const token of tokens) pending.push(token);
        continue;
      }
      done.push(this.expand(pending));
      pending = [];
      const [{ line }, { text: directive } = { text: '' }, ...rest] = tokens;
      if (directive === 'endif') branches.pop();
      else if (/^(if|el)/.test(directive)) {
        const wasTaken = directive.startsWith('el') && branches.pop()?.wasTaken;
        const holds = directive === 'else' || this.holds(directive, rest);
        const isTaken = both(wasTaken === undefined ? undefined : !wasTaken, holds);
        const isOuterLive = branches.length === 0 || branches[branches.length - 1].isLive;
        const hasBeenTaken = wasTaken || holds || (wasTaken === false && holds === false ? false : undefined);
        branches.push({ wasTaken: hasBeenTaken, isLive: both(isOuterLive, isTaken) });
      } else if (isLive === false || rest.length === 0) continue;
      else if (directive === 'define') this.macros.set(rest[0].text, macroOf(rest.slice(1)));
      else if (directive === 'undef') this.macros.delete(rest[0].text);
      else if (directive === 'include') {
        const typed = (/^["<]/.test(rest[0].text) ? rest : this.expand(rest)).map(({ text }) => text).join('');
        const header = typed.slice(1, -1);
        const found = this.find(header, name);
        const isOwn = found !== undefined && this.own.has(found);
        if (found && (!isOwn || typed[0] === '"')) this.read(found);
        if (!isOwn || typed[0] !== '"') includes.push({ header, line, isSure: isLive === true });
      }
    }
    if (own !== undefined) this.expanded.push(render(name, [...done, this.expand(pending)].flat(), includes));
  }
}

function both(a: Truth, b: Truth): Truth {
  return a === false || b === false ? false : a && b;
}

/** One source and the solution's own headers that it includes. `flags` are the compiler's, for the macros that they define. */
export function preprocess(
  name: string,
  own: Map<string, string>,
  provided: Map<string, string>,
  flags: string[],
): Expanded[] {
  const definitions = flags
    .map((flag, at) => (flags[at - 1] === '-D' ? flag : /^-D(.+)/.exec(flag)?.[1]))
    .flatMap((given) => (given ? [given.includes('=') ? given.replace('=', ' ') : `${given} 1`] : []));
  const preprocessor = new Preprocessor(own, provided, definitions);
  preprocessor.read(name);
  return preprocessor.expanded;
}
