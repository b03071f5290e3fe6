/** A problem's own programs, as problem.yaml names them. */
import type { Tool } from '../model/problem.ts';
import { isFile, isFolder } from '../storage/files.ts';
import { MODULE_EXTENSIONS } from './folder.ts';
import { readPath } from './given.ts';
import type { Path, YamlFile } from './yaml-file.ts';

/** A program is a file, or a folder of files. */
export function readProgramPath(file: YamlFile, path: Path, dir: string, typed: string): string {
  return readPath(file, path, dir, typed, (found) => isFile(found) || isFolder(found));
}

export function readTool(
  file: YamlFile,
  key: string,
  dir: string,
  { program, protocol, arguments: words }: Tool,
): Tool {
  if (words && !protocol) file.complain([key, 'arguments'], 'only a program with a protocol takes arguments');
  if (!protocol && !MODULE_EXTENSIONS.some((extension) => program.endsWith(extension))) {
    file.complain(
      [key],
      `only a TypeScript or JavaScript module needs no protocol; add "protocol: testlib" or "protocol: kattis"`,
    );
  }
  return {
    program: readProgramPath(file, [key, 'program'], dir, program),
    ...(protocol ? { protocol } : {}),
    ...(words ? { arguments: words } : {}),
  };
}
