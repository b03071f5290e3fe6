/** Bundles a solution for cases that are code, and translates their code for code-driver.ts. */
import { dirname, parse, relative } from 'node:path';
import { JudgeError } from '../../model/errors.ts';
import { hoist, withoutStringsAndComments } from '../code.ts';
import { captures } from '../conventions.ts';
import type { Artifact, Build } from '../language.ts';
import { bundle, sharedDriver } from './build.ts';
import driver from './code-driver.ts?raw';
import { NODE_CONVENTIONS } from './conventions.ts';
import { esbuildBinary } from './esbuild.ts';

const LEADING_IMPORT = /import\b(?!\s*[(.])[^'"`;]*['"][^'"\n]*['"];?/;
const DECLARATION = /\b(?:function\s*\*?|class|const|let|var|enum|namespace)\s+([\p{L}_$][\p{L}\p{N}_$]*)/gu;
const NOT_OWN_NAMES = /^(require|module|exports|extends|implements|enum|in|of|await|yield|arguments|eval)$/;
/** Every top-level statement of the bundle then starts in the margin, and nothing else does but a closing bracket. */
const PLAIN_LAYOUT = ['--supported:template-literal=false', '--legal-comments=none', '--keep-names'];
const STATEMENT_START = /\n(?![\s})\]]|$)/;
const KEPT_AS_IT_IS = /^(\/\/|"use strict"|(async )?function\b|import[\s{"]|export\b)/;

/** Lets the bundle go on after a top-level statement that fails, such as an example. Every line keeps its place. */
function withEachStatementTried(text: string): string {
  const statements = text.replace(/^(#!|\/\/ ).*/gm, '').split(STATEMENT_START);
  const isTried = (at: number): boolean => at > 0 && at < statements.length && !KEPT_AS_IT_IS.test(statements[at]);
  return statements
    .map((statement, at) => {
      // A name must outlast the block. A class that is declared in one does not.
      const open = isTried(at)
        ? statement.replace(/^(const|let)\b/, 'var').replace(/^class ([^\s{]+)/, 'var $1 = $&')
        : statement;
      return `${open}${isTried(at) ? '}catch(error){__umpire.failed(error)}' : ''}${isTried(at + 1) ? ';try{' : ''}`;
    })
    .join('\n');
}

export async function buildForCode(build: Build): Promise<Artifact> {
  const files = build.list('.').filter((name) => /\.[cm]?[jt]s$/.test(name) && !/\.d\.ts$/.test(name));
  const originals = new Map(files.map((name) => [name, build.read(name).toString()]));
  const imported = new Set(
    [...originals.values()]
      .flatMap((text) => NODE_CONVENTIONS.imports?.(text) ?? [])
      .map(({ paths }) => parse(paths[0]).name),
  );
  const namesIn = (text: string): string[] =>
    [...new Set(captures(withoutStringsAndComments(text, NODE_CONVENTIONS), DECLARATION))].filter(
      (name) => !NOT_OWN_NAMES.test(name),
    );
  // Bundling renames what two files both declare, so each file tells of its own names.
  for (const [name, text] of originals) {
    const getters = namesIn(text).map((own) => `get ${own}(){return ${own}}`);
    const isEntry = name === build.main;
    const unimported = files.filter((other) => isEntry && other !== name && !imported.has(parse(other).name));
    const loaders = unimported.map((other) => {
      const path = JSON.stringify(`./${relative(dirname(name), other)}`);
      return `[${JSON.stringify(namesIn(originals.get(other) ?? ''))},()=>require(${path})]`;
    });
    build.write(name, `${text}\n;__umpire.declare(${isEntry},{${getters}},[${loaders}]);\n`);
  }
  // Node and esbuild look for this in every folder upwards.
  build.write('package.json', '{}');
  const program = await bundle(build, '', undefined, PLAIN_LAYOUT);
  const [head, ...rest] = withEachStatementTried(`\n${build.read(program)}`).split('\n');
  // The first line is also where the driver gets at every other top-level name.
  const [strict = ''] = /^"use strict";/.exec(rest[0]) ?? [];
  build.write(program, `${strict}__umpire.reach((__umpireName)=>eval(__umpireName));${head}${rest.join('\n')}`);
  for (const [name, text] of originals) build.write(name, text);
  build.write('.umpire/code.json', JSON.stringify({ program }));
  return { main: await sharedDriver(build, driver), flags: JSON.stringify(build.flags) };
}

/** A module whose default export runs the code, without types and with `require` for its imports. */
export async function translate(code: string): Promise<string> {
  const { execa } = await import('execa');
  const { head, body } = hoist(code, LEADING_IMPORT);
  const input = `${head.join(';').replaceAll('\n', ' ')};export default async () => {${body}\n}`;
  const options = [
    '--loader=ts',
    '--format=cjs',
    '--supported:dynamic-import=false',
    '--log-level=error',
    '--charset=utf8',
  ];
  const { failed, stdout, stderr } = await execa(esbuildBinary(), options, { input, reject: false });
  if (failed) throw new JudgeError(`the case’s own code is wrong: ${/ERROR\] (.*)/.exec(stderr)?.[1] ?? stderr}`);
  return stdout;
}
