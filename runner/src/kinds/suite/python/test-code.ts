/** Finds the code of one test in a Python suite, to tell which of the solution's functions it calls. */
import { parse } from 'node:path';
import { withoutStringsAndComments } from '../../../languages/code.ts';
import { captures } from '../../../languages/conventions.ts';
import { definitionPattern, PYTHON_CONVENTIONS } from '../../../languages/python/conventions.ts';
import { memo } from '../../../storage/memo.ts';
import type { Suite } from '../framework.ts';

const FROM_IMPORT = /\bfrom[ \t]+[\w.]*?(\w+)[ \t]+import[ \t]*(\([^()]*\)|.*)/g;
const IMPORT = /^(?:import\b.*|from[ \t]+\S+[ \t]+import[ \t]*(?:\([^()]*\)|.*))/gm;
const TEST = definitionPattern('def +test');
const CALL = /(?<!\.|\b(?:def|class) +)\b(?!import\b)(\w+)\(/g;

/** The definition of a function or class, by its indentation. The outermost is taken, since tests may share a name. */
function definitionIn(code: string, name: string): string {
  const pattern = definitionPattern(`(?:def|class) +${name}\\b`);
  return Array.from(code.matchAll(pattern)).sort((a, b) => a[1].length - b[1].length)[0]?.[0] ?? '';
}

/** An id names the classes around a test and then the test, and may end with its parameters or its number. */
function definitionAt(code: string, id: string): string {
  return (id.replace(/[[ ].*/, '').match(/[\p{L}\p{N}_]+/gu) ?? []).reduce(definitionIn, code);
}

/** With the suite's imports, and the helpers that the test calls. A call that cannot be of the solution's function is left out. */
export function codeOfTests({ file, files, layout }: Suite, textOf: (file: string) => string): (id: string) => string {
  const bare = (name: string): string =>
    withoutStringsAndComments(textOf(name).replaceAll('\r', ''), PYTHON_CONVENTIONS);
  const code = bare(file);
  const imports = code.match(IMPORT) ?? [];
  // A fixture, `setUp` or a constant may have called what the test is about, so their names count, though not as calls.
  const fixtures = [code.replace(TEST, ''), ...files.filter((name) => parse(name).base === 'conftest.py').map(bare)];
  const around = [...new Set(fixtures.join('\n').replace(IMPORT, '').match(/\w+/g))].join(';');
  const modules = layout.map((name) => parse(name).name);
  const helpers = new Map<string, string>();
  return (id) => {
    const parts = new Set([definitionAt(code, id)]);
    for (const part of parts)
      for (const name of captures(part, CALL)) parts.add(memo(helpers, name, () => definitionIn(code, name)));
    const whole = [...imports, ...parts, around].join('\n');
    const inScope = Array.from(whole.matchAll(FROM_IMPORT)).flatMap(([, module, list]) =>
      modules.includes(module) ? (list.match(/\w+|\*/g) ?? []) : [],
    );
    return inScope.includes('*') ? whole : whole.replace(CALL, (call, name) => (inScope.includes(name) ? call : '('));
  };
}

/** The examples of one docstring. Those of a text file, or of a module's own docstring, are named by the file. */
export function codeOfExamples({ file }: Suite, textOf: (file: string) => string): (id: string) => string {
  const plain = textOf(file).replaceAll('\r', '');
  return (id) => {
    const owner = /\.py$/.test(id) ? plain : definitionAt(plain, id);
    const docstring = /\.(txt|md|rst|doctest)$/.test(id) ? plain : (/("""|''')([\s\S]*?)\1/.exec(owner)?.[2] ?? '');
    return captures(docstring, /^[ \t]*(?:>>>|\.\.\.) (.*)/gm).join('\n');
  };
}
