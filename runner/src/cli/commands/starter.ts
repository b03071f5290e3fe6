import { InputError } from '../../model/errors.ts';
import { EXIT } from '../exit.ts';
import { printLines } from '../output.ts';
import { openWorkspace } from '../session.ts';

export async function starter(name: string, options: { language: string; problemsDir?: string }): Promise<number> {
  const { catalog, languages } = await openWorkspace(options);
  const [{ id, signature }] = await catalog.load([await catalog.find(name)]);
  const [language] = languages.all;
  if (!signature)
    throw new InputError(`${id} is not a function problem: a solution is any program that reads standard input`);
  if (!language.starter) throw new InputError(`${language.name} solutions cannot be called as a function`);
  printLines([language.starter(signature).trimEnd()]);
  return EXIT.ok;
}
