import { accessSync, constants } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { isFile } from './files.ts';

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return isFile(path);
  } catch {
    return false;
  }
}

function placesOf(names: string[], furtherFolders: string[]): string[] {
  const folders = [...(process.env.PATH ?? '').split(delimiter).filter(Boolean), ...furtherFolders];
  return names.flatMap((name) =>
    name.includes('/') ? [resolve(name)] : folders.map((folder) => resolve(folder, name)),
  );
}

/** The first of these programs that is on the PATH or in the further folders. A name with a slash is a path. */
export function findProgram(names: string[], furtherFolders: string[] = []): string | undefined {
  return placesOf(names, furtherFolders).find(isExecutable);
}

/** Every one that `findProgram` could give. */
export function findPrograms(names: string[], furtherFolders: string[] = []): string[] {
  return placesOf(names, furtherFolders).filter(isExecutable);
}
