/** Puts files in place of a zip file's links, so that no link is ever made or followed on disk. */
import { linkSync, mkdirSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { causeOf, codeOf } from '../../model/errors.ts';
import type { Quota, Unpacked } from '../../storage/zip.ts';

/** Adds to the archive's `files` what each link stands for. One that leads to none of them is refused. */
export function fillLinks(root: string, { files, links, refused }: Unpacked, quota: Quota): void {
  const known = new Set(files.map((parts) => parts.join('/')));
  const under = (folder: string, paths: Iterable<string>): string[] =>
    [...paths].filter((path) => path.startsWith(`${folder}/`));
  const waiting = new Map(
    links.map(({ parts, target }) => {
      const path = parts.join('/');
      return [path, target.startsWith('/') ? target : posix.join(posix.dirname(path), target).replace(/\/$/, '')];
    }),
  );
  const fill = (path: string, from: string): void => {
    quota.take(0, 1);
    try {
      mkdirSync(dirname(join(root, path)), { recursive: true });
      linkSync(join(root, from), join(root, path));
      known.add(path);
      files.push(path.split('/'));
    } catch (error) {
      if (codeOf(error) === 'ENOENT') throw error;
      refused.push({ parts: path.split('/'), reason: `cannot be unpacked: ${causeOf(error)}` });
    }
  };
  // A link may lead to another, or to a folder that holds one, and then waits for it.
  for (let before = Infinity; waiting.size < before; ) {
    before = waiting.size;
    for (const [path, target] of waiting) {
      const isReady = known.has(target) || under(target, waiting.keys()).length === 0;
      const sources = known.has(target) ? [target] : isReady ? under(target, known) : [];
      for (const from of sources) fill(path + from.slice(target.length), from);
      if (sources.length > 0) waiting.delete(path);
    }
  }
  for (const path of waiting.keys())
    refused.push({ parts: path.split('/'), reason: 'this link leads to no file in the archive' });
}
