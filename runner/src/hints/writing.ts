/** Tells whether output was left in a buffer. Patterns are by a language's family. */
import type { Code } from './code.ts';
import type { RunEvidence } from './evidence.ts';

const WRITERS: Record<string, RegExp> = {
  csharp: /\b(StreamWriter|BufferedStream)\s*\([^;]{0,80}?\bOpenStandardOutput\b/,
  go: /\b(bufio\.NewWriter)\w*\s*\(\s*os\.Stdout\b/,
  java: /\b(PrintWriter|BufferedWriter|OutputStreamWriter|BufferedOutputStream)\s*\([^;]{0,120}?\b(?:System|FileDescriptor)\s*\.\s*out\b|\bSystem\.out\.(bufferedWriter|writer)\b/,
  rust: /\b(BufWriter)::\w+\s*\(/,
};

/** These end a program without the flush that its end would bring. */
const ABRUPT_ENDS: Record<string, RegExp> = {
  c: /\b(_exit|_Exit|quick_exit)\s*\(/,
  go: /\b(os\.Exit)\s*\(/,
  python: /\b(os\._exit)\s*\(/,
  rust: /\b(exit|forget)\s*\(/,
};

const FLUSHES = /\b(f?flush|endl|setv?buf|unitbuf)\b|\bAutoFlush\s*=\s*true\b/i;

function isClosed(code: Code, offset: number): boolean {
  if (/\b(try|using)\b/.test(code.before(offset)) || code.has(/\.use\s*\{|\btry\s*\([^{]{0,300}Writer\b|\bdrop\s*\(/))
    return true;
  const isReader = (name: string): boolean =>
    code.has(new RegExp(`\\b${name}\\s*=[^;\\n]{0,60}(Scanner|Reader|InputStream)`));
  return code.matches(/\b(\w+\s*\.\s*)?(?:close|Close|Dispose)\s*\(/).some(([, owner = '']) => {
    const name = /\w+/.exec(owner)?.[0];
    return !name || !isReader(name);
  });
}

function unflushedIn(code: Code): string | undefined {
  const end = code.matches(ABRUPT_ENDS[code.family])[0];
  if (!(code.family in WRITERS))
    return end && !code.has(FLUSHES) ? `the buffer that ${end[1]} leaves behind` : undefined;
  const writer = code.matches(WRITERS[code.family]).find(({ index }) => code.isUsed(index));
  if (!writer || isClosed(code, writer.index)) return undefined;
  // Rust flushes a writer when it drops it.
  if (code.family === 'rust' && !end) return undefined;
  const flushes = code.matches(new RegExp(FLUSHES.source.replace('f?flush', '[fF]lush')));
  const isSkipped = ({ index }: RegExpExecArray): boolean =>
    (!!end && /\bdefer\b/.test(code.before(index))) ||
    (/\b(System\.out|Console\.Out)\.$/.test(code.before(index)) && !code.has(/\b[sS]etOut\b/));
  const flushesLines = /^[^;\n]*,\s*true\s*\)/.test(code.text.slice(writer.index)) && code.has(/\.print(ln|f)\b/);
  return flushes.every(isSkipped) && !flushesLines ? `the ${writer[1] ?? writer[2]}` : undefined;
}

/** What holds the rest of an output that stops short. */
export function unflushedWriter({ outcome, code, called }: RunEvidence): string | undefined {
  const { verdict, actual, expected, file } = outcome;
  if (verdict !== 'WA' || called || file || actual === undefined || !expected?.trim()) return undefined;
  const { difference } = outcome;
  const stopsShort =
    actual.trim() === '' ||
    ((difference ? difference.expected.startsWith(difference.actual) : false) &&
      expected.startsWith(actual.replace(/\n….*$/, '').slice(0, -1)));
  return stopsShort ? unflushedIn(code) : undefined;
}
