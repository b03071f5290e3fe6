import { CompileError } from '../../model/submission.ts';
import { type Attempt, type Build, OUT } from '../language.ts';
import { asArgument, EXECUTABLE } from '../steps.ts';
import hashKeysSource from './hash-keys.c?raw';

export const CRATE = 'submission';
const HASH_KEYS = `${OUT}/hash-keys.c`;

/** A file does not say which edition it was written for, and judges offer them all. */
const EDITIONS = ['2021', '2024', '2018', '2015'];

function isEditionFlag(flag: string): boolean {
  return flag.startsWith('--edition');
}

/** The editions to try, best first: only one, if the flags name it. */
export function editionsOf({ flags }: Build): string[] {
  const named = /--edition[= ](\w+)/.exec(flags.join(' '));
  return named ? [named[1]] : EDITIONS;
}

export function rustc(build: Build, root: string, edition: string, words: string[], crate = CRATE): Promise<Attempt> {
  return build.attempt([
    build.toolchain.facts.rustc,
    ...(build.flags.some(isEditionFlag) ? [] : [`--edition=${edition}`]),
    ...['--crate-name', crate, '-Awarnings', '-Ccodegen-units=1', ...build.flags, ...words],
    asArgument(root),
  ]);
}

export function linkProgram(build: Build, root: string, edition: string, words: string[] = []): Promise<Attempt> {
  // The linker is the C compiler, which takes a source as readily as an object.
  build.write(HASH_KEYS, hashKeysSource);
  return rustc(build, root, edition, [...words, `-Clink-arg=${HASH_KEYS}`, '-Cstrip=symbols', '-o', EXECUTABLE]);
}

/** Gives the first edition that works, or fails with the errors of the best one. */
export async function inAnyEdition(build: Build, attempt: (edition: string) => Promise<Attempt>): Promise<string> {
  const logs: string[] = [];
  for (const edition of editionsOf(build)) {
    const { ok, log } = await attempt(edition);
    if (ok) return edition;
    logs.push(log);
  }
  throw new CompileError(logs[0]);
}
