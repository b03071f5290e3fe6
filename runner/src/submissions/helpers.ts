/** Which loose files belong with which. This only gathers files: a build finds the entry point itself. */
import type { Found } from './walk.ts';

const IMPORTS = [
  /^[ \t]*#[ \t]*include[ \t]*"([^"\n]+)"/gm,
  /(?:\bfrom|\bimport|\brequire)[ \t(]*['"](\.[^'"\n]+)['"]/g,
  /^[ \t]*(?:pub )?mod (\w+);/gm,
];
const PYTHON_IMPORT = /^[ \t]*(?:from[ \t]+\.?([\p{L}\w.]*)[ \t]+)?import[ \t]+([\p{L}\w., \t]+)$/gmu;
const DECLARED_TYPE = /\b(?:class|object|interface|record|enum|struct)\s+([\p{L}\w]+)/gu;
const USES_TYPES_BY_NAME = /\.(java|kt|cs)$/i;

function importedNames(name: string, text: string): string[] {
  const names = IMPORTS.flatMap((pattern) => Array.from(text.matchAll(pattern), ([, imported]) => imported));
  if (/\.py$/i.test(name)) {
    for (const [, from = '', list] of text.replace(/[ \t]*#.*|[(*]/g, ' _ ').matchAll(PYTHON_IMPORT)) {
      const items = list.split(',').map((item) => item.trim().split(/\s/)[0]);
      names.push(
        ...[from, ...items.map((item) => (from ? `${from}.${item}` : item))]
          .filter(Boolean)
          .map((module) => module.replaceAll('.', '/')),
      );
    }
  }
  if (USES_TYPES_BY_NAME.test(name)) {
    const code = text.replace(/\/\/.*|\/\*[\s\S]*?\*\/|"[^"\n]*"/g, ' ');
    const own = new Set(['Main', ...Array.from(code.matchAll(DECLARED_TYPE), ([, type]) => type)]);
    names.push(...(code.match(/\b[A-Z]\w*/g) ?? []).filter((word) => !own.has(word)));
  }
  return [...new Set(names)];
}

/** The files that `main` imports, directly or not. `lookUp` gives those that a name, used in a file, may mean. */
export function helpersOf(
  main: Found,
  read: (file: Found) => string,
  lookUp: (from: Found, name: string) => Found[],
): Found[] {
  const reached = new Map([[main.path, main]]);
  for (const file of reached.values()) {
    for (const name of importedNames(file.parts.join('/'), read(file))) {
      for (const helper of lookUp(file, name)) if (!reached.has(helper.path)) reached.set(helper.path, helper);
    }
  }
  return [...reached.values()].slice(1);
}
