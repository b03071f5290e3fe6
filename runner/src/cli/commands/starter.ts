import { kindOf } from '../../kinds/kinds.ts';
import { InputError } from '../../model/errors.ts';
import { EXIT } from '../exit.ts';
import { printLines } from '../output.ts';
import { openWorkspace } from '../session.ts';

export async function starter(name: string, options: { language: string; problemsDir?: string }): Promise<number> {
  const { catalog, languages } = await openWorkspace(options);
  const [problem] = await catalog.load([await catalog.find(name)]);
  const [language] = languages.all;
  const kind = kindOf(problem);
  if (!kind.starter)
    throw new InputError(
      `${problem.id} is not a function problem: a solution is any program that reads standard input`,
    );
  const text = kind.starter(problem, language);
  if (text === undefined) throw new InputError(`${language.name} solutions cannot be called as a function`);
  printLines([text.trimEnd()]);
  return EXIT.ok;
}
