/** Well-known causes of a failure that show in the source or on standard error. */
import type { Case } from '../model/case.ts';
import type { Outcome } from '../model/report.ts';
import type { Sources } from '../model/submission.ts';
import { missedLocalFile } from './local-file.ts';

const ON_STDERR: [RegExp, string][] = [
  [
    /ModuleNotFoundError|Cannot find module|ERR_MODULE_NOT_FOUND/,
    'it imports a module that was not handed in and is not installed',
  ],
  [/multiprocessing\/synchronize\.py/, 'it uses multiprocessing, but a solution may not start processes: use threads'],
  [/EOFError|NoSuchElementException/, 'it reads more than the input holds: check the input format'],
  [
    /RecursionError|StackOverflow|Maximum call stack/,
    'the recursion is too deep: check that it ends, and any limit that the program sets on it',
  ],
];

export function hintFor(outcome: Outcome, sources: Sources, { given, expected }: Case<unknown>): string | undefined {
  const { verdict, stderr = '' } = outcome;
  if (verdict === 'CE' || verdict === 'JE') return undefined;
  const opened = given.files || expected.writes ? undefined : missedLocalFile(outcome, sources);
  if (opened && !sources.data?.some(({ name }) => name === opened)) {
    return `it opens the local file ${JSON.stringify(opened)}, which the judge does not have: use standard input and output`;
  }
  return verdict === 'RE' ? ON_STDERR.find(([pattern]) => pattern.test(stderr))?.[1] : undefined;
}
