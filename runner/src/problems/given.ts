/** The `input` and `output` that an author typed. */
import { resolve } from 'node:path';
import { isMap, isScalar, isSeq } from 'yaml';
import type { TextOrFile } from '../model/problem.ts';
import type { Scalar, Signature } from '../model/signature.ts';
import { argumentsToJson, checkArguments, checkValue, ValueError, valueToJson } from '../model/values.ts';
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

function fileNamedBy(value: unknown): string | undefined {
  // Spreading a long text or list would make a key of each of its items.
  if (typeof value !== 'object' || Array.isArray(value)) return undefined;
  const { file, ...others } = Object(value);
  return file !== undefined && typeof file !== 'object' && Object.keys(others).length === 0 ? String(file) : undefined;
}

function readText(file: YamlFile, path: Path): string | undefined {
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

function checkStrings(file: YamlFile, path: Path, { parameters, returns }: Signature): void {
  const places =
    path.at(-1) === 'input'
      ? parameters.map(({ name, type }) => ({ place: [...path, name], type }))
      : [{ place: path, type: returns }];
  for (const { place, type } of places) if (type.scalar === 'string') checkTyped(file, place, 'data');
}

/** Reads a leaf by its declared type, from the text that was typed. */
function readLeaf(leaf: unknown, scalar: Scalar): unknown {
  if (typeof leaf === 'object' && leaf !== null) return leaf;
  const text = String(leaf);
  if (scalar === 'string') return text;
  if (scalar === 'bool') return /^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : text;
  if (/^[-+]?\d+$/.test(text)) return text.length < 16 ? Number(text) : BigInt(text);
  if (scalar === 'long') {
    const [, digits, power] = /^([-+]?\d+)e\+?(\d\d?)$/i.exec(text) ?? [];
    if (digits) return BigInt(digits) * 10n ** BigInt(power);
  }
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : text;
}

function readValue(file: YamlFile, path: Path, value: unknown, signature: Signature): string | undefined {
  checkStrings(file, path, signature);
  try {
    if (path.at(-1) === 'input') return argumentsToJson(checkArguments(value, signature, readLeaf), signature);
    return valueToJson(checkValue(value, signature.returns, readLeaf), signature.returns);
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    return file.complain([...path, ...error.path], error.message);
  }
}

export function readGiven(file: YamlFile, path: Path, value: unknown, dir: string, signature?: Signature): TextOrFile {
  const isParameter = path.at(-1) === 'input' && signature?.parameters.some(({ name }) => name === 'file');
  const named = isParameter ? undefined : fileNamedBy(value);
  if (named !== undefined) return { file: readPath(file, path, dir, named) };
  const text = (signature ? readValue(file, path, value, signature) : readText(file, path)) ?? '';
  return { text: text === '' || text.endsWith('\n') ? text : `${text}\n` };
}
