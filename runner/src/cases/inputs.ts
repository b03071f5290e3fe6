/** The three sources of a case's input: typed or saved, made by generate.ts, or printed by a program. */
import { resolve } from 'node:path';
import { causeOf, InputError, JudgeError } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import type { CaseInput, Content } from '../model/prepared.ts';
import type { Problem, TextOrFile } from '../model/problem.ts';
import {
  argumentsToJson,
  checkArguments,
  checkValue,
  parseExactJson,
  ValueError,
  valueToJson,
} from '../model/values.ts';
import { encodeArguments } from '../model/wire.ts';
import type { Input } from '../modules/tasks.ts';
import type { Cache } from '../storage/cache.ts';
import { adoptContent, storeContent } from '../storage/content.ts';
import { type Data, discard, readAll } from '../storage/data.ts';
import { readRegularFile, shownPath } from '../storage/files.ts';
import { normalizeCaseFile } from '../storage/text.ts';

const MAX_CASE_FILE_BYTES = 1024 * MB;

function bytesOf(dir: string, given: TextOrFile): Buffer {
  if ('text' in given) return Buffer.from(given.text);
  const path = resolve(dir, given.file);
  try {
    return normalizeCaseFile(readRegularFile(path, MAX_CASE_FILE_BYTES));
  } catch (error) {
    throw new InputError(`${shownPath(path)}: ${causeOf(error)}`);
  }
}

function fromJson<T>(bytes: Buffer, read: (value: unknown) => T, blame: (cause: string) => Error): T {
  try {
    return read(parseExactJson(bytes.toString()));
  } catch (error) {
    if (error instanceof ValueError) throw blame(error.describe());
    throw error instanceof SyntaxError ? blame(`a function problem’s data must be JSON: ${error.message}`) : error;
  }
}

function blameFile(dir: string, given: TextOrFile): (cause: string) => Error {
  return (cause) => new InputError(`${shownPath(resolve(dir, 'file' in given ? given.file : 'cases.yaml'))}: ${cause}`);
}

function inputFrom(bytes: Buffer, { signature }: Problem, blame: (cause: string) => Error): Input {
  if (!signature) return { input: bytes };
  const values = fromJson(bytes, (value) => checkArguments(value, signature), blame);
  return { input: Buffer.from(`${argumentsToJson(values, signature)}\n`), wire: encodeArguments(values, signature) };
}

export function givenInput(problem: Problem, given: TextOrFile): Input {
  return inputFrom(bytesOf(problem.dir, given), problem, blameFile(problem.dir, given));
}

export function printedInput(problem: Problem, printed: Data, shown: string): Input {
  if (!problem.signature) return { input: printed };
  const bytes = readAll(printed);
  discard(printed);
  return inputFrom(bytes, problem, (cause) => new JudgeError(`${shown}: ${cause}`));
}

export function givenAnswer(cache: Cache, { dir, signature }: Problem, given: TextOrFile): Content {
  const bytes = bytesOf(dir, given);
  if (!signature) return storeContent(cache, bytes);
  const value = fromJson(bytes, (parsed) => checkValue(parsed, signature.returns), blameFile(dir, given));
  return storeContent(cache, Buffer.from(valueToJson(value, signature.returns)));
}

export function storeInput(cache: Cache, { input, wire }: Input): CaseInput {
  return { input: adoptContent(cache, input), ...(wire ? { wire: adoptContent(cache, wire) } : {}) };
}
