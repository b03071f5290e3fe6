import { C_STRING_OR_COMMENT, type Conventions, captures, type Import } from '../conventions.ts';

const MODULE = /\bmod (\w+);/g;
const NAMED_FILE = /#\[path\s*=\s*"([^"\n]+)"|\binclude(?:_str|_bytes)?!\s*\(\s*"([^"\n]+)"/g;
/** Any crate but the standard ones may be the library of the same Cargo package. */
const OTHER_CRATE = /^[ \t]*(?:use|extern crate) (?!(?:std|core|alloc|crate|self|super)\b)\w+|\b[a-z]\w*::run\(/m;

function imports(text: string): Import[] {
  return [
    ...captures(text, MODULE).map((name) => ({ paths: [`${name}.rs`, `${name}/mod.rs`] })),
    ...captures(text, NAMED_FILE).map((path) => ({ paths: [path], exact: true })),
    ...(OTHER_CRATE.test(text) ? [{ paths: ['./lib.rs', '../lib.rs'] }] : []),
  ];
}

export const RUST_CONVENTIONS: Conventions = {
  stringOrComment: C_STRING_OR_COMMENT,
  starts: /\bfn\s+main\s*\(/,
  readsInput: /\b(stdin|args)\b/,
  // Unit tests are indented, in a module of the file that they test.
  isTest: /^#\[test\]/m,
  configuration: /^build\.rs$/,
  imports,
};
