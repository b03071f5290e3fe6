/** A finished case as an entry of cases.yaml, which needs no generator and no reference. */
import { isUtf8 } from 'node:buffer';
import { VERBATIM } from '../../../cases/inputs.ts';
import { kindOf } from '../../../kinds/kinds.ts';
import { mapLeaves } from '../../../model/case.ts';
import { type Content, isContent, type PreparedCase } from '../../../model/prepared.ts';
import type { Comparison } from '../../../model/problem.ts';
import type { Cache } from '../../../storage/cache.ts';
import { dataOf } from '../../../storage/content.ts';
import { readAll } from '../../../storage/data.ts';
import { normalizeCaseFile } from '../../../storage/text.ts';
import type { Handout } from '../handout.ts';

const MAX_TYPED_BYTES = 200;

/** Typed text always ends with a newline. */
function canBeTyped(bytes: Buffer): boolean {
  return bytes.length <= MAX_TYPED_BYTES && isUtf8(bytes) && /^(?:[^\p{C}\p{Zl}\p{Zp}]*\n)*$/u.test(bytes.toString());
}

/** `stem` begins the names of its data files. */
export function entryOf(
  cache: Cache,
  item: PreparedCase,
  checker: Comparison | undefined,
  stem: string,
  { files }: Handout,
): object {
  const { name, hint, weight, given, expected } = item;
  const { caseKeys, isJson } = kindOf(item);
  const parts = Object.entries({ ...given, ...expected }).filter(([key]) => caseKeys.includes(key));
  const spelt = parts.map(([key, part]) => {
    let count = 0;
    const spell = (content: Content): string | { file: string } => {
      const data = dataOf(cache, content);
      const bytes = readAll(data);
      if (!isJson && canBeTyped(bytes)) return bytes.toString().replace(/^([^\n]+)\n$/, '$1');
      const isOnly = content === part;
      const ending = isOnly && !normalizeCaseFile(bytes).equals(bytes) ? VERBATIM : '';
      const file = `${stem}.${key}${isOnly ? '' : `-${++count}`}${ending}`;
      files.set(file, data);
      return { file };
    };
    return [key, mapLeaves(part, isContent, spell)];
  });
  return {
    name,
    ...Object.fromEntries(spelt),
    checker,
    weight,
    fullScore: checker ? undefined : item.checking?.fullScore,
    hint,
  };
}
