/** What the kinds whose inputs and answers are text have in common. */
import type { CaseSpec } from '../model/problem.ts';
import { ValueError } from '../model/values.ts';
import type { Path, YamlReader } from './kind.ts';

export function withFinalNewline(text: string): Buffer {
  return Buffer.from(text === '' || text.endsWith('\n') ? text : `${text}\n`);
}

export function generatedText(value: unknown, what: string): Buffer {
  if (typeof value === 'string') return withFinalNewline(value);
  throw new ValueError(`must return ${what} as text, but returned ${value === null ? 'null' : typeof value}`);
}

export function isFromReference(entry: YamlReader, path: Path): boolean {
  const { from, ...others } = Object(entry.value(path));
  return from === 'reference' && Object.keys(others).length === 0;
}

/** Reads `input` and `output` with `read`, unless the reference is to supply the output. */
export function readInputAndOutput(entry: YamlReader, read = entry.textOrFile): Partial<CaseSpec> {
  const input = entry.value(['input']) === undefined ? {} : { input: read(['input']) };
  if (entry.value(['output']) === undefined) return input;
  return isFromReference(entry, ['output'])
    ? { ...input, asked: { output: true } }
    : { ...input, answer: read(['output']) };
}
