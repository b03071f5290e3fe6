/** What a kind is given of a problem's YAML files. */
import { existsSync } from 'node:fs';
import type { Path, YamlReader } from '../kinds/kind.ts';
import type { Tool } from '../model/problem.ts';
import { fileNamedBy, readPath, readText } from './given.ts';
import { readTool } from './tools.ts';
import { checkTyped } from './typed-text.ts';
import type { YamlFile } from './yaml-file.ts';

/** `checked` is the mapping at `base`, in its schema's shape. */
export function yamlReader(file: YamlFile, dir: string, base: Path, checked: object): YamlReader {
  const value = (path: Path): unknown =>
    path.reduce<unknown>((part, step) => (Object.hasOwn(Object(part), step) ? Object(part)[step] : undefined), checked);
  const namedFile: YamlReader['namedFile'] = (path) => {
    const named = fileNamedBy(value(path));
    return named === undefined ? undefined : { file: readPath(file, [...base, ...path], dir, named) };
  };
  return {
    value,
    namedFile,
    textOrFile(path) {
      const named = namedFile(path);
      if (named) return named;
      const text = readText(file, [...base, ...path]) ?? '';
      return { text: text === '' || text.endsWith('\n') ? text : `${text}\n` };
    },
    checkTyped: (path) => checkTyped(file, [...base, ...path], 'data'),
    place: (path) => readPath(file, [...base, ...path], dir, String(value(path)), existsSync),
    tool: (key) => readTool(file, key, dir, value([key]) as Tool),
    complain: (path, cause) => file.complain([...base, ...path], cause),
  };
}
