import { isMap, isScalar, isSeq } from 'yaml';
import { isRange, type Parameter, type Range } from '../model/problem.ts';
import { checkTyped } from './typed-text.ts';
import type { Path, YamlFile } from './yaml-file.ts';

const NUMBER = String.raw`[-+]?\d[\d_]*(?:\.\d+)?(?:e\+?\d+)?`;
const RANGE = new RegExp(`^(${NUMBER})\\s*\\.\\.\\s*(${NUMBER})$`, 'i');

/** `A..B` as a range. Other text comes back as it is. */
export function parseRange(word: string, complain: (cause: string) => void): Range | string {
  const ends = RANGE.exec(word)?.slice(1);
  if (!ends) return word;
  const [lo, hi] = ends.map((end) => Number(end.replaceAll('_', '')));
  if (!Number.isSafeInteger(lo) || !Number.isSafeInteger(hi))
    complain(`the ends of ${word} must be whole numbers below 2^53`);
  else if (lo > hi) complain(`the range ${word} is empty: its first end is the larger`);
  return { $range: [lo, hi] };
}

/** Generator parameters are ordinary YAML values, apart from unquoted ranges. */
export function readParameter(file: YamlFile, path: Path, node: unknown = file.nodeAt(path)): Parameter {
  if (isSeq(node)) return node.items.map((item, at) => readParameter(file, [...path, at], file.resolve(item)));
  if (isMap(node)) {
    return Object.fromEntries(
      file.pairsOf(node).map(({ name, value }) => [name, readParameter(file, [...path, name], value)]),
    );
  }
  if (!isScalar(node)) return null;
  const value = node.value as Parameter;
  if (typeof value === 'number' && !Number.isFinite(value)) file.complain(path, 'a parameter must be a finite number');
  if (
    typeof value === 'number' &&
    /^[-+]?\d+$/.test(node.source ?? '') &&
    BigInt(value) !== BigInt(node.source ?? '')
  ) {
    file.complain(path, `${node.source} is too long for a number: put it in quotes, and read it with BigInt()`);
  }
  if (typeof value !== 'string' && value !== null) return value;
  const parameter =
    node.type === 'PLAIN' && value !== null ? parseRange(value, (cause) => file.complain(path, cause)) : value;
  if (!isRange(parameter)) checkTyped(file, path, 'prose', node);
  return parameter;
}
