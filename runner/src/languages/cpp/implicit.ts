/** What practice sites put before a function solution: the node types, the whole library and `using namespace std`. */
import { extname } from 'node:path';
import { HEADERS } from '../c/conventions.ts';
import { compilerCommand } from '../c/gcc.ts';
import { C_STRING_OR_COMMENT, captures } from '../conventions.ts';
import { type Build, OUT, TEMPORARY } from '../language.ts';
import { asArgument } from '../steps.ts';
import { HEADER, offerHeader } from './header.ts';
import { NODES } from './starter.ts';

const NAMESPACE = 'umpire_solution';
const NAME_CLASH = /error: .*(ambiguous|redeclared|conflict|redefinition)/;

export interface Surroundings {
  options: string[];
  /** What must follow the source. */
  ending: string;
}

/** The solution's sources and headers, without strings and comments. */
export function codeOf(build: Build): string {
  const headers = build.list('.').filter((name) => !name.startsWith(OUT) && HEADERS.includes(extname(name)));
  return [...build.sources, ...headers]
    .map((name) => build.read(name).toString().replace(C_STRING_OR_COMMENT, ' '))
    .join('\n');
}

function defines(code: string, type: string): boolean {
  return new RegExp(
    `\\b(struct|class)\\s+${type}\\s*(final\\s*)?[:{]|\\busing\\s+(${type}\\s*=|[\\w:]+::${type}\\s*;)|(\\}|\\btypedef\\b[^;{]*)\\s*\\b${type}\\s*[;,]`,
  ).test(code);
}

/** A definition may be under `#ifdef LOCAL`, or in a header that nothing includes. */
async function preprocessed(build: Build, extra: string[]): Promise<string> {
  const output = `${TEMPORARY}/preprocessed.ii`;
  let text = '';
  for (const source of build.sources) {
    await build.run([...compilerCommand(build, extra), '-E', '-P', '-x', 'c++', asArgument(source), '-o', output]);
    text += build.read(output).toString();
  }
  return text;
}

/** Options that put the text before every source. */
export function included(build: Build, name: string, text: string): string[] {
  build.write(`${OUT}/${name}`, `${text}\n`);
  return ['-include', `${OUT}/${name}`];
}

/** Options that define each node type that the solution names and does not define. */
async function nodeOptions(build: Build, code: string, extra: string[]): Promise<string[]> {
  const named = Object.entries(NODES).filter(([type]) => new RegExp(`\\b${type}\\b`).test(code));
  const active = named.some(([type]) => defines(code, type)) ? await preprocessed(build, extra) : '';
  const absent = named.filter(([type]) => !defines(active, type)).map(([, definition]) => definition);
  return absent.length > 0 ? included(build, 'nodes.h', absent.join('\n')) : [];
}

/**
 * Tries surroundings until `errorsIn` gives nothing, or else gives the errors in the last one. The solution is tried as
 * it is first, so that the library's names cannot change what it means.
 */
export async function errorsInBestSurroundings(
  build: Build,
  extra: string[],
  errorsIn: (surroundings: Surroundings) => Promise<string | undefined>,
): Promise<string | undefined> {
  const code = codeOf(build);
  const nodes = await nodeOptions(build, code, extra);
  // GCC takes the precompiled header only before any other code.
  const library = async (): Promise<string[]> => [...(await offerHeader(build)), '-include', HEADER, ...extra];
  const first = /#\s*include\s*<bits\/stdc\+\+\.h>/.test(code) && nodes.length > 0 ? await library() : extra;
  if ((await errorsIn({ options: [...first, ...nodes], ending: '' })) === undefined) return undefined;

  const implicit = [...(await library()), ...nodes, ...included(build, 'std.h', 'using namespace std;')];
  const errors = await errorsIn({ options: implicit, ending: '' });
  if (errors === undefined || !NAME_CLASH.test(errors) || build.sources.length > 1) return errors;

  // In a namespace, the solution's names hide the library's. The system's headers must be read outside it.
  const headers = captures(code, /^[ \t]*#[ \t]*include[ \t]*(<[^>\n]+>)/gm).map(
    (header) => `#if __has_include(${header})\n#include ${header}\n#endif\n`,
  );
  const opening = included(build, 'namespace.h', `${headers.join('')}inline namespace ${NAMESPACE} {`);
  return (await errorsIn({ options: [...implicit, ...opening], ending: '\n\n}' }))?.replaceAll(`${NAMESPACE}::`, '');
}
