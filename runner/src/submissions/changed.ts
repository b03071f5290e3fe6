/** What has changed in a git repository since its history parted from another commit's. */
import { dirname, join, parse, resolve } from 'node:path';
import { InputError } from '../model/errors.ts';
import type { Submission } from '../model/submission.ts';
import { isWithin, realPath, statOrNothing } from '../storage/files.ts';
import type { Collection } from './collection.ts';

async function git(cwd: string, words: string[], complaint: string): Promise<string> {
  const { execa } = await import('execa');
  const { failed, stdout, stderr, code } = await execa('git', words, { cwd, reject: false, stdin: 'ignore' });
  if (code === 'ENOENT') throw new InputError('--changed needs git, which is not on the PATH');
  if (failed) throw new InputError(`--changed: ${complaint}${stderr ? `\n${stderr}` : ''}`);
  return stdout;
}

/** Absolute paths, including deleted files and those not yet committed. */
export async function changedSince(ref: string): Promise<string[]> {
  const facts = await git(
    '.',
    ['rev-parse', '--is-shallow-repository', '--show-toplevel'],
    'this is not a git repository',
  );
  const [isShallow, top] = facts.split('\n');
  if (isShallow === 'true') {
    throw new InputError(
      '--changed: this is a shallow clone, which lacks the merge base. Run "git fetch --unshallow"; in GitHub Actions check out with "fetch-depth: 0", and in GitLab set GIT_DEPTH to 0',
    );
  }
  const base = await git(
    top,
    ['merge-base', '--end-of-options', ref, 'HEAD'],
    `HEAD has no merge base with "${ref}"; has it been fetched?`,
  );
  const lists = [
    ['diff', '--name-only', '--no-renames', '-z', base, '--'],
    ['ls-files', '--others', '--exclude-standard', '-z'],
  ];
  const names = await Promise.all(lists.map((words) => git(top, words, 'git could not list the changes')));
  return names.flatMap((list) => list.split('\0').filter(Boolean)).map((name) => join(top, name));
}

export function hasChanged(path: string, changed: string[]): boolean {
  const real = realPath(resolve(path)).normalize();
  return changed.some((other) => isWithin(other.normalize(), real));
}

function mentions(submission: Submission, word: string): boolean {
  try {
    return submission.read().files.some(({ text }) => text.includes(word));
  } catch {
    return false;
  }
}

/**
 * Keeps a solution, with all its files, if one of them has changed or a neighbouring file that it mentions was deleted.
 */
export function onlyChanged(collection: Collection, changed: string[]): Collection {
  const deleted = changed.filter((path) => !statOrNothing(path));
  const lostAFile = (submission: Submission): boolean =>
    deleted.some(
      (gone) =>
        submission.files.some((file) => dirname(file) === dirname(gone)) && mentions(submission, parse(gone).name),
    );
  const submissions = collection.submissions.filter(
    (one) => [one.path, ...one.files].some((path) => hasChanged(path, changed)) || lostAFile(one),
  );
  const isNew = ({ path }: { path: string }): boolean => hasChanged(path, changed);
  return {
    ...collection,
    authors: collection.authors.filter(({ id }) => submissions.some(({ author }) => author === id)),
    submissions,
    unmatched: collection.unmatched.filter(isNew),
    ignored: collection.ignored.filter(isNew),
  };
}
