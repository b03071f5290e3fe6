/** What a case gives and expects, read from what its author typed or saved. */
import { resolve } from 'node:path';
import type { Kind } from '../kinds/kind.ts';
import type { Given } from '../model/case.ts';
import { causeOf, InputError } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import type { Problem, TextOrFile } from '../model/problem.ts';
import { ValueError } from '../model/values.ts';
import { readRegularFile, shownPath } from '../storage/files.ts';
import { encodingOf, normalizeCaseFile } from '../storage/text.ts';

export const MAX_CASE_FILE_BYTES = 1024 * MB;

/** An input or answer file with this ending is used byte for byte. */
export const VERBATIM = '.verbatim';

/** Told of a file whose encoding had to be guessed. */
export type OnGuess = (encoding: string) => void;

export function bytesOf(dir: string, source: TextOrFile): Buffer {
  if ('text' in source) return Buffer.from(source.text);
  const path = resolve(dir, source.file);
  try {
    return readRegularFile(path, MAX_CASE_FILE_BYTES);
  } catch (error) {
    throw new InputError(`${shownPath(path)}: ${causeOf(error)}`);
  }
}

function parsed<T>({ dir }: Problem, source: TextOrFile, parse: (bytes: Buffer) => T, onGuess: OnGuess): T {
  const saved = bytesOf(dir, source);
  const bytes = 'file' in source && !source.file.endsWith(VERBATIM) ? normalizeCaseFile(saved) : saved;
  const encoding = bytes === saved ? undefined : encodingOf(saved);
  if (encoding && !/^utf/i.test(encoding)) onGuess(encoding);
  try {
    return parse(bytes);
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    throw new InputError(
      `${shownPath(resolve(dir, 'file' in source ? source.file : 'cases.yaml'))}: ${error.describe()}`,
    );
  }
}

export function readInput(problem: Problem, kind: Kind, source: TextOrFile, onGuess: OnGuess): Given<Buffer> {
  return parsed(problem, source, (input) => kind.parseInput?.(input, problem) ?? { input }, onGuess);
}

export function readAnswer(problem: Problem, kind: Kind, source: TextOrFile, onGuess: OnGuess): Buffer {
  return parsed(problem, source, (answer) => kind.parseAnswer?.(answer, problem) ?? answer, onGuess);
}
