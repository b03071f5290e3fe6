/** The files of a problem that no student may get, whatever else needs them. */
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { leavesOf } from '../../model/case.ts';
import { type Group, isTextOrFile, type Problem, type TextOrFile } from '../../model/problem.ts';
import { filesUnder, SOLUTIONS } from '../../problems/folder.ts';
import { isFile, isFolder } from '../../storage/files.ts';
import { hashBytes } from '../../storage/hash.ts';
import { normalizeCaseFile } from '../../storage/text.ts';

/** A public group that is kept off the problem's page is seen only in feedback, and so is not handed out either. */
export function isOpen(group: Group<unknown>): boolean {
  return group.public && group.sample !== false;
}

function dataFiles(groups: Group[]): string[] {
  const specs = groups.flatMap(({ cases }) =>
    cases.map((spec) => ('seed' in spec.input ? { ...spec, input: '' } : spec)),
  );
  return leavesOf<TextOrFile>(specs, isTextOrFile).flatMap((data) => ('file' in data ? data.file : []));
}

/** Gives the name of the secret that some bytes are a copy of. */
export type SecretFinder = (bytes: Buffer) => string | undefined;

/** Files are read when it is first asked. */
export function secretsOf(problem: Problem): SecretFinder {
  const { dir, groups, generator, solutions } = problem;
  const fingerprint = (bytes: Buffer): string => hashBytes(normalizeCaseFile(bytes));
  const read = (): Map<string, string> => {
    const shown = new Set(dataFiles(groups.filter(isOpen)));
    const names = [
      ...['cases.yaml', 'cases.yml', SOLUTIONS, ...solutions.map(({ path }) => path), generator ?? []].flat(),
      ...groups.flatMap(({ cases }) =>
        cases.flatMap(({ input }) => ('command' in input ? String(input.command[0]) : [])),
      ),
      ...dataFiles(groups).filter((name) => !shown.has(name)),
    ];
    const files = [...new Set(names)].flatMap((name) =>
      isFolder(resolve(dir, name)) ? filesUnder(resolve(dir, name)).map((path) => join(name, path)) : name,
    );
    return new Map(
      files
        .filter((name) => isFile(resolve(dir, name)))
        .map((name) => [fingerprint(readFileSync(resolve(dir, name))), name]),
    );
  };
  let known: Map<string, string> | undefined;
  return (bytes) => {
    known ??= read();
    return bytes.length > 0 ? known.get(fingerprint(bytes)) : undefined;
  };
}
