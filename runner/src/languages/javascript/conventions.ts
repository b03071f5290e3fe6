import { type Conventions, captures, type Functions, type Import } from '../conventions.ts';

const RELATIVE_IMPORT = /\b(?:from|import|require)[\s(]*['"`](\.[^'"`\n]*)['"`]/g;
const BESIDE_ITSELF = /\b__dirname\s*[,+]\s*['"`]\/?([^'"`\n]{1,200}\.[cm]?js)['"`]/g;
const ENDINGS = ['', '.ts', '.js', '.mjs', '.cjs', '.json', '/index.ts', '/index.js'];

function importOf(path: string): Import {
  // TypeScript names a module by the file that it is compiled to.
  return { paths: [...ENDINGS.map((ending) => path + ending), path.replace(/\.([cm]?)js$/, '.$1ts')], exact: true };
}

/** A name in a list of exports is not bound by that, since it may be the global. */
function binds(code: string, name: string): boolean {
  const forms = [
    `\\b(function|class|const|let|var|enum|as|import)[\\s*]+${name}\\b`,
    `\\b${name}['"]?\\s*(:|=(?!=)|(<[^()]{0,100}>)?\\(([^()]|\\([^()]{0,200}\\)){0,500}\\)\\s*(:[^;{}=\\n]{1,100})?\\{)`,
    `\\b${name}\\b[\\w\\s,:.$=]{0,500}[}\\]]\\s*(=(?!=)|from\\b)`,
    '\\b(exports|global\\w*)\\[',
  ];
  return new RegExp(forms.join('|')).test(code);
}

const FUNCTIONS: Functions = {
  definedIn: (code) =>
    captures(
      code,
      /^(?:export |default |async )*(?:function[ *]+|class |const |let |var |(?:module\.)?exports\.)(\w+)/gm,
    ),
  calledIn: (code) => captures(code, /\b(?<!\.|\bfunction[ *]+)(\w+)\s*[()]/g),
  // A template within a template, or a backtick in a regular expression, would hide the code after it.
  comment: /(?<!\S)\/\/.*|(?<![^\n])[ \t]*\/\*[\s\S]*?(?:\*\/|$)/g,
  // Solutions run on the Node that runs Umpire, so they have its globals.
  mayDefine: (code, name) => !(name in globalThis) || binds(code, name),
  asIfInScope: (text) => text.replace(/\{[\w\s,]*\}\s*(?:=\s*require\(|from)\s*(?=['"]\.)/g, ''),
};

/** For TypeScript too. */
export const NODE_CONVENTIONS: Conventions = {
  // A regular expression counts as a string, since it may hold a quote.
  stringOrComment:
    /((?<!\\)"(?:\\.|[^"\\\n])*"|(?<!\\)'(?:\\.|[^'\\\n])*'|(?<!\\)`(?:\\.|[^`\\])*`|\/(?<=(?:[=(,:]|return) ?\/)(?![*/])(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\\n[]){1,500}\/)|\/\/.*|\/\*[\s\S]*?(?:\*\/|$)/g,
  // A line in the margin that neither declares nor exports.
  starts:
    /^(?!(?:import|export|exports|module|const|let|var|function|async|class|abstract|interface|type|enum|declare)\b)[\w$([]|;\s*console\./m,
  readsInput: /\b(stdin|readline|prompt|argv|sync-input)\b|\breadFile(Sync)?\s*\(\s*0\b/,
  isTest:
    /^(describe|it|test)(\.\w+)?\s*\(\s*['"`]|['"](node:test|vitest|jest|@jest\/globals|mocha|chai|ava|tape|hs-test\w*)['"]/m,
  configuration: /\.(config|conf|d)\.[cm]?[jt]s$|^(gulpfile|Gruntfile)\./,
  imports: (text) => [...captures(text, RELATIVE_IMPORT), ...captures(text, BESIDE_ITSELF)].map(importOf),
  functions: FUNCTIONS,
};
