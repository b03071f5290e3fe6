/** The files that `include` in problem.yaml lays over solutions. */
import { basename, resolve } from 'node:path';
import { filesUnder } from './folder.ts';

export const EVERY_LANGUAGE = 'default';

/** Each file's path from the problem's folder, by the path that it would have in provided/. */
export function includedFiles(dir: string, include: Record<string, string | string[]> = {}): Record<string, string> {
  const filesOf = (given: string | string[]): string[][] =>
    Array.isArray(given)
      ? given.map((path) => [basename(path), path])
      : filesUnder(resolve(dir, given)).map((name) => [name, `${given}/${name}`]);
  const entries = Object.entries(include).flatMap(([id, given]) =>
    filesOf(given).map(([name, path]) => [id === EVERY_LANGUAGE ? name : `${id}/${name}`, path]),
  );
  return Object.fromEntries(entries);
}
