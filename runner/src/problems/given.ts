/** The texts and paths that an author typed. */
import { resolve } from 'node:path';
import { isMap, isScalar, isSeq } from 'yaml';
import { isFile } from '../storage/files.ts';
import { checkTyped } from './typed-text.ts';
import { quoted } from './yaml-advice.ts';
import { type Path, typedText, type YamlFile } from './yaml-file.ts';

/** A path typed in a problem file, checked and with forward slashes. */
export function readPath(file: YamlFile, path: Path, dir: string, typed: string, exists = isFile): string {
  const portable = typed.replaceAll('\\', '/');
  // macOS may have saved a Hangul name decomposed.
  const found = [portable, portable.normalize('NFC'), portable.normalize('NFD')].find((name) =>
    exists(resolve(dir, name)),
  );
  if (found === undefined) file.complain(path, `there is no file "${typed}" in the problem’s folder`);
  return found ?? portable;
}

export function fileNamedBy(value: unknown): string | undefined {
  // Spreading a long text or list would make a key of each of its items.
  if (typeof value !== 'object' || Array.isArray(value)) return undefined;
  const { file, ...others } = Object(value);
  return file !== undefined && typeof file !== 'object' && Object.keys(others).length === 0 ? String(file) : undefined;
}

export function readText(file: YamlFile, path: Path): string | undefined {
  const node = file.nodeAt(path);
  // `[1, 2]` is a list to YAML, but to a program it is what was typed.
  if (isSeq(node) && node.flow) return file.sourceOf(node);
  if (isMap(node))
    return file.complain(
      path,
      'expected text or { file: PATH }, got a mapping; text with ": " or "{" needs quotes or a | block',
    );
  if (!isScalar(node))
    return node ? file.complain(path, 'expected text, got a list; text with "- " needs a | block') : '';
  if (isBlank(file, node) && (node.comment || node.anchor)) {
    const whole = quoted(`${node.anchor ? `&${node.anchor}` : ''}${file.restOfLine(node)}`.trim());
    const fix =
      whole === '""' ? `write "${String(path.at(-1))}: |" above its lines` : `write ${whole}, or "" for no text`;
    return file.complain(path, `text that starts with "#" or "&" needs quotes or a | block: ${fix}`);
  }
  checkTyped(file, path, 'data', node);
  return typedText(node);
}

function isBlank(file: YamlFile, node: unknown): boolean {
  return !node || (isScalar(node) && node.type === 'PLAIN' && file.sourceOf(node) === '');
}

/** Whether a key was typed with nothing at all after it. */
export function isLeftBlank(file: YamlFile, path: Path): boolean {
  const node = file.nodeAt(path);
  return isBlank(file, node) && !(isScalar(node) && (node.comment || node.anchor || node.tag));
}
