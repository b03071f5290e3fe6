/** Tells whether a prompt in the source is what spoils the output. */
import type { Code, Literal } from './code.ts';
import type { RunEvidence } from './evidence.ts';
import { READS } from './reading.ts';

const PLACEHOLDER = /\$?\{[^{}]{0,40}\}|%[-\d.]{0,6}l{0,2}[a-z]|\\\([^()]{0,40}\)|\$\w+/;
const ASKING_CALL = /\b(input|prompt|question|setPrompt|readLine|readln|get_\w+)\s*\(\s*f?$/;
const ASKING_WORDS = /^\W*(please|enter|input|type|give)\b|\?\s*$/i;
const PRINTS = /\b(f?print\w*|cout|puts|log|write\w*)\b/i;
const ANY_READ = /\b(input|next\w*|[rR]ead\w*|F?[sS]can\w*)\s*\(|>>/;
const CUT = /\n… \(.* in all\)$/;
const MAX_PIECES = 4;
const MAX_STATEMENTS = 200;
/** How far after its prompt a read may come, past a flush and some declarations. */
const READ_WITHIN = 240;

function isOneExpression(between: string): boolean {
  return between.length < READ_WITHIN && !/[;\n()]/.test(between.replace(/\([^();]*\)/g, ''));
}

/** The strings of each statement. */
function statementsOf(code: Code): Literal[][] {
  const statements: Literal[][] = [];
  for (const literal of code.literals) {
    const last = statements.at(-1);
    if (last && isOneExpression(code.text.slice(last[last.length - 1].end, literal.start))) last.push(literal);
    else statements.push([literal]);
  }
  return statements.slice(0, MAX_STATEMENTS);
}

/** The fixed parts of what they print. */
function piecesOf(literals: Literal[]): string[] {
  return literals
    .flatMap(({ text }) => text.split(PLACEHOLDER))
    .map((piece) => spaced(piece.replace(/\\[nrt]/g, ' ').replace(/\\(.)/g, '$1')))
    .filter((piece) => /[^\d\s.,-]/.test(piece));
}

function spaced(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

/** Whether it reaches a read through a variable, or through a function of the author's that prints it and reads. */
function isHandedToRead(code: Code, { start }: Literal): boolean {
  const variable = /\b(\w+)\s*=\s*f?$/.exec(code.before(start))?.[1];
  if (variable) return code.has(new RegExp(`\\b(input|prompt|question)\\s*\\(\\s*${variable}\\b`));
  const callee = /(?<![.\w])(\w+)\s*\(\s*f?$/.exec(code.before(start))?.[1];
  const definition =
    callee && code.matches(new RegExp(`\\b${callee}\\s*\\([^()"]{1,80}\\)[^;(){}=\\n]{0,40}\\s{0,9}[:{]`))[0];
  if (!definition) return false;
  const read = ANY_READ.exec(code.text.slice(definition.index + callee.length, definition.index + READ_WITHIN));
  return (
    read !== null && code.blocksAt(definition.index + callee.length + read.index).some(({ name }) => name === callee)
  );
}

function isPrompt(code: Code, literals: Literal[]): boolean {
  const [first, last] = [literals[0], literals[literals.length - 1]];
  if (ASKING_CALL.test(code.before(first.start)) || isHandedToRead(code, first)) return true;
  const after = code.text.slice(last.end, last.end + READ_WITHIN);
  // A string with a value after it is that value's label.
  const endsInValue = new RegExp(`(${PLACEHOLDER.source})(\\\\n|\\s)*$`).test(last.text);
  const isAlone = /^\s*(\)|;|\n|,\s*(end|flush|terminator|stdout)\b|<<\s*(std::)?(endl|flush))/.test(after);
  if (endsInValue || !(isAlone || PLACEHOLDER.test(last.text))) return false;
  const reads = READS[code.family] ?? /\bread/i;
  // Text that is printed only on some condition is more likely an answer.
  const isConditional =
    ['if', 'elif', 'else'].includes(code.blocksAt(first.start)[0]?.keyword ?? '') ||
    /\b(if|else)\b/.test(code.before(first.start));
  if (isConditional && !/[:?>]\s*$/.test(last.text)) return false;
  const next = after.split(PRINTS)[0];
  return reads.test(next) || ANY_READ.test(next) || (code.has(reads) && ASKING_WORDS.test(last.text));
}

function isSameToken(actual: string, expected: string): boolean {
  return actual === expected || Math.abs(Number(actual) - Number(expected)) < 1e-6;
}

export function printedPrompt({ outcome, code }: RunEvidence): string | undefined {
  const { verdict, actual, expected, difference, comparison, file } = outcome;
  if (verdict !== 'WA' || !actual || expected === undefined || comparison || file) return undefined;
  const isCut = CUT.test(actual) || CUT.test(expected);
  const [output, answer] = [actual, expected].map((text) => spaced(text.replace(CUT, '')));
  const unwanted = statementsOf(code)
    .map((literals) => ({ literals, pieces: piecesOf(literals) }))
    .filter(({ pieces }) => pieces.some((piece) => output.includes(piece) && !answer.includes(piece)))
    .sort((a, b) => b.pieces.join().length - a.pieces.join().length);
  let [rest, prompt]: [string, string?] = [output];
  for (const { literals, pieces } of unwanted) {
    if (pieces.length > MAX_PIECES || !isPrompt(code, literals)) continue;
    const escaped = pieces.map((piece) => piece.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&'));
    const pattern = new RegExp(escaped.join(' ?\\w{0,8}? ?'), 'g');
    const [found] = rest.match(pattern) ?? [];
    if (found && (prompt === undefined || output.indexOf(found) < output.indexOf(prompt))) prompt = found;
    rest = rest.replace(pattern, ' ');
  }
  if (prompt === undefined) return undefined;
  const labels = unwanted.flatMap(({ pieces }) => pieces.filter((piece) => !answer.includes(piece)));
  const wanted = answer.split(' ');
  // Where the answer has no prompts of its own, one is a fault even if the values are wrong too.
  const needsValues = !difference || /[:?>]/.test(answer);
  const explains = (text: string): boolean => {
    const tokens = spaced(text).split(' ');
    if (!isCut && tokens.length !== wanted.length) return false;
    const count = isCut ? Math.min(tokens.length, wanted.length) >> 1 : wanted.length;
    if (!isCut && !needsValues && tokens[0] !== '') return true;
    return count > 0 && wanted.slice(0, count).every((token, at) => isSameToken(tokens[at] || 'none', token));
  };
  return explains(rest) || explains(labels.reduce((text, label) => text.replaceAll(label, ' '), rest))
    ? prompt
    : undefined;
}
