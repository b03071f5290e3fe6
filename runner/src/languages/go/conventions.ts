import { type Conventions, captures } from '../conventions.ts';

/** Variables, parameters and fields, and what follows a dot. In Go, a name that is followed by a type declares it. */
const OWN_NAMES =
  /((?:\w+, ?){0,9}\b\w+) ?:=|(?:^|[(,{;]|\bvar\b|\bconst\b)[ \t]*(?!var |const )((?:\w+, ?){0,9}\w+)(?=[ \t]+(?:\w|\*\w|\[|= ))|\.(\w+)/gm;

function namesakes(code: string, text: string): string[] {
  const packages = captures(text, /^(?:import)?[ \t(]*"(?:.*\/)?(\w+)"/gm);
  const called = new Set(captures(code, /(?<![.\w])(\w+)\(/g));
  const own = captures(code, OWN_NAMES).flatMap((list) => list.split(/, ?/));
  return [...packages, ...own].filter((name) => !called.has(name));
}

export const GO_CONVENTIONS: Conventions = {
  stringOrComment: /(`[^`]*`|(?<!\\)"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]{0,8}|[^'\\\n])')|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g,
  starts: /\bfunc\s+main\s*\(/,
  readsInput: /\b(Scan(f|ln)?|Stdin|os\.Args|flag\.Parse)\b/,
  isTest: /^(import)?[ \t]*"testing"/m,
  testName: /_test\.go$/,
  namesakes,
  // A method is known by its receiver's type.
  declares: (code) => captures(code, /^(?:func|type|var|const|package)\s+(?:\(\w* ?\*?)?([^\s()[=,]+)/gm),
};
