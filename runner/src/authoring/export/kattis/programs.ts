/** Sources as the format builds and starts them. */
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { Sources } from '../../../model/submission.ts';
import { withoutSourceMap } from '../../../modules/bundle.ts';
import { INSTALL_DIR } from '../../../storage/install.ts';
import { isSafePath, safeName } from './draft.ts';
import type { Embedded } from './runtime/embedded.ts';
import adapter from './runtime/testlib-adapter.h?raw';

/** The format's code for each language that it shares with Umpire. */
export const LANGUAGE_CODES: Record<string, string> = {
  c: 'c',
  cpp: 'cpp',
  csharp: 'csharp',
  go: 'go',
  java: 'java',
  javascript: 'javascript',
  kotlin: 'kotlin',
  python: 'python3',
  pypy: 'python3',
  rust: 'rust',
};

/** In any other language, a program of several files starts from the one that is called main. */
export const LINKED = ['c', 'cpp', 'csharp', 'go'];

export function isMainName(path: string): boolean {
  return /^main\./i.test(posix.basename(path));
}

export type Files = Map<string, Buffer>;

/** A Java program starts from the class that its file is named for. */
function mainNameOf({ language, main, files }: Sources): string {
  const text = files.find(({ name }) => name === main)?.text ?? '';
  const classes = [...text.split(/\bvoid\s+main\s*\(/)[0].matchAll(/^(?:(?:public|final)\s+)*class\s+(\w+)/gm)];
  if (language === 'java') return classes.length > 0 ? `${classes[classes.length - 1][1]}.java` : main;
  return files.length === 1 || LINKED.includes(language) ? main : `main${posix.extname(main)}`;
}

/** A program's files, or why the format cannot run it. */
export function filesOfProgram(sources: Sources): Files | string {
  const { language, main, spare = [], data = [] } = sources;
  if (!LANGUAGE_CODES[language]) return `the format has no language ${language}`;
  const needed = sources.files.filter(({ name }) => !spare.includes(name));
  const start = mainNameOf({ ...sources, files: needed });
  const others = needed.filter(({ name }) => name !== main);
  if (
    others.length > 0 &&
    !LINKED.includes(language) &&
    (!isMainName(start) || others.some(({ name }) => isMainName(name)))
  )
    return 'the format would not start it from its own first file';
  const files: Files = new Map([
    ...needed.map(
      ({ name, text }) =>
        [name !== main ? name : others.length > 0 ? start : safeName(start), Buffer.from(text)] as const,
    ),
    ...data.map(({ name, base64 }) => [name, Buffer.from(base64, 'base64')] as const),
  ]);
  const unsafe = [...files.keys()].find((name) => !isSafePath(name));
  return unsafe ? `the format does not allow the file name "${unsafe}"` : files;
}

const ROLES = { validator: 'v', checker: 'c', interactor: 'i' };

/** A testlib program that ends with 42 or 43, or why it cannot be made to. */
export function adaptedFromTestlib(sources: Sources, role: keyof typeof ROLES): Files | string {
  if (!['c', 'cpp'].includes(sources.language)) return 'only C and C++ can be adapted from testlib’s protocol';
  const start = `#define UMPIRE_ROLE '${ROLES[role]}'\n#include "testlib-adapter.h"\n`;
  const files = sources.files.map(({ name, text }) => ({ name, text: name === sources.main ? start + text : text }));
  const header = { name: posix.join(posix.dirname(sources.main), 'testlib-adapter.h'), text: adapter };
  return filesOfProgram({ ...sources, files: [...files, header] });
}

/** A bundled module without its source map, or undefined if it needs the problem's folder. */
export function portableModule(code: string, dir: string): string | undefined {
  const bare = withoutSourceMap(code);
  const readsFiles = bare.includes(dir) || /["'](node:)?(fs|fs\/promises|child_process)["']/.test(bare);
  return readsFiles ? undefined : bare;
}

/** One JavaScript file: a problem's module, if it has one, and the part of Umpire that calls it. */
export function scriptOf(runtime: 'input' | 'output', code = '', settings: Partial<Embedded> = {}): Buffer {
  return Buffer.from(
    [
      `globalThis.umpire = ${JSON.stringify(settings)};`,
      'globalThis.umpire.load = () => {',
      'const module = { exports: {} }, exports = module.exports;',
      `(() => {\n${code}\n})();`,
      'return module.exports.default ?? module.exports;',
      '};',
      readFileSync(join(INSTALL_DIR, `runner/dist/kattis-${runtime}.cjs`), 'utf8'),
    ].join('\n'),
  );
}
