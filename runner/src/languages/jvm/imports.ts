/** The imports that practice sites give a function's solution. They are on demand, so a solution's own names win. */
import type { Attempt, Build } from '../language.ts';

/** Gives the imports for a file. `failure` is the log of a first attempt that failed. */
export type ImplicitImports = (text: string, failure?: string) => string[];

const GAP = String.raw`(?:\s|//[^\n]*(?![^\n])|/\*(?:[^*]|\*(?!/))*\*/)*`;
/** What must come before the imports: Kotlin's file annotations, and the package. */
const HEAD = new RegExp(
  String.raw`^(?:${GAP}@file\s*:\s*(?:\[[^\]]*\]|[\w.]+(?:\([^)]*\))?))*(?:${GAP}package\s+(?:[\p{L}\p{N}_$]|\s*\.\s*|${'`[^`]*`'})+(?:\s*;)?)?`,
  'u',
);

/** Adds no line, so that every line keeps its number. */
function additionTo(text: string, imports: string[]): { at: number; added: string } {
  const head = HEAD.exec(text)?.[0] ?? '';
  const separator = head && !head.endsWith(';') && imports.length > 0 ? (/\bpackage\s/.test(head) ? ';' : ' ') : '';
  return { at: head.length, added: separator + imports.map((name) => `import ${name};`).join('') };
}

/** Compilers quote the line of an error, with a mark below it, and Kotlin's gives the column too. */
function withoutAddition(log: string, added: string): string {
  const lines = log.split('\n');
  for (const [at, line] of lines.entries()) {
    const start = added ? line.indexOf(added) : -1;
    if (start < 0) continue;
    lines[at] = line.replace(added, '');
    if ((lines[at + 1] ?? '').indexOf('^') < start + added.length) continue;
    lines[at + 1] = lines[at + 1].slice(added.length);
    lines[at - 1] = lines[at - 1].replace(/(?<=:\d+:)\d+(?=: )/, (column) => String(Number(column) - added.length));
  }
  return lines.join('\n');
}

export async function compileWithImports(
  build: Build,
  importsFor: ImplicitImports,
  compile: () => Promise<Attempt>,
): Promise<Attempt> {
  const names = build.sources.filter((name) => !build.provided.includes(name));
  const texts = names.map((name) => build.read(name).toString());
  const attempt = async (imports: string[][]): Promise<Attempt> => {
    const additions = texts.map((text, index) => {
      const { at, added } = additionTo(text, imports[index]);
      build.write(names[index], text.slice(0, at) + added + text.slice(at));
      return added;
    });
    const { ok, log } = await compile();
    return { ok, log: additions.sort((a, b) => b.length - a.length).reduce(withoutAddition, log) };
  };
  const usual = texts.map((text) => importsFor(text));
  const first = await attempt(usual);
  if (first.ok) return first;
  // The solution's own imports on demand may bring a name that these do too.
  const others = texts.map((text) => (/ambigu/i.test(first.log) ? [] : importsFor(text, first.log)));
  if (String(others) === String(usual)) return first;
  const second = await attempt(others);
  return second.ok ? second : first;
}
