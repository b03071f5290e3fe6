/** marks.json, which keeps a run's marks after other commands have written over its reports. */
import { hash } from 'node:crypto';
import { basename } from 'node:path';
import * as z from 'zod';
import { causeOf, InputError } from '../model/errors.ts';
import { MB } from '../model/limits.ts';
import type { MarkRecord } from '../model/marks.ts';
import type { Submission } from '../model/submission.ts';
import { readRegularFile, shownPath, statOrNothing } from '../storage/files.ts';
import { decodeText } from '../storage/text.ts';
import { sheetPathOf } from './grading-file.ts';

export const MARK_RECORD = 'marks.json';
const MAX_BYTES = 256 * MB;

function isRecord(value: unknown): value is MarkRecord {
  const [text, number, hashes] = [z.string(), z.number().nullable(), z.record(z.string(), z.string())];
  const mark = z.object({ mark: number, steps: z.array(z.object({ kind: text, points: z.number(), text })) });
  const marks = z
    .object({
      title: text.optional(),
      worth: z.number(),
      columns: z.array(z.object({ id: text, title: text, worth: z.number(), manual: z.boolean() })),
      authors: z.array(z.object({ author: text, total: number, open: z.boolean(), marks: z.array(mark) })),
    })
    .refine(({ columns, authors }) => authors.every((own) => own.marks.length === columns.length));
  const students = z.array(z.object({ id: text, name: text, lastingIds: z.array(text) }));
  const record = z.object({
    format: z.literal(1),
    marks,
    students,
    formerIds: z.array(text),
    work: hashes,
    files: hashes,
  });
  return record.safeParse(value).success;
}

/** Undefined if there is no such file. */
export function readMarkRecord(path: string): MarkRecord | undefined {
  if (!statOrNothing(path)) return undefined;
  let cause = 'it is damaged, or from a later release';
  try {
    const value: unknown = JSON.parse(decodeText(readRegularFile(path, MAX_BYTES)));
    if (isRecord(value)) return value;
  } catch (error) {
    if (!(error instanceof SyntaxError)) cause = causeOf(error);
  }
  throw new InputError(`${shownPath(path)}: ${cause}`);
}

/** What cannot be read has no hash. Whatever needs it says why. */
function hashOf(name: string, read: () => string | Buffer): [string, string][] {
  try {
    return [[name, hash('sha256', read()).slice(0, 16)]];
  } catch {
    return [];
  }
}

export function workHashes(submissions: Submission[]): MarkRecord['work'] {
  const hashes = submissions.flatMap((one) =>
    one.reference
      ? []
      : hashOf(`${one.problem}/${one.author}`, () => JSON.stringify(one.read().files.map(({ text }) => text))),
  );
  return Object.fromEntries(hashes);
}

export function fileHashes(...paths: string[]): MarkRecord['files'] {
  return Object.fromEntries(paths.flatMap((path) => hashOf(basename(path), () => readRegularFile(path, MAX_BYTES))));
}

/** The rules and the marks sheet, if they are no longer what the marks were made from. */
export function changedFiles({ files, marks }: MarkRecord, rulesPath: string): string[] {
  const paths = marks.columns.some(({ manual }) => manual) ? [rulesPath, sheetPathOf(rulesPath)] : [rulesPath];
  const now = fileHashes(...paths);
  return paths.filter((path) => now[basename(path)] !== files[basename(path)]);
}
