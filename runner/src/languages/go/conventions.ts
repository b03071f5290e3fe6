import type { Conventions } from '../conventions.ts';

export const GO_CONVENTIONS: Conventions = {
  stringOrComment: /(`[^`]*`|(?<!\\)"(?:\\.|[^"\\\n])*"|'(?:\\.[^'\n]{0,8}|[^'\\\n])')|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g,
  starts: /\bfunc\s+main\s*\(/,
  readsInput: /\b(Scan(f|ln)?|Stdin|os\.Args|flag\.Parse)\b/,
  isTest: /^(import)?[ \t]*"testing"/m,
  testName: /_test\.go$/,
  // A method is known by its receiver's type.
  declares: /^(?:func|type|var|const|package)\s+(?:\(\w* ?\*?)?([^\s()[=,]+)/gm,
};
