/** Lets mcs read two habits of newer .NET projects. Each is rewritten only where mcs objects, and no line moves. */
import type { Build } from '../language.ts';
import { implicitUsings } from './implicit.ts';

const UNEXPECTED_SEMICOLON = /^(?:\.\/)?(.+)\((\d+),\d+\): error CS1525: Unexpected symbol `;'/gm;
const FILE_SCOPED_NAMESPACE = /^(\s*namespace\s+[^\s;]+\s*);/;
const UNKNOWN_NAME = /: error CS(0103|0246|1061|1935):/;

/** Gives `namespace Name;` its braces. Says whether it found any. */
export function encloseNamespaces(build: Build, log: string): boolean {
  let found = false;
  for (const [, file, number] of log.matchAll(UNEXPECTED_SEMICOLON)) {
    const lines = build.sources.includes(file) ? build.read(file).toString().split('\n') : [];
    const index = Number(number) - 1;
    if (!FILE_SCOPED_NAMESPACE.test(lines[index] ?? '')) continue;
    lines[index] = lines[index].replace(FILE_SCOPED_NAMESPACE, '$1{');
    build.write(file, `${lines.join('\n')}\n}`);
    found = true;
  }
  return found;
}

/** Adds the usings that such projects have without writing them, if a name is unknown. Says whether it did. */
export function addImplicitUsings(build: Build, log: string): boolean {
  if (!UNKNOWN_NAME.test(log)) return false;
  const usings = implicitUsings(build)[0]
    .map((name) => `using ${name};`)
    .join('');
  for (const source of build.sources) {
    const text = build.read(source).toString();
    // A directive must start its line, and #define must come before any code.
    if (!/^\s*#(define|undef)\b/m.test(text)) build.write(source, `${usings}\n#line 1\n${text}`);
  }
  return true;
}
