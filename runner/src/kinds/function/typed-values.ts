/** A function's arguments and answer, as they are typed in cases.yaml. */
import type { TextOrFile } from '../../model/problem.ts';
import { type BaseType, resultTypeOf, type Signature, usesType } from '../../model/signature.ts';
import { ValueError } from '../../model/values.ts';
import type { Path, YamlReader } from '../kind.ts';
import { answerToJson, type Call, callsToJson, checkCalls } from './calls.ts';

/** Reads a leaf by its declared type, from the text that was typed. */
function readLeaf(leaf: unknown, scalar: BaseType): unknown {
  if (typeof leaf === 'object' && leaf !== null) return leaf;
  const text = String(leaf);
  if (scalar === 'string' || scalar === 'char') return text;
  if (scalar === 'void') return /^(null|none|~|)$/i.test(text) ? null : text;
  if (scalar === 'bool') return /^(true|false)$/i.test(text) ? text.toLowerCase() === 'true' : text;
  if (/^[-+]?\d+$/.test(text)) return text.length < 16 ? Number(text) : BigInt(text);
  if (scalar === 'long') {
    const [, digits, power] = /^([-+]?\d+)e\+?(\d\d?)$/i.exec(text) ?? [];
    if (digits) return BigInt(digits) * 10n ** BigInt(power);
  }
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text) : text;
}

/** The places that hold text, which YAML may have cut. */
function placesOfText(path: Path, signature: Signature): Path[] {
  if (signature.methods) return usesType(signature, 'string') || usesType(signature, 'char') ? [path] : [];
  const places =
    path[0] === 'input'
      ? signature.parameters.map(({ name, type }) => ({ place: [...path, name], type }))
      : [{ place: path, type: resultTypeOf(signature) }];
  return places.filter(({ type }) => type.scalar === 'string' || type.scalar === 'char').map(({ place }) => place);
}

/** Reads a case's input and then its output, whose types may depend on the calls. */
export function valueReader(entry: YamlReader, signature: Signature): (path: Path) => TextOrFile {
  let calls: Call[] | undefined;
  const jsonAt = (path: Path): string => {
    if (path[0] === 'input') {
      calls = checkCalls(entry.value(path), signature, readLeaf);
      return callsToJson(calls, signature);
    }
    if (calls || !signature.methods) return answerToJson(entry.value(path), signature, calls ?? [], readLeaf);
    // Calls that were typed wrongly have had their complaint.
    if (Array.isArray(entry.value(['input']))) return '';
    throw new ValueError(
      'results can be typed only beside typed calls; give { file: PATH }, or leave them to the reference',
    );
  };
  return (path) => {
    const isOwnName =
      path[0] === 'input' && !signature.methods && signature.parameters.some(({ name }) => name === 'file');
    const file = isOwnName ? undefined : entry.namedFile(path);
    if (file) return file;
    for (const place of placesOfText(path, signature)) entry.checkTyped(place);
    try {
      return { text: `${jsonAt(path)}\n` };
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      return entry.complain([...path, ...error.path], error.message) ?? { text: '' };
    }
  };
}
