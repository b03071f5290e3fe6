/** Slips in reading standard input. Patterns are by a language's family. */
import type { Block, Code } from './code.ts';
import type { RunEvidence } from './evidence.ts';

export const READS: Record<string, RegExp> = {
  c: /\b(w?cin\s*(>>|\.\s*(get\w*|read)\b)|(scanf|getchar|gets)\s*\(|getline\s*\(\s*(std::)?cin|stdin\s*[,)])/,
  csharp: /\bConsole\s*\.\s*(Read\w*|In|OpenStandardInput)\b/,
  go: /\bfmt\.Scan(f|ln)?\s*\(|\bos\.Stdin\b/,
  java: /\bSystem\s*\.\s*`?in\b|(?<![.\w])(readln\w*|readLine)\s*\(\s*\)/,
  javascript: /\bprocess\.stdin\b|\breadFileSync\s*\(\s*(0|" {10}")/,
  python: /(?<![.\w])input\s*\(|\bstdin(\.buffer)?\.read\w*\s*\(|\bin\s+(sys\.)?stdin\b|\bopen\s*\(\s*0\b/,
  rust: /\bstdin\s*\(\s*\)/,
  swift: /\breadLine\s*\(|\bstandardInput\b/,
};

/** Each takes in far more than it is asked for, and keeps it to itself. */
const BUFFERED: Record<string, RegExp> = {
  csharp: /\b(StreamReader|BufferedStream)\s*\(\s*Console\s*\.\s*OpenStandardInput\b/,
  go: /\bbufio\.New(Reader|Scanner)\w*\s*\(\s*os\.Stdin\b/,
  java: /\b(Scanner|InputStreamReader|BufferedInputStream)\s*\(\s*System\s*\.\s*`?in\b|\bSystem\.`in`\.(bufferedReader|reader)\b/,
  javascript: /\bcreateInterface\s*\(\s*(\{[^{}]{0,80}?)?process\.stdin\b/,
  python: /\bopen\s*\(\s*0\b/,
  rust: /\bBufReader::new\s*\(\s*[\w:]{0,20}stdin\s*\(/,
};

/** These find nothing left once a buffered reader has read. */
const DIRECT: Record<string, RegExp> = {
  csharp: /\bConsole\s*\.\s*Read(Line)?\s*\(/,
  go: /\bfmt\.Scan(f|ln)?\s*\(/,
  java: /(?<![.\w]|\b(fun|String) )(readln\w*|readLine)\s*\(\s*\)/,
  python: /(?<![.\w])input\s*\(/,
};

/** What runtimes say when the input is at its end. */
export const END_OF_INPUT = /EOFError|NoSuchElementException|ReadAfterEOFException/;
/** What they say when a read gave nothing, and the program went on to use it. */
const NOTHING_READ =
  /NullPointerException|NullReferenceException|ArgumentNullException|NumberFormatException: (null|Cannot parse null)|with base 10: b?''|not enough values to unpack|\bEOF\b|kind: Empty|on a `None` value|parsing "":|found nil/;
const OUT_OF_RANGE = /out of range|out of bounds/;
const LOOPS = ['for', 'foreach', 'while', 'do', 'loop', 'repeat'];
const BRANCHES = ['if', 'else', 'catch', 'switch'];

function isMain({ name }: Block): boolean {
  return name?.toLowerCase() === 'main';
}

function isInLoop(blocks: Block[]): boolean {
  return blocks.some(({ keyword = '' }) => LOOPS.includes(keyword));
}

/** How often the code at an offset runs, where 2 stands for more than once. In doubt it is the lower. */
function timesRun(code: Code, offset: number, depth = 0): number {
  const blocks = code.blocksAt(offset);
  const owner = blocks.find(({ name }) => name);
  const own = isInLoop(blocks) ? 2 : 1;
  if (!owner || isMain(owner)) return own;
  if (depth > 1) return 1;
  const isClass = code.has(new RegExp(`\\b(class|object|struct)\\s+${owner.name}\\b`));
  const uses = code.matches(new RegExp(`${isClass ? '(\\bnew\\s|=)\\s*' : '\\b'}${owner.name}\\s*\\(`)).slice(0, 8);
  const isMadeOnce = /\bstatic\b/.test(code.before(offset)) || code.has(new RegExp(`\\bobject\\s+${owner.name}\\b`));
  if (isClass && isMadeOnce) return 1;
  // A function's declaration is no call of it.
  const calls = uses.filter(
    ({ index }) => isClass || !/(?<!\b(return|new|in|await))(?<=[\w>\]])[ \t]+$/.test(code.before(index)),
  );
  return Math.min(2, own * calls.reduce((sum, { index }) => sum + timesRun(code, index, depth + 1), 0));
}

function mixesStreams(code: Code): boolean {
  const runs = (pattern: RegExp): boolean =>
    code
      .matches(pattern)
      .slice(0, 8)
      .some(({ index }) => timesRun(code, index) > 0);
  if (code.family === 'python')
    return (
      !code.has(/\binput\s*=|\bdef\s+input\b/) &&
      code.has(/(?<![.\w])input\s*\([\s\S]{0,2000}?\bstdin\.buffer\.read\w*\s*\(/) &&
      runs(DIRECT.python)
    );
  return code.has(/\bsync_with_stdio\s*\(\s*(false|0)\s*\)/) && runs(/\bcin\s*>>/) && runs(/\b(scanf|getchar)\s*\(/);
}

const twoReaders = new WeakMap<Code, string | undefined>();

function findSecondReader(code: Code): string | undefined {
  if (mixesStreams(code))
    return code.family === 'c'
      ? 'reader (scanf beside a cin without sync_with_stdio)'
      : 'reader (stdin.buffer beside input)';
  const isSure = (offset: number): boolean =>
    !code.blocksAt(offset).some(({ keyword = '' }) => BRANCHES.includes(keyword));
  const readers = code
    .matches(BUFFERED[code.family])
    .slice(0, 8)
    .filter(({ index }) => code.isUsed(index) && isSure(index))
    .map(({ 0: text, index }) => ({ text, index, times: timesRun(code, index) }))
    .filter(({ times }) => times > 0);
  if (readers.length === 0) return undefined;
  const [first, last] = [readers[0], readers[readers.length - 1]];
  if (readers.length > 1 || first.times > 1) return last.text.includes('Scanner') ? 'Scanner' : 'reader';
  // A direct read does no harm before the reader's first use.
  const name = code.variableAt(first.index);
  const use = name ? code.matches(new RegExp(`\\b${name}\\b`)).find(({ index }) => index > first.index) : first;
  const ownerAt = (offset: number): string | undefined => code.blocksAt(offset).find((block) => block.name)?.name;
  const later = use && code.matches(DIRECT[code.family]).find(({ index }) => index > use.index);
  const isOwn = code.has(
    /\b(fun|def|String)\s+(readln|readLine|input)\b|\binput\s*=|\bSetIn\b|\bwith\s*\(|\.(run|apply)\s*\{/,
  );
  return later && !isOwn && ownerAt(later.index) === ownerAt(use.index) ? 'reader' : undefined;
}

/** What the second reader of standard input is called. */
export function secondReader({ outcome, code, stderr, called, clues }: RunEvidence): string | undefined {
  const ranDry = [END_OF_INPUT, NOTHING_READ].some((pattern) => pattern.test(stderr));
  const isSilent = ['go', 'rust'].includes(code.family) && OUT_OF_RANGE.test(stderr);
  const fits = outcome.verdict === 'WA' ? !clues.nearMiss : outcome.verdict === 'RE' && (ranDry || isSilent);
  if (called || !fits) return undefined;
  if (!twoReaders.has(code)) twoReaders.set(code, findSecondReader(code));
  return twoReaders.get(code);
}

/** A `main` beside the function is never run, so what it reads does no harm. */
export function readsInFunction({ outcome, code, stderr, called }: RunEvidence): boolean {
  if (!called || !['WA', 'RE'].includes(outcome.verdict)) return false;
  const places = code
    .matches(READS[code.family])
    .slice(0, 20)
    .map(({ index }) => code.blocksAt(index));
  if (places.length > 0 && END_OF_INPUT.test(stderr)) return true;
  const plain = (name = ''): string => name.replaceAll('_', '').toLowerCase();
  const outsideMain = places.filter((blocks) => !blocks.some(isMain));
  if (outsideMain.some((blocks) => plain(blocks.find(({ name }) => name)?.name) === plain(called))) return true;
  // A null could as well come from the function's own data.
  const isSure = !/Null(Pointer|Reference)|`None`|found nil/.test(stderr);
  return (
    outcome.verdict === 'RE' && NOTHING_READ.test(stderr) && outsideMain.some((blocks) => isSure || blocks.length === 0)
  );
}
