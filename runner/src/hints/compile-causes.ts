/** Causes of a compile error that the compiler's own message hides. */
import { VERSIONED_TOOLS } from '../languages/newer-features.ts';
import { naturalOrder } from '../model/units.ts';
import type { FailedBuild } from './evidence.ts';

const ODD_SPACE = /[\u00a0\u2000-\u200b\u202f\u3000]/;
const SPACE_NAMES: Record<string, string> = {
  '\u00a0': 'a no-break space',
  '\u202f': 'a no-break space',
  '\u200b': 'a zero-width space',
  '\u3000': 'a full-width space',
};

export function oddSpace({ log, language: { conventions }, sources: { files } }: FailedBuild): string | undefined {
  for (const { name, text } of files.filter((file) => ODD_SPACE.test(file.text))) {
    const lines = text.replace(conventions.stringOrComment, (part) => part.replace(/[^\n]/g, '')).split('\n');
    const line = lines.findIndex((code) => ODD_SPACE.test(code)) + 1;
    // Some languages take it for a space, and then the error lies elsewhere.
    if (line === 0 || !new RegExp(`(:|\\(|line )${line}\\b`).test(log)) continue;
    const [space] = ODD_SPACE.exec(lines[line - 1]) as string[];
    const what = SPACE_NAMES[space] ?? 'an unusual space';
    return `Line ${line} of ${name} has ${what}, as text copied from a web page often does. Type a plain space in its place.`;
  }
  return undefined;
}

export function newerVersion({ log, language: { id }, toolchainVersion }: FailedBuild): string | undefined {
  const tool = VERSIONED_TOOLS[id];
  const installed = tool?.version.exec(toolchainVersion)?.[1];
  if (!tool || !installed) return undefined;
  const needed = tool.features.findLast(
    ({ since, symptom }) => naturalOrder(installed, since) < 0 && symptom.test(log),
  );
  return (
    needed &&
    `This uses ${needed.name}, which needs ${tool.name} ${needed.since}, but the judge has ${tool.name} ${installed}.`
  );
}
