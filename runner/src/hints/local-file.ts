/** Tells whether a failure comes from opening a file that only the author's machine has. */
import type { RunEvidence } from './evidence.ts';

const DATA_FILE = /["']([^"'\n]+\.(?:txt|in|inp|out|dat))["']/i;
const OPENS = /open|ifstream|File|Reader|Stream|Path/i;
/** In C and C++ a file that fails to open is silent, and takes the standard stream with it. */
const OPENS_SILENTLY = /\b(freopen|fopen|ifstream)\b/;
const LOOKS_FIRST = /\bif\s*\(\s*(fopen|access)\b/;
const COULD_NOT_OPEN = /FileNotFound|NoSuchFile|ENOENT|EACCES|No such file|Permission denied|UnauthorizedAccess/i;

function openedFile({ outcome, stderr, code }: RunEvidence): string | undefined {
  const mentions = code.withStrings.split('\n').flatMap((line) => {
    const name = DATA_FILE.exec(line)?.[1];
    return name ? { line, name } : [];
  });
  const opened = mentions.filter(({ line }) => OPENS.test(line));
  if (COULD_NOT_OPEN.test(stderr)) return (mentions.find(({ name }) => stderr.includes(name)) ?? opened[0])?.name;
  if (code.has(LOOKS_FIRST)) return undefined;
  return opened.find(({ line }) => outcome.actual === '' || OPENS_SILENTLY.test(line))?.name;
}

export function missedLocalFile(evidence: RunEvidence): string | undefined {
  const { item, sources } = evidence;
  const opened = item.given.files || item.expected.writes ? undefined : openedFile(evidence);
  return sources.data?.some(({ name }) => name === opened) ? undefined : opened;
}
