/** A case that is code, as cases.yaml spells it. */
import { extname } from 'node:path';
import { inLanguage } from '../../languages/code.ts';
import type { Language } from '../../languages/language.ts';
import { BUILT_IN_LANGUAGES } from '../../languages/registry.ts';
import type { Asked } from '../../model/case.ts';
import type { CaseSpec, Rules } from '../../model/problem.ts';
import { didYouMean } from '../../model/suggest.ts';
import type { Path, YamlReader } from '../kind.ts';
import { readCase as readProgramCase } from '../program/case.ts';
import { isFromReference } from '../text.ts';

type Setting = Pick<Rules, 'languages' | 'module'>;

/** A run may be handed its code as one argument, which holds 128 KB. */
const MAX_CODE_BYTES = 50_000;
/** Stands for the exception until the reference has told which it is. */
export const ANY_EXCEPTION = '*';
const CLASS_NAME = /^[\p{L}_$:][\p{L}\p{N}_$.:* ]*$/u;
const ABLE = BUILT_IN_LANGUAGES.filter(({ code }) => code);

function languageOfReference({ module = '' }: Setting): Language | undefined {
  return BUILT_IN_LANGUAGES.find(({ extensions }) => extensions.includes(extname(module).toLowerCase()));
}

function languageOfPlainCode(entry: YamlReader, setting: Setting): string | undefined {
  const [first = languageOfReference(setting)?.id, ...others] = Object.keys(setting.languages ?? {});
  const alike = ABLE.find(({ id }) => id === first)?.code?.alike ?? [];
  if (first && others.every((other) => alike.includes(other))) return first;
  const cause = first ? 'the problem takes several languages' : 'nothing tells which language this is';
  return entry.complain(
    ['code'],
    `${cause}: name one under languages in problem.yaml, or write code by language, as in { python: …, java: … }`,
  );
}

function readCode(entry: YamlReader, setting: Setting): Record<string, string> {
  const value = entry.value(['code']);
  const plain = typeof value === 'string' ? languageOfPlainCode(entry, setting) : undefined;
  const places: [string, Path][] =
    typeof value === 'string'
      ? [[plain ?? '', ['code']]]
      : Object.keys(value as object).map((id) => [id, ['code', id]]);
  if (places.length === 0) entry.complain(['code'], 'expected the code, or code by language');
  const code: Record<string, string> = {};
  for (const [id, path] of places.filter(([id]) => id)) {
    const ids = ABLE.map((language) => language.id);
    const source = entry.textOrFile(path);
    const text = 'text' in source ? source.text : '';
    if (!ids.includes(id))
      entry.complain(path, `a case cannot be code in "${id}", only in ${ids.join(', ')}${didYouMean(id, ids)}`);
    else if (text.trim() === '') entry.complain(path, 'this is blank: type the code to run');
    else if (Buffer.byteLength(text) > MAX_CODE_BYTES || text.includes('\0'))
      entry.complain(path, 'code is at most 50 KB of text; give large data as input or files');
    else code[id] = text;
  }
  return code;
}

function readRaises(entry: YamlReader, ids: string[]): Record<string, string> | undefined {
  const value = entry.value(['raises']) as string | Record<string, string> | undefined;
  if (value === undefined) return undefined;
  for (const { id, name, code } of ABLE)
    if (ids.includes(id) && !code?.hasExceptions)
      return entry.complain(['raises'], `${name} has no exceptions; check what the code prints, or its exit code`);
  if (isFromReference(entry, ['raises']))
    return ids.length > 1
      ? entry.complain(['raises'], 'each language has its own exceptions, so name them: { python: …, java: … }')
      : { [ids[0]]: ANY_EXCEPTION };
  const names = typeof value === 'string' ? Object.fromEntries(ids.map((id) => [id, value])) : value;
  if (ids.length > 0 && Object.keys(names).sort().join() !== [...ids].sort().join())
    entry.complain(['raises'], `expected an exception for each language of the code: ${ids.join(', ')}`);
  if (!Object.values(names).every((name) => CLASS_NAME.test(name)))
    entry.complain(['raises'], 'expected the name of an exception’s class, such as ValueError');
  return names;
}

export function readCase(entry: YamlReader, setting: Setting): Partial<CaseSpec> {
  const spec = readProgramCase(entry);
  const code = readCode(entry, setting);
  const raises = readRaises(entry, Object.keys(code));
  const asked: Asked = { ...spec.asked, ...(isFromReference(entry, ['raises']) && { raises: true }) };
  const expected = raises ? { ...spec.expected, raises } : spec.expected;
  const reference = languageOfReference(setting);
  // Even where it is asked for nothing, the reference runs the code, so that a mistake there is never a student's.
  const isTried = reference ? inLanguage(code, reference) : setting.module && Object.keys(code).length === 1;
  const isAsked = Object.keys(asked).length > 0 || (isTried && (spec.answer || expected));
  return { ...spec, given: { ...spec.given, code }, ...(expected && { expected }), ...(isAsked && { asked }) };
}
