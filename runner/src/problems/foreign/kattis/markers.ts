/** What a submission's own comments say is expected of it. */
import type { Verdict } from '../../../model/verdict.ts';
import type { Package } from './package.ts';
import { filesOf } from './programs.ts';

/** The format has no verdict for memory: running out of it is a runtime error. */
const WORDS: [Verdict[], string[]][] = [
  [['AC'], ['AC', 'CORRECT', 'ACCEPTED']],
  [['WA'], ['WA', 'WRONG_ANSWER', 'NO_OUTPUT']],
  [['TLE'], ['TLE', 'TIMELIMIT', 'TIME_LIMIT_EXCEEDED']],
  [
    ['RE', 'MLE'],
    ['RTE', 'RUN_ERROR', 'RUN_TIME_ERROR', 'RUNTIME_ERROR'],
  ],
  [['MLE'], ['MLE', 'MEMORY_LIMIT']],
  [['OLE'], ['OLE', 'OUTPUT_LIMIT']],
  [['CE'], ['COMPILER_ERROR']],
];

export function verdictsNamed(word: string): Verdict[] {
  return WORDS.find(([, words]) => words.includes(word.toUpperCase().replaceAll('-', '_')))?.[0] ?? [];
}

/** The verdicts of each word after the first such marker in any of its files. */
function marked(pack: Package, path: string, marker: string): Verdict[][] | undefined {
  const pattern = new RegExp(`@${marker}@:?[ \\t]*([a-z][\\w \\t,-]*)`, 'i');
  const line = filesOf(pack, path)
    .map((file) => pattern.exec(pack.text(file) ?? '')?.[1])
    .find(Boolean);
  if (line === undefined) return undefined;
  const words = line.split(/[\s,]+/).filter((word) => /\w/.test(word));
  const known = words.map(verdictsNamed);
  // A remark may follow the verdicts.
  const end = known.findIndex((verdicts) => verdicts.length === 0);
  if (end === 0) pack.notes.push(`${path}: its @${marker}@ is skipped, since "${words[0]}" is no verdict`);
  return end === 0 ? undefined : known.slice(0, end < 0 ? undefined : end);
}

/** DOMjudge's list of the verdicts that it may get. */
export function expectedResults(pack: Package, path: string): Verdict[] | undefined {
  const verdicts = marked(pack, path, 'EXPECTED_RESULTS');
  return verdicts && [...new Set(verdicts.flat())];
}

/** The verdict of each group of data/secret, as testdata_tools has it. */
export function expectedGrades(pack: Package, path: string): Verdict[][] | undefined {
  return marked(pack, path, 'EXPECTED_GRADES');
}
