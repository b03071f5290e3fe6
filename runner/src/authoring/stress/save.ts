/** Adds a failing input to cases.yaml. The text is spliced in, so every other byte of the file stays as it was. */
import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { isSeq, stringify } from 'yaml';
import { withValues } from '../../cases/ranges.ts';
import { InputError } from '../../model/errors.ts';
import type { Problem } from '../../model/problem.ts';
import { findYaml } from '../../problems/folder.ts';
import { YamlFile } from '../../problems/yaml-file.ts';
import { realPath, statOrNothing, writeWhole } from '../../storage/files.ts';
import { hashBytes } from '../../storage/hash.ts';
import { decodeText, encodeLike } from '../../storage/text.ts';
import { type FailingCase, SHRINKABLE } from './runner.ts';

const MAX_INLINE_BYTES = 4096;

/** Keys with their values as YAML. A text of several lines is a block, unless the case must fit on one line. */
function fieldsOf(
  problem: Problem,
  name: string,
  { input, expected, draft, outcome }: FailingCase,
  oneLine: boolean,
): string[] {
  const textField = (key: string, bytes: Buffer): string => {
    if (problem.signature) return `${key}: ${bytes.toString().trim()}`;
    // YAML's blocks cannot hold a text that is all blanks.
    return oneLine || bytes.toString().trim() === ''
      ? `${key}: ${JSON.stringify(bytes.toString())}`
      : stringify({ [key]: bytes.toString() }, { lineWidth: 0 }).replace(/\n$/, '');
  };
  const isInline = (bytes: Buffer): boolean =>
    bytes.length <= MAX_INLINE_BYTES && isUtf8(bytes) && (bytes.length === 0 || bytes.at(-1) === 10);
  const dataField = (key: string, bytes: Buffer, extension: string): string => {
    if (isInline(problem.signature ? Buffer.from(`${bytes.toString().trim()}\n`) : bytes)) return textField(key, bytes);
    writeWhole(`${problem.dir}/data/${name}.${extension}`, bytes);
    return `${key}: { file: data/${name}.${extension} }`;
  };
  const recipe = withValues(draft.recipe, draft.values);
  const isReplayable = 'generate' in recipe && !SHRINKABLE.includes(outcome.verdict) && draft.group.name !== '';
  const source = isReplayable
    ? [`generate: ${JSON.stringify(recipe.generate)}`, `seed: ${draft.seed}`]
    : [dataField('input', input, 'in')];
  return [
    `name: ${name}`,
    ...source,
    ...(problem.reference || problem.interactor ? [] : [dataField('output', expected, 'out')]),
  ];
}

/** Gives the new case's id. It goes last in the group that it came from, so no other case's name or seed changes. */
export function saveCase(problem: Problem, failure: FailingCase): string {
  const casesPath = findYaml(problem.dir, 'cases');
  if (!casesPath || problem.zip)
    throw new InputError(`--save: ${problem.id} has no cases.yaml to add to; convert it with "umpire import"`);
  const path = realPath(casesPath);
  const group =
    problem.groups.find(({ name }) => name === failure.draft.group.name) ?? problem.groups[problem.groups.length - 1];
  const name = `found-${hashBytes(failure.input).slice(0, 6)}`;
  if (group.cases.some((known) => known.name === name)) return `${group.name}/${name}`;

  const original = readFileSync(path);
  const text = decodeText(original);
  const file = new YamlFile(path);
  const list = file.nodeAt([group.name]);
  if (!isSeq(list) || !list.range || list.anchor)
    throw new InputError(
      `${file.shown}: the case cannot be added, because "${group.name}" is shared through an anchor`,
    );
  const fields = fieldsOf(problem, name, failure, list.flow === true);
  const [start, end] = list.range;
  const indent = ' '.repeat(start - text.lastIndexOf('\n', start - 1) - 1);
  const [at, addition] = list.flow
    ? [(list.items.at(-1) as typeof list).range?.[1] ?? end - 1, `, { ${fields.join(', ')} }`]
    : [end, `${text[end - 1] === '\n' ? '' : '\n'}${indent}- ${fields.join('\n').replaceAll('\n', `\n${indent}  `)}\n`];
  writeWhole(path, encodeLike(original, text.slice(0, at) + addition + text.slice(at)), statOrNothing(path)?.mode);
  return `${group.name}/${name}`;
}
