/** A folder of input and answer files, and nothing to say how they are judged. */
import { extname, join } from 'node:path';
import { InputError } from '../../model/errors.ts';
import { DEFAULT_LIMITS } from '../../model/limits.ts';
import { listed } from '../../model/lists.ts';
import { formatMemory, formatTime, naturalOrder } from '../../model/units.ts';
import { shownPath } from '../../storage/files.ts';
import { memo } from '../../storage/memo.ts';
import { filesUnder, idAt, SOLUTIONS } from '../folder.ts';
import type { CaseFiles, Translation } from './translation.ts';

/** The last of these in a path gives the file's role, and the rest of the path names its case. */
const ROLE_WORDS = /(?<![a-z])(inputs?|in|outputs?|out|answers?|ans|expected|sol)(?![a-z])/gi;
const DATA_EXTENSION = /^(|\.(txt|dat|\d\w*|in|input|out|output|ans|answer|expected|sol))$/i;
const OWN_CHECKER = /(^|\/)(check|checker|interactor|grader|scorer)\.(c|cc|cpp|py|java|pas|js|ts)$/i;
const SAMPLE = /(?<![a-z])(sample|example)s?(?![a-z])/i;

interface Pair {
  input?: string;
  answer?: string;
}

function caseNameOf(path: string): string {
  const rest = path.replace(/\.(txt|dat)$/i, '').replace(ROLE_WORDS, '');
  return (
    rest
      .split(/[-_./ ]+/)
      .filter(Boolean)
      .join('-') || '1'
  );
}

/** Polygon's tests are called 01 and 01.a. */
function polygonPairs(files: string[]): Map<string, Pair> {
  const pairs = new Map<string, Pair>();
  for (const path of files) {
    const [, input, ending] = /^((?:.*\/)?\d+)(\.a)?$/.exec(path) ?? [];
    if (input) memo(pairs, input.replaceAll('/', '-'), (): Pair => ({}))[ending ? 'answer' : 'input'] = path;
  }
  return [...pairs.values()].some(({ answer }) => answer) ? pairs : new Map();
}

export function translatePairs(dir: string): Translation {
  const files = filesUnder(dir).filter((path) => !path.startsWith(`${SOLUTIONS}/`));
  const mistakes: string[] = [];
  const complain = (path: string, cause: string): void => void mistakes.push(`${shownPath(join(dir, path))}: ${cause}`);
  let pairs = new Map<string, Pair>();
  let strays: string[] = [];
  for (const path of files) {
    if (OWN_CHECKER.test(path))
      complain(
        path,
        'a program beside plain case files is not supported: import the cases without it, and name it in problem.yaml',
      );
    if (!DATA_EXTENSION.test(extname(path))) continue;
    const word = path.match(ROLE_WORDS)?.at(-1);
    if (!word) {
      strays.push(path);
      continue;
    }
    const role = /^in/i.test(word) ? 'input' : 'answer';
    const pair = memo(pairs, caseNameOf(path), (): Pair => ({}));
    if (pair[role]) complain(path, `${pair[role]} is the same case’s ${role} too`);
    pair[role] = path;
  }
  if (![...pairs.values()].some(({ input }) => input)) {
    pairs = new Map([...pairs, ...polygonPairs(files)]);
    const paired = new Set([...pairs.values()].map(({ input }) => input));
    strays = strays.filter((path) => !paired.has(path));
  }
  const [samples, tests]: CaseFiles[][] = [[], []];
  for (const [name, { input, answer }] of [...pairs].sort(([a], [b]) => naturalOrder(a, b))) {
    if (input && answer)
      (SAMPLE.test(name) ? samples : tests).push({ name, input: { file: input }, output: { file: answer } });
    else if (input) complain(input, 'this input has no answer file');
    // A compiler leaves a.out behind.
    else if (answer && answer !== 'a.out') complain(answer, 'this answer has no input file');
  }
  if (mistakes.length === 0 && samples.length + tests.length === 0)
    complain('', 'there is no input file with an answer');
  if (mistakes.length > 0) throw new InputError(mistakes);
  const [time, memory] = [formatTime(DEFAULT_LIMITS.timeMs), formatMemory(DEFAULT_LIMITS.memoryKb)];
  return {
    problem: { title: idAt(dir), limits: { time, memory }, checker: 'lines' },
    cases: Object.fromEntries(Object.entries({ samples, tests }).filter(([, cases]) => cases.length > 0)),
    notes: [
      `plain case files give no limits, so they are ${time} and ${memory}, and outputs are compared by lines`,
      ...(strays.length > 0 ? [`neither an input nor an answer by name, and left out: ${listed(strays, 10)}`] : []),
    ],
  };
}
