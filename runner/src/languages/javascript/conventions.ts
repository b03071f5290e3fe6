import { type Conventions, captures, type Import } from '../conventions.ts';

const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]*['"`](\.[^'"`\n]*)['"`]/g;
const BESIDE_ITSELF = /\b__dirname\s*[,+]\s*['"`]\/?([^'"`\n]{1,200}\.[cm]?js)['"`]/g;
const ENDINGS = ['', '.ts', '.js', '.mjs', '.cjs', '.json', '/index.ts', '/index.js'];

function importOf(path: string): Import {
  // TypeScript names a module by the file that it is compiled to.
  return { paths: [...ENDINGS.map((ending) => path + ending), path.replace(/\.([cm]?)js$/, '.$1ts')], exact: true };
}

/** For TypeScript too. */
export const NODE_CONVENTIONS: Conventions = {
  stringOrComment:
    /((?<!\\)"(?:\\.|[^"\\\n])*"|(?<!\\)'(?:\\.|[^'\\\n])*'|(?<!\\)`(?:\\.|[^`\\])*`)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g,
  // A line in the margin that neither declares nor exports.
  starts:
    /^(?!(?:import|export|exports|module|const|let|var|function|async|class|abstract|interface|type|enum|declare)\b)[\w$([]|;\s*console\./m,
  readsInput: /\b(stdin|readline|prompt|argv|sync-input)\b|\breadFile(Sync)?\s*\(\s*0\b/,
  isTest:
    /^(describe|it|test)(\.\w+)?\s*\(\s*['"`]|['"](node:test|vitest|jest|@jest\/globals|mocha|chai|ava|tape|hs-test\w*)['"]/m,
  configuration: /\.(config|conf|d)\.[cm]?[jt]s$|^(gulpfile|Gruntfile)\./,
  imports: (text) => [...captures(text, RELATIVE_IMPORT), ...captures(text, BESIDE_ITSELF)].map(importOf),
};
