import type { CaseParts } from '../model/authoring.ts';
import { parseExactJson } from '../model/values.ts';
import type { Tasks } from '../modules/tasks.ts';
import { readAll } from '../storage/data.ts';
import { Bounds, Invalid } from './bounds.ts';
import type { Entry } from './load.ts';
import { StrictReader } from './reader.ts';

export async function validate(
  load: () => Entry,
  { given: { input, arguments: words = [], files = {} }, group, isJson }: Tasks['validate']['request'],
): Promise<Tasks['validate']['reply']> {
  const text = readAll(input).toString();
  const texts = Object.entries(files).map(([name, data]) => [name, readAll(data).toString()]);
  let byGroup: true | undefined;
  const others: CaseParts = {
    get group() {
      byGroup = true;
      return group;
    },
    arguments: words,
    files: Object.fromEntries(texts),
  };
  const bounds = new Bounds();
  const reader = isJson ? undefined : new StrictReader(text, bounds);
  try {
    if ((await load()(reader ?? parseExactJson(text), bounds, others)) === false)
      throw new Invalid('the validator returned false');
    reader?.finish();
    return { bounds: bounds.list(), byGroup };
  } catch (error) {
    if (!(error instanceof Invalid)) throw error;
    return { invalid: reader ? `${reader.place()}: ${error.message}` : error.message, bounds: [], byGroup };
  }
}
