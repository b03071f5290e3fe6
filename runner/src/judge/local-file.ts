/** Tells whether a failure comes from opening a file that only the author's machine has. */
import type { Outcome } from '../model/report.ts';
import type { Sources } from '../model/submission.ts';

/** Strings are matched too, so that nothing in one is taken for a comment. */
const STRING_OR_COMMENT = /("[^"\n]*"|'[^'\n]*')|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g;
/** Such a block is as a rule for the author's machine, whatever its macro is called. */
const CONDITIONAL_BLOCK = /^[ \t]*#if[\s\S]*?(^[ \t]*#endif|$(?![\s\S]))/gm;
const HASH_COMMENT = /^[ \t]*#.*/gm;
const DATA_FILE = /["']([^"'\n]+\.(?:txt|in|inp|out|dat))["']/i;
const OPENS = /open|ifstream|File|Reader|Stream|Path/i;
/** In C and C++ a file that fails to open is silent, and takes the standard stream with it. */
const OPENS_SILENTLY = /\b(freopen|fopen|ifstream)\b/;
const LOOKS_FIRST = /\bif\s*\(\s*(fopen|access)\b/;
const COULD_NOT_OPEN = /FileNotFound|NoSuchFile|ENOENT|EACCES|No such file|Permission denied|UnauthorizedAccess/i;

function liveCode(text: string): string {
  // In Python, `#if` starts a comment, and no `#endif` follows.
  const unlessClosed = (block: string, end: string): string => (end ? '' : block);
  return text.replace(STRING_OR_COMMENT, '$1').replace(CONDITIONAL_BLOCK, unlessClosed).replace(HASH_COMMENT, '');
}

export function missedLocalFile({ stderr = '', actual }: Outcome, sources: Sources): string | undefined {
  const code = sources.files.map(({ text }) => liveCode(text)).join('\n');
  const mentions = code.split('\n').flatMap((line) => {
    const name = DATA_FILE.exec(line)?.[1];
    return name ? { line, name } : [];
  });
  const opened = mentions.filter(({ line }) => OPENS.test(line));
  if (COULD_NOT_OPEN.test(stderr)) return (mentions.find(({ name }) => stderr.includes(name)) ?? opened[0])?.name;
  if (LOOKS_FIRST.test(code)) return undefined;
  return opened.find(({ line }) => actual === '' || OPENS_SILENTLY.test(line))?.name;
}
