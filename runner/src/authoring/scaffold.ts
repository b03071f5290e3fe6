/** Copies the files that come with Umpire into a workspace. */
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { isFile, writeWhole } from '../storage/files.ts';
import { INSTALL_DIR } from '../storage/install.ts';

/** Gives the files that it wrote. One that is there already is left alone. */
export function copyInstalled(from: string, to: string, change: (text: string) => string = String): string[] {
  const source = join(INSTALL_DIR, from);
  const names = (readdirSync(source, { recursive: true }) as string[])
    .sort()
    .filter((name) => isFile(join(source, name)) && !isFile(join(to, name)));
  for (const name of names) writeWhole(join(to, name), change(readFileSync(join(source, name), 'utf8')));
  return names.map((name) => join(to, name));
}

/** New files point editors here, a place that is the same on every machine. */
export function copySchemas(problemsDir: string): void {
  copyInstalled('schemas', join(problemsDir, '.schemas'));
}

export function startProblem(problemsDir: string, id: string, kind: string): string[] {
  copySchemas(problemsDir);
  return copyInstalled(`runner/templates/${kind}`, join(problemsDir, id), (text) => text.replaceAll('TITLE', id));
}

/** Keeps a new workspace's marks and accounts out of git. */
export function startGitignore(root: string): void {
  if (!isFile(join(root, '.gitignore'))) writeWhole(join(root, '.gitignore'), '/reports/\n/umpire-data/\n');
}
