/** Slips with threads and processes. Patterns are by a language's family. */
import type { RunEvidence } from './evidence.ts';

const STARTS_THREAD = /\b(Thread|threading|_thread|thread|Timer|Executors)\b/;
/** The groups are the thread's name, where that can be the main one's, and what ended it. */
const THREAD_DEATHS: Record<string, RegExp> = {
  java: /^Exception in thread "(?<thread>.*)" (?:[a-z]\w*\.)*(?<error>[\w$]+.*)\n\s+at /m,
  python:
    /^Exception (?:ignored )?in thread .*\n(?:Traceback.*\n)(?:[ …].*\n|.*\n(?= ))*?(?<error>[A-Za-z_][\w.]*(?:: .*)?)$/m,
  rust: /^thread '(?<thread>.*?)'(?: \(\d+\))? (?<error>panicked at .*(?:\n(?!note:).+)?)/m,
};

const STARTS_PROCESS: Record<string, RegExp> = {
  c: /\b(v?fork|popen|system|posix_spawnp?)\s*\(/,
  csharp: /\bProcess(StartInfo)?\b/,
  go: /\b(exec\.Command\w*|StartProcess|ForkExec)\b/,
  java: /\bProcessBuilder\b|\.\s*exec\s*\(/,
  javascript: /\b(exec|execFile|spawn|fork)(Sync)?\s*\(/,
  python:
    /\b(Pool|Process|ProcessPoolExecutor|Manager|Popen|fork|popen|system|check_output|check_call|subprocess\.\w+)\s*\(/,
  rust: /\bCommand::new\b/,
  swift: /\b(Process|posix_spawnp?|popen|system)\s*[(.]/,
};
/** Such a call fails, and the program goes on as well without it. */
const FOR_THE_CONSOLE = /^[^;\n]{0,60}?["'](pause|cls|clear|color|title|chcp|mode)\b/i;
const PROCESS_LIBRARY = /\b(multiprocessing|ProcessPoolExecutor)\b/;
/** Some libraries fail before they ask for the process. */
const FAILED_EARLY =
  /multiprocessing\/(synchronize|heap)\.py|concurrent\/futures\/process\.py|fork\/exec|Cannot run program|spawn(Sync)? \S+ E[A-Z]+|Win32Exception/;

/** What ended a thread other than the main one. */
export function threadError({ outcome, code, stderr }: RunEvidence): string | undefined {
  const { thread, error } = THREAD_DEATHS[code.family]?.exec(stderr)?.groups ?? {};
  const isMain = thread === 'main' && outcome.verdict === 'RE' && !code.literals.some(({ text }) => text === 'main');
  return error && !isMain && code.has(STARTS_THREAD) ? error.replace(/\s+/g, ' ').slice(0, 160) : undefined;
}

export function startsProcess({ outcome, code, stderr, clues }: RunEvidence): boolean {
  if (outcome.verdict === 'RE' && FAILED_EARLY.test(stderr) && code.has(PROCESS_LIBRARY)) return true;
  const calls = code.matches(STARTS_PROCESS[code.family]);
  const isNeeded = calls.some(({ index }) => !FOR_THE_CONSOLE.test(code.withStrings.slice(index, index + 100)));
  if (calls.length > 0 && outcome.verdict === 'RE' && FAILED_EARLY.test(stderr)) return true;
  return isNeeded && clues.refusedProcess === true;
}
