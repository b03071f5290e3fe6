/** The feedback pages as a zip file that a learning platform takes back. */
import { createReadStream, createWriteStream, renameSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { causeOf, InputError } from '../model/errors.ts';
import type { MarkedReport } from '../model/report.ts';
import { counted } from '../model/units.ts';
import { readPart } from '../storage/data.ts';
import { isFile, shownPath } from '../storage/files.ts';
import { pageNames } from './files.ts';
import { inertLine } from './text.ts';

const NAME = 'feedback.zip';
/** The archive's comment, which is its last bytes. */
const SIGNATURE = 'Feedback from Umpire';
const MAX_NAMED = 10;

/** Each page is opened only when its turn comes. */
export async function zipOfPages(pages: Iterable<[name: string, open: () => Readable]>): Promise<Readable> {
  const archive = new (await import('yazl')).default.ZipFile();
  const output = archive.outputStream as Readable;
  const fail = (error: Error): void => void output.destroy(error);
  archive.on('error', fail);
  for (const [name, open] of pages) archive.addReadStreamLazy(name, (take) => take(null, open().on('error', fail)));
  archive.end({ comment: SIGNATURE, forceZip64Format: false });
  return output;
}

/** Removes an earlier run's zip file, so that it is not uploaded by mistake. One that the teacher made is left. */
export function removeFeedbackZip(dir: string): void {
  const path = join(dir, NAME);
  if (!isFile(path)) return;
  const { size } = statSync(path);
  const end = readPart({ path, length: size }, Math.max(0, size - SIGNATURE.length), size);
  if (end.includes(SIGNATURE)) rmSync(path);
}

/**
 * Packs the pages in `dir` of those who have a total, under their `names` by author. Returns lines for the teacher.
 */
export async function writeFeedbackZip(
  dir: string,
  report: MarkedReport,
  names: Map<string, string>,
): Promise<string[]> {
  const files = pageNames(report);
  const marked = report.marks.authors.flatMap(({ author, total }) =>
    total !== null && files.has(author) ? author : [],
  );
  const pages = marked.flatMap((author): [string, () => Readable][] => {
    const name = names.get(author);
    return name ? [[name, () => createReadStream(join(dir, 'feedback', files.get(author) as string))]] : [];
  });
  if (pages.length === 0) return [];
  const [path, temporary] = [join(dir, NAME), join(dir, `.${process.pid}-feedback.tmp`)];
  try {
    await pipeline(await zipOfPages(pages), createWriteStream(temporary));
    renameSync(temporary, path);
  } catch (error) {
    rmSync(temporary, { force: true });
    throw new InputError(`${shownPath(path)}: cannot be written: ${causeOf(error)}`);
  }
  const left = marked.filter((author) => !names.has(author));
  const listed = left.slice(0, MAX_NAMED).join(', ') + (left.length > MAX_NAMED ? ' and others' : '');
  return [
    `${NAME} has pages for ${counted(pages.length, 'student')}.`,
    ...(left.length > 0 ? [inertLine(`It has none for ${listed}, who have no upload of their own to answer.`)] : []),
  ];
}
