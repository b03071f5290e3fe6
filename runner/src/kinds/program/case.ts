/** A program's case, as cases.yaml spells it and as generate.ts returns it. */
import type { Asked, ExitCode, Given } from '../../model/case.ts';
import type { CaseSpec, TextOrFile } from '../../model/problem.ts';
import { ValueError } from '../../model/values.ts';
import type { YamlReader } from '../kind.ts';
import { generatedText, isFromReference, readInputAndOutput } from '../text.ts';

const GENERATED_KEYS = ['input', 'arguments', 'files'];
/** Linux starts no program with a longer argument. */
const MAX_ARGUMENT_BYTES = 131_071;
const MAX_ARGUMENTS_BYTES = 1 << 20;

function portable(typed: string): string {
  return typed.replaceAll('\\', '/').replace(/^(\.\/)+/, '');
}

/** Why a file cannot lie at this path in a run's working folder, beside the others. */
function faultOfPath(path: string, all: string[]): string | undefined {
  const parts = path.split('/');
  if (parts.includes('..') || /^(\/|~\/|[a-z]:\/)/i.test(path)) return 'this path leaves the run’s working folder';
  if (parts.some((part) => part === '' || part === '.' || /\p{Cc}/u.test(part) || Buffer.byteLength(part) > 255))
    return 'expected a file’s path, such as in.txt or data/a.wav';
  const inside = all.find((other) => other.startsWith(`${path}/`));
  return inside && `this is a file, but ${inside} needs it to be a folder`;
}

function faultOfArguments(words: string[]): string | undefined {
  const sizes = words.map((word) => Buffer.byteLength(word));
  if (words.some((word) => word.includes('\0'))) return 'an argument cannot hold a zero byte';
  const isLong =
    sizes.some((size) => size > MAX_ARGUMENT_BYTES) ||
    sizes.reduce((sum, size) => sum + size + 9, 0) > MAX_ARGUMENTS_BYTES;
  return isLong ? 'an argument may have 128 KB, and all of them 1 MB; give large data as input or files' : undefined;
}

function namesUnder(entry: YamlReader, key: string): string[] {
  return isFromReference(entry, [key]) ? [] : Object.keys(entry.value([key]) ?? {});
}

function readFiles(entry: YamlReader, key: string, names: string[]): Record<string, TextOrFile> | undefined {
  if (entry.value([key]) === undefined) return undefined;
  return Object.fromEntries(names.map((typed) => [portable(typed), entry.textOrFile([key, typed])]));
}

export function readCase(entry: YamlReader): Partial<CaseSpec> {
  const all = ['files', 'writes'].flatMap((key) => namesUnder(entry, key).map((typed) => ({ key, typed })));
  const paths = all.map(({ typed }) => portable(typed));
  for (const { key, typed } of all) {
    const fault = faultOfPath(portable(typed), paths);
    if (fault) entry.complain([key, typed], fault);
  }
  const words = entry.value(['arguments']) as string[] | undefined;
  const fault = words && faultOfArguments(words);
  if (fault) entry.complain(['arguments'], fault);
  if (words) entry.checkTyped(['arguments']);
  if (isFromReference(entry, ['files']))
    entry.complain(['files'], 'the reference supplies answers, and not what a run is given');

  const spec = readInputAndOutput(entry);
  const written = namesUnder(entry, 'writes');
  const unwritten = written.filter((typed) => isFromReference(entry, ['writes', typed]));
  const asked: Asked = { ...spec.asked };
  if (isFromReference(entry, ['exit'])) asked.exit = true;
  if (isFromReference(entry, ['writes'])) asked.writes = 'all';
  else if (unwritten.length > 0) asked.writes = unwritten.map(portable);
  else if (entry.value(['writes']) !== undefined && written.length === 0)
    entry.complain(['writes'], 'expected one or more files, each with what it must hold');
  const files = readFiles(entry, 'files', namesUnder(entry, 'files'));
  const writes = readFiles(
    entry,
    'writes',
    written.filter((typed) => !unwritten.includes(typed)),
  );
  const exit = asked.exit ? 'any' : (entry.value(['exit']) as ExitCode | undefined);
  return {
    ...spec,
    ...((words || files) && { given: { arguments: words, files } }),
    ...((writes || exit !== undefined) && { expected: { writes, exit } }),
    ...(Object.keys(asked).length > 0 && { asked }),
  };
}

export function parseGenerated(value: unknown): Given<Buffer> {
  if (typeof value !== 'object' || value === null || Array.isArray(value))
    return { input: generatedText(value, 'the input') };
  const unknown = Object.keys(value).find((key) => !GENERATED_KEYS.includes(key));
  if (unknown) throw new ValueError(`returned "${unknown}", but may return text or { ${GENERATED_KEYS.join(', ')} }`);
  const { input = '', arguments: list, files } = value as Record<string, unknown>;
  const given: Given<Buffer> = { input: generatedText(input, 'input') };
  if (list !== undefined) {
    const isWord = (word: unknown): boolean => ['string', 'number', 'bigint'].includes(typeof word);
    if (!Array.isArray(list) || !list.every(isWord))
      throw new ValueError('must return arguments as a list of texts or numbers');
    given.arguments = list.map(String);
    const fault = faultOfArguments(given.arguments);
    if (fault) throw new ValueError(`returned arguments that no run can be given: ${fault}`);
  }
  if (files === undefined) return given;
  if (typeof files !== 'object' || files === null || Array.isArray(files))
    throw new ValueError('must return files by their paths');
  const paths = Object.keys(files).map(portable);
  const entries = Object.values(files).map((content, at): [string, Buffer] => {
    const fault = faultOfPath(paths[at], paths);
    if (fault) throw new ValueError(`returned the file "${paths[at]}": ${fault}`);
    const isBytes = ArrayBuffer.isView(content);
    return [
      paths[at],
      isBytes
        ? Buffer.from(content.buffer, content.byteOffset, content.byteLength)
        : generatedText(content, `${paths[at]} as bytes or`),
    ];
  });
  return { ...given, files: Object.fromEntries(entries) };
}
