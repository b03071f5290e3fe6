/** An editor's project finds a header in any of its folders, and Windows and macOS find it in any letter case. */
import { basename, dirname, extname, join, relative } from 'node:path';
import { nearestMatch } from '../../model/paths.ts';
import { type Build, OUT } from '../language.ts';
import { asArgument } from '../steps.ts';
import { HEADERS, INCLUDE } from './conventions.ts';

/**
 * Respells each `#include` as Linux needs it, on its own line, and gives the options that find the solution's headers
 * between angle brackets. Those are searched last, so that an own `math.h` never hides the system's.
 */
export function mendIncludes(build: Build): string[] {
  const files = build.list('.').filter((name) => !name.startsWith(OUT));
  const reached = new Set(build.sources);
  const folders = new Set<string>();
  for (const file of reached) {
    const text = build.read(file).toString();
    const mended = text.replace(INCLUDE, (line, lead: string, mark: string, typed: string) => {
      const path = typed.replace(/\\+/g, '/');
      const own = files.includes(join(dirname(file), path))
        ? join(dirname(file), path)
        : nearestMatch(files, path, file);
      if (own) reached.add(own);
      if (own && (mark === '"' || (build.provided.includes(own) && `/${own}`.endsWith(`/${path}`))))
        return `${lead}"${relative(dirname(file), own)}"`;
      if (own?.toLowerCase().endsWith(path.toLowerCase()) && HEADERS.includes(extname(own).toLowerCase())) {
        folders.add(own.slice(0, -path.length) || '.');
        // In lower case it may mean the system's.
        return path === path.toLowerCase() ? line : `${lead}<${own.slice(-path.length)}>`;
      }
      const isSystems = path === basename(path) || /^(bits|sys)\//i.test(path);
      return isSystems ? line.replace(typed, () => path.toLowerCase()) : line;
    });
    if (mended !== text) build.write(file, mended);
  }
  return [...folders].flatMap((folder) => ['-idirafter', asArgument(folder)]);
}
