import { join, resolve } from 'node:path';
import { startGitignore, startProblem } from '../../authoring/scaffold.ts';
import { InputError } from '../../model/errors.ts';
import { inertLine } from '../../reporters/text.ts';
import { shownPath, statOrNothing } from '../../storage/files.ts';
import { problemsDirFor, startsWorkspace } from '../../workspace/workspace.ts';
import { EXIT } from '../exit.ts';
import { printLines } from '../output.ts';

export function newProblem(id: string, options: { kind: string; problemsDir?: string }): number {
  if (!/^[\p{L}\p{N}][\p{L}\p{N}_.-]{0,99}$/u.test(id))
    throw new InputError(`"${id}" cannot be a problem’s id: use letters, digits, "-", "_" and "."`);
  const dir = resolve(problemsDirFor(options));
  if (statOrNothing(join(dir, id))) throw new InputError(`${shownPath(join(dir, id))} exists already`);
  if (startsWorkspace(options)) startGitignore('.');
  const written = startProblem(dir, id, options.kind);
  printLines([
    ...written.map((path) => inertLine(shownPath(path))),
    '',
    `Make it your own, and check it with: umpire verify ${id}`,
  ]);
  return EXIT.ok;
}
