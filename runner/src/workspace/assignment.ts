/** What the commands that take a whole class have in common. */

import { join } from 'node:path';
import { InputError } from '../model/errors.ts';
import type { GradingFile } from '../submissions/grading-file.ts';
import { classDirOf, type Workspace, type WorkspaceOptions } from './workspace.ts';

export interface ClassOptions extends WorkspaceOptions {
  assignment?: string;
  roster?: string;
  groups?: string;
  out?: string;
}

/** The options, with the problems that the rules say count and an assignment's own folder for its reports. */
export async function withRules<Options extends ClassOptions>(
  options: Options,
  { root, catalog }: Workspace,
  grading?: GradingFile,
): Promise<Options> {
  const listed = await grading?.problems((name) => catalog.find(name));
  const chosen = options.problem === undefined ? options.only : [options.problem];
  const { assignment, shown } = grading ?? {};
  if (assignment !== undefined && listed && chosen) {
    const ids = (await catalog.findAll(chosen)).map(({ id }) => id);
    if (ids.toSorted().join() !== [...new Set(listed)].sort().join())
      throw new InputError(`${shown} says that ${listed.join(', ')} count, so leave out --only and --problem`);
  }
  if (options.out === undefined && assignment?.toLowerCase() === 'feedback')
    throw new InputError(`${shown}: reports/feedback/ is for the students’ pages; call the assignment something else`);
  const out = options.out ?? (assignment && join(root ?? process.cwd(), 'reports', assignment));
  return { ...options, out, only: chosen ? options.only : listed };
}

export function classSource(workspace: Workspace, given: string | undefined, command: string): string {
  const source = given ?? classDirOf(workspace);
  if (source !== undefined) return source;
  throw new InputError(
    `there is no submissions/ folder: name the class’s folder or zip file, as in "umpire ${command} download.zip"`,
  );
}
