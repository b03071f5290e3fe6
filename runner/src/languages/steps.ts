/** Steps that the builds and launches of several languages have in common. */

import { join } from 'node:path';
import { type BuildContext, type Command, type CommandOptions, OUT, type Run, TEMPORARY } from './language.ts';

export const EXECUTABLE = `${OUT}/program`;
const OUTPUT = `${TEMPORARY}/output`;

/** So that a file called `-o.c` or `@list.c` is never taken for an option. */
export function asArgument(name: string): string {
  return /^[-@]/.test(name) ? `./${name}` : name;
}

/** All of a command's standard output. Its log is cut short, and has warnings mixed in. */
export async function outputOf(context: BuildContext, argv: string[], options?: CommandOptions): Promise<string> {
  await context.run(['/bin/sh', '-c', '"$@" > "$0"', OUTPUT, ...argv], options);
  return context.read(OUTPUT).toString();
}

export function launchExecutable({ dir }: Run, env?: Command['env']): Command {
  return { argv: [join(dir, EXECUTABLE)], env };
}
