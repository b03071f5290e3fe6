/** A function's arguments and answer, as they are typed in cases.yaml. */
import type { TextOrFile } from '../../model/problem.ts';
import type { Scalar, Signature } from '../../model/signature.ts';
import { argumentsToJson, checkArguments, checkValue, ValueError, valueToJson } from '../../model/values.ts';
import type { Path, YamlReader } from '../kind.ts';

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

export function readValue(entry: YamlReader, path: Path, signature: Signature): TextOrFile {
  const { parameters, returns } = signature;
  const isInput = path[0] === 'input';
  const file = isInput && parameters.some(({ name }) => name === 'file') ? undefined : entry.namedFile(path);
  if (file) return file;
  const places = isInput
    ? parameters.map(({ name, type }) => ({ place: [...path, name], type }))
    : [{ place: path, type: returns }];
  for (const { place, type } of places) if (type.scalar === 'string') entry.checkTyped(place);
  try {
    const value = entry.value(path);
    const json = isInput
      ? argumentsToJson(checkArguments(value, signature, readLeaf), signature)
      : valueToJson(checkValue(value, returns, readLeaf), returns);
    return { text: `${json}\n` };
  } catch (error) {
    if (!(error instanceof ValueError)) throw error;
    return entry.complain([...path, ...error.path], error.message) ?? { text: '' };
  }
}
