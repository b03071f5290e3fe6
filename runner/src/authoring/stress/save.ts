/** Adds a failing input to cases.yaml. The text is spliced in, so every other byte of the file stays as it was. */

import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { isSeq, stringify } from 'yaml';
import { withValues } from '../../cases/ranges.ts';
import { kindOf } from '../../kinds/kinds.ts';
import { mapLeaves } from '../../model/case.ts';
import { InputError } from '../../model/errors.ts';
import { isTextOrFile, type Problem, type TextOrFile } from '../../model/problem.ts';
import { findYaml } from '../../problems/folder.ts';
import { YamlFile } from '../../problems/yaml-file.ts';
import { hashOfData } from '../../storage/content.ts';
import { realPath, statOrNothing, writeWhole } from '../../storage/files.ts';
import { memo } from '../../storage/memo.ts';
import { decodeText, encodeLike } from '../../storage/text.ts';
import { askedLike, type FailingCase, SHRINKABLE } from './runner.ts';

const MAX_INLINE_BYTES = 4096;

/** Keys with their values as YAML. A text of several lines is a block, unless the case must fit on one line. */
function fieldsOf(
  problem: Problem,
  name: string,
  { made, expected, draft, outcome }: FailingCase,
  oneLine: boolean,
): string[] {
  const { isJson, hasAnswers } = kindOf(problem);
  const textField = (key: string, bytes: Buffer): string => {
    if (isJson) return `${key}: ${bytes.toString().trim()}`;
    // YAML's blocks cannot hold a text that is all blanks.
    return oneLine || bytes.toString().trim() === ''
      ? `${key}: ${JSON.stringify(bytes.toString())}`
      : stringify({ [key]: bytes.toString() }, { lineWidth: 0 }).replace(/\n$/, '');
  };
  const isInline = (bytes: Buffer): boolean =>
    bytes.length <= MAX_INLINE_BYTES && isUtf8(bytes) && (bytes.length === 0 || bytes.at(-1) === 10);
  const saved = (file: string, bytes: Buffer): { file: string } => {
    writeWhole(`${problem.dir}/${file}`, bytes);
    return { file };
  };
  const dataField = (key: string, bytes: Buffer, extension: string): string => {
    if (isInline(isJson ? Buffer.from(`${bytes.toString().trim()}\n`) : bytes)) return textField(key, bytes);
    return `${key}: { file: ${saved(`data/${name}.${extension}`, bytes).file} }`;
  };
  const recipe = withValues(draft.recipe, draft.values);
  const isReplayable = 'generate' in recipe && !SHRINKABLE.includes(outcome.verdict) && draft.group.name !== '';
  const source = isReplayable
    ? [`generate: ${JSON.stringify(recipe.generate)}`, `seed: ${draft.seed}`]
    : [dataField('input', made.input, 'in')];
  const { given, expected: own, checker } = draft.spec;
  const asText = (bytes: Buffer, path: string): TextOrFile =>
    isInline(bytes) ? { text: bytes.toString() } : saved(`data/${name}/${path}`, bytes);
  const madeFiles = Object.entries((!isReplayable && made.files) || {}).map(([path, bytes]) => [
    path,
    asText(bytes, path),
  ]);
  const files =
    given?.files || madeFiles.length > 0 ? { ...given?.files, ...Object.fromEntries(madeFiles) } : undefined;
  const asked = askedLike(draft.spec);
  const fromReference = { from: 'reference' };
  const others = {
    arguments: (!isReplayable && made.arguments) || given?.arguments,
    files: mapLeaves(files, isTextOrFile, (source: TextOrFile) => ('text' in source ? source.text : source)),
    writes: Array.isArray(asked.writes)
      ? Object.fromEntries(asked.writes.map((path) => [path, fromReference]))
      : asked.writes && fromReference,
    exit: asked.exit ? fromReference : own?.exit,
    checker,
  };
  const needsReference = others.writes || asked.exit;
  if (needsReference && !problem.reference)
    throw new InputError(
      `--save: ${problem.id} has no solutions/reference.<ext> to supply this case’s files or exit code`,
    );
  const output = problem.reference
    ? others.writes || others.exit !== undefined
      ? [`output: ${JSON.stringify(fromReference)}`]
      : []
    : [dataField('output', expected, 'out')];
  return [
    `name: ${name}`,
    ...source,
    ...Object.entries(others).flatMap(([key, value]) =>
      value === undefined ? [] : `${key}: ${JSON.stringify(value)}`,
    ),
    ...(hasAnswers && asked.output ? output : []),
    ...(!hasAnswers && draft.spec.asked ? [`output: ${JSON.stringify(fromReference)}`] : []),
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
  const name = `found-${hashOfData(failure.made).slice(0, 6)}`;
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

/** Gives each failure's case id. An input that several share is added once. */
export function saveCases(problem: Problem, failures: FailingCase[]): string[] {
  const ids = new Map<string, string>();
  return failures.map((failure) => memo(ids, hashOfData(failure.made), () => saveCase(problem, failure)));
}
