/** What only Microsoft's compiler has, with what to write in its place. */
import type { BuildEvidence } from './evidence.ts';

const REMOVE = 'remove it';
const HEADERS: Record<string, string> = {
  'conio.h': 'remove it, and read with getchar or scanf',
  ...Object.fromEntries(
    [
      'stdafx.h',
      'pch.h',
      'targetver.h',
      'tchar.h',
      'windows.h',
      'crtdbg.h',
      'intrin.h',
      'io.h',
      'direct.h',
      'process.h',
      'sdkddkver.h',
    ].map((name) => [name, 'remove it, and include the standard headers that you use']),
  ),
};
const NAMES: Record<string, string> = {
  ...Object.fromEntries(
    'scanf sscanf fscanf strcpy strncpy strcat strncat memcpy memmove'
      .split(' ')
      .map((name) => [`${name}_s`, `write ${name}, without the buffer sizes`]),
  ),
  printf_s: 'write printf',
  fprintf_s: 'write fprintf',
  sprintf_s: 'write snprintf',
  strtok_s: 'write strtok_r',
  strnlen_s: 'write strnlen',
  gets_s: 'write fgets(text, size, stdin)',
  fopen_s: 'write file = fopen(name, mode)',
  freopen_s: 'write freopen',
  ...Object.fromEntries(['_getch', 'getch', '_getche', 'getche'].map((name) => [name, 'write getchar, or remove it'])),
  ...Object.fromEntries(['_itoa', '_itoa_s', 'itoa'].map((name) => [name, 'write snprintf'])),
  ...Object.fromEntries(['_stricmp', 'stricmp', '_strcmpi'].map((name) => [name, 'write strcasecmp'])),
  ...Object.fromEntries(['_strrev', 'strrev'].map((name) => [name, 'reverse the text in a loop'])),
  _kbhit: REMOVE,
  _strdup: 'write strdup',
  _countof: 'write sizeof a / sizeof a[0]',
  __int64: 'write long long',
  _tmain: 'write main',
  _TCHAR: 'write char',
};
const UNKNOWN =
  /^(?!\s*\d*\s*\|).*(not (been )?declared|undeclared|undefined (reference|symbol)|implicit declaration|No such file|not found|unknown type|does not name a type).*/gm;

/** One that the compiler missed is evidence for the others, at which it would stop next. */
export function visualHabits({ log, code, sources }: BuildEvidence): string | undefined {
  if (code.family !== 'c') return undefined;
  const complaints = (log.match(UNKNOWN) ?? []).map((line) => line.replace(/did you mean.*/, '')).join('\n');
  const missed = new Set(complaints.toLowerCase().match(/\w+(\.h\b)?/g));
  const isOwn = (name: string): boolean =>
    sources.files.some((file) => file.name.toLowerCase().endsWith(name)) ||
    code.has(new RegExp(`\\b(define|int|void|char)[ *]+${name}\\b(?<!_tmain)`));
  const isIncluded = (name: string): boolean =>
    new RegExp(`^[ \\t]*#[ \\t]*include[ \\t]*["<]${name}`, 'im').test(code.withStrings);
  const used = [
    ...Object.entries(HEADERS).filter(([name]) => isIncluded(name)),
    ...Object.entries(NAMES).filter(([name]) => code.has(new RegExp(`\\b${name}\\b`))),
  ].filter(([name]) => !isOwn(name));
  if (!used.some(([name]) => missed.has(name === '_tmain' ? 'main' : name.toLowerCase()))) return undefined;
  return used.map(([name, advice]) => `${name} is Visual C++ only: ${advice}.`).join('\n');
}
