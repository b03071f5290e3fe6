import { type Conventions, captures, type Functions, type Import } from '../conventions.ts';

const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+([^\s;]+)[ \t]+)?import[ \t]*(\([^()]*\)|[^\n;]+)/gm;
const MAX_NAME = 255;
const IMPORT_CALL = /\b(?:import_module|__import__)\(\s*['"]([\w.]+)['"]/g;

/** `..kit.ops` is in the folder above. */
function importOf(module: string): Import {
  const [, dots, dotted] = /^(\.*)(.*)/.exec(module) as string[];
  const path = (dots && `./${'../'.repeat(dots.length - 1)}`) + dotted.replaceAll('.', '/');
  return { paths: [`${path}.py`, `${path}/__init__.py`] };
}

function imports(text: string): Import[] {
  const plain = text.replaceAll('\\\n', ' ').replace(IMPORT_CALL, '\nimport $1\n');
  return Array.from(plain.matchAll(IMPORT)).flatMap(([, from = '', list]) => {
    const items = list.split(',').map((item) => /[^\s()]+/.exec(item)?.[0] ?? '');
    const modules = items.map((item) => (/[^.]$/.test(from) ? `${from}.${item}` : from + item));
    // Importing a module runs the `__init__.py` of each package above it.
    const withPackages = modules.flatMap((module) =>
      Array.from(module.slice(0, MAX_NAME).matchAll(/[^.](?=\.|$)/g), ({ index }) => module.slice(0, index + 1)),
    );
    return [...new Set(withPackages)].map(importOf);
  });
}

/** Any other function that is missing raises a NameError, unless all of a library's names were imported. */
const BUILT_IN =
  /^(abs|all|any|bin|chr|complex|divmod|enumerate|filter|format|hash|hex|len|map|max|min|next|oct|ord|pow|range|reversed|round|slice|sorted|sum|zip)$/;
const WHOLE_LIBRARY =
  /\bfrom[ \t]+(c?math|statistics|operator|itertools|functools|collections|heapq|bisect|queue|string|random|re|fractions|datetime|calendar|numpy)[ \t]+import[ \t]*\*/;
/** What courses ask for, of the names that those libraries have. */
const IN_LIBRARY =
  /^(gcd|lcm|factorial|i?sqrt|cbrt|floor|ceil|trunc|fabs|exp|log(2|10)?|a?(sin|cos|tan)h?|hypot|dist|degrees|radians|comb|perm|prod|isclose|mean|average|median|mode|p?(variance|stdev)|std|var|dot|transpose|unique|sort|arg(min|max)|add|sub|subtract|mul|multiply|divide|power|mod|neg|concat|contains|reduce|partial|cache|accumulate|chain|count|cycle|repeat|groupby|pairwise|product|permutations|combinations|(take|drop)while|heap\w+|merge|n(larg|small)est|(bisect|insort)\w*|shuffle|choice|sample|randint|capwords|match|search|split|findall|escape|isleap|weekday|date|time|deque|Counter|OrderedDict|(Lifo|Priority)?Queue|Fraction|Random|Calendar)$/;

/** Finds each function or class that starts so, with all that is indented under it. Its indentation is captured. */
export function definitionPattern(start: string): RegExp {
  return new RegExp(`^([ \\t]*)(?:async )?${start}.*(?:\\n(?:\\1[ \\t)].*|[ \\t]*$))*`, 'gm');
}

const DEFINITION = definitionPattern('(?:def|class)\\b');

function binds(text: string, name: string): boolean {
  const code = text.replaceAll('\r', '').replaceAll('\\\n', ' ');
  const declared = `\\b(def|class)[ \\t]+${name}\\b|\\b(global|import)\\b[\\w \\t,]{0,1000}\\b${name}\\b|\\bimport\\s*\\([^()]*\\b${name}\\b|\\bglobals\\(`;
  const assigned = `(?<![\\w.])${name}\\b([ \\t]*:|[\\w \\t,)\\]]{0,200}=(?!=))`;
  return new RegExp(declared).test(code) || new RegExp(assigned).test(code.replace(DEFINITION, ''));
}

const FUNCTIONS: Functions = {
  definedIn: (code) => captures(code, /^(?:def|class)[ \t]+(\w+)/gm),
  calledIn: (code) => captures(code, /\b(?<!\b(?:def|class)[ \t]+)(\w+)/g),
  mayDefine: (code, name) =>
    !(BUILT_IN.test(name) || (IN_LIBRARY.test(name) && WHOLE_LIBRARY.test(code))) || binds(code, name),
  asIfInScope(text, module) {
    if (!/^\w+$/.test(module)) return text;
    const wholes = text.matchAll(
      new RegExp(`^[ \\t]*import[ \\t][\\w \\t,]*?\\b(${module})\\b(?: +as +(\\w+))?`, 'gm'),
    );
    const qualifiers = Array.from(wholes, ([, name, alias = name]) => `(?<![\\w.])${alias}\\.`);
    const imported = `\\bfrom[ \\t]+${module}[ \\t]+import[ \\t]*(\\([^()]*\\)|[^;\\n]*)`;
    return text.replace(new RegExp([imported, ...qualifiers].join('|'), 'g'), '');
  },
};

export const PYTHON_CONVENTIONS: Conventions = {
  stringOrComment:
    /((?<!\\)"""[\s\S]*?(?<!\\)(?:\\\\)*"""|(?<!\\)'''[\s\S]*?(?<!\\)(?:\\\\)*'''|(?<!\\)"(?:\\.|[^"\\\n])*"|(?<!\\)'(?:\\.|[^'\\\n])*')|#.*/g,
  // A line in the margin that neither declares nor merely assigns, or a `try` around more than imports.
  starts:
    /^try:\s+(?!import\b|from\b)\w|^(?=\w).*; ?print\b|^(?!(?:def|class|import|from|async|try|except)\b|[\w., \t]{1,200}(?::[^=\n]{1,200})?=[^=])[\w[(]/m,
  readsInput: /\b(input|stdin|argv|argparse|fileinput|get_(int|float|string))\b|\b(open|read)\s*\(\s*0\b/,
  isTest: /^(def test_|(import|from)[ \t]+(pytest|hstest|check50|hypothesis)\b|class \w+\s*\([\w.]*TestCase\b)/m,
  configuration: /^(conftest|setup|noxfile)\.py$/,
  imports,
  functions: FUNCTIONS,
};
