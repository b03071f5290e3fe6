/** The files that `include` in problem.yaml lays over solutions. */
import { resolve } from 'node:path';
import { filesUnder } from './folder.ts';

export const EVERY_LANGUAGE = 'default';

/** Each file's path from the problem's folder, by the path that it would have in provided/. */
export function includedFiles(dir: string, include: Record<string, string> = {}): Record<string, string> {
  const entries = Object.entries(include).flatMap(([id, folder]) =>
    filesUnder(resolve(dir, folder)).map((name) => [
      id === EVERY_LANGUAGE ? name : `${id}/${name}`,
      `${folder}/${name}`,
    ]),
  );
  return Object.fromEntries(entries);
}
