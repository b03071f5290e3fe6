/** Well-known causes of a failure that show in the source or on standard error. */
import type { Outcome } from '../model/report.ts';
import type { Sources } from '../model/submission.ts';

const OPENS_A_FILE =
  /^(?!\s*(?:\/\/|#|\*)).*?(?:open|ifstream|File|Reader|Stream|Path)[^"'\n]*["']([^"'\n]*\.(?:txt|in|inp|out|dat))["']/im;
const COULD_NOT_OPEN = /FileNotFound|NoSuchFile|ENOENT|EACCES|No such file|Permission denied|UnauthorizedAccess/i;

const ON_STDERR: [RegExp, string][] = [
  [
    /ModuleNotFoundError|Cannot find module|ERR_MODULE_NOT_FOUND/,
    'it imports a module that was not handed in and is not installed',
  ],
  [/EOFError|NoSuchElementException/, 'it reads more than the input holds: check the input format'],
  [
    /RecursionError|StackOverflow|Maximum call stack/,
    'the recursion is too deep: check that it ends, and any limit that the program sets on it',
  ],
];

export function hintFor({ verdict, stderr = '', actual }: Outcome, sources: Sources): string | undefined {
  if (verdict === 'CE' || verdict === 'JE') return undefined;
  const opened = sources.files.map(({ text }) => OPENS_A_FILE.exec(text)?.[1]).find(Boolean);
  // In C and C++ a file that fails to open is silent, and takes the standard stream with it.
  const silent = sources.files.some(
    ({ text }) => /^\s*(freopen|(std::)?ifstream)\b/m.test(text) && !text.includes('ONLINE_JUDGE'),
  );
  if (opened && (COULD_NOT_OPEN.test(stderr) || silent || actual === '')) {
    return `it opens the local file ${JSON.stringify(opened)}, which the judge does not have: use standard input and output`;
  }
  return verdict === 'RE' ? ON_STDERR.find(([pattern]) => pattern.test(stderr))?.[1] : undefined;
}
